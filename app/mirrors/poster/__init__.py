"""A picture that explains itself: the board in its ring, with a heading and legends. Units are pixels."""

from app.mirrors.poster.layout import ANIMATION, PREVIEW, STILL, Format, Poster, lay_out

__all__ = ["ANIMATION", "PREVIEW", "STILL", "Format", "Poster", "lay_out"]
