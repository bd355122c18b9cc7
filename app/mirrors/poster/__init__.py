"""A picture that explains itself: the board in its ring, with a heading and legends. Units are pixels.

layout.py places everything once, as marks. Pillow (paint.py) and templates/mirrors/poster.svg only draw them.
"""

from app.mirrors.poster.layout import ANIMATION, PREVIEW, STILL, Format, Poster, lay_out

__all__ = ["ANIMATION", "PREVIEW", "STILL", "Format", "Poster", "lay_out"]
