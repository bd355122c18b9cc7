"""A picture with its costly parts worked out, so that a template has only to place them."""

from typing import NamedTuple

from app.mirrors.picture import Picture


class Drawing(NamedTuple):
    picture: Picture
    heat_uri: str
    beam_path: str
    glyph_path: str
    heads: list[list[int]]


def draw(picture: Picture, with_glyphs: bool = True) -> Drawing:
    """A new start leaves the mirrors and splitters as they are on the page, so it needs no glyphs."""
    return Drawing(
        picture,
        heat_uri=picture.heat_uri(),
        beam_path=picture.beam_path() if picture.has_beam_lines else "",
        glyph_path=picture.glyph_path() if picture.has_lines and with_glyphs else "",
        heads=picture.heads(),
    )
