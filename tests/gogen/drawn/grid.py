"""The 25 cells, their links and their letters."""

import random
from itertools import combinations

from PIL import ImageColor

from app.gogen.puzzle import BLANK, CELLS, SIDE, touch
from tests.gogen.drawn.blocks import sheet
from tests.gogen.drawn.typefaces import font, font_of_height

POLYGONS = {"hexagon": (6, 0), "octagon": (8, 0), "diamond": (4, 45)}  # sides, and degrees turned


def grid(board, style):
    # Pillow does not smooth shapes, so they are drawn large and shrunk.
    zoom = 1 if style.pixel else 2
    across, down, line = style.pitch * zoom, round(style.pitch * style.stretch) * zoom, style.line * zoom
    radius = round(across * style.cell / 2)
    reach = (across // 2, down // 2) if style.shape == "table" else (radius, radius)
    left, top = (length + line for length in reach)
    image, pen = sheet(2 * left + 4 * across, 2 * top + 4 * down, style)
    centres = [(left + cell % SIDE * across, top + cell // SIDE * down) for cell in CELLS]
    for one, other in _links(style):
        pen.line([centres[one], centres[other]], style.ink, line)

    if style.pixel:
        face = font(style.typeface, style.size)
    else:
        face = font_of_height(style.typeface, 2 * reach[0] * style.letter, bold=True)
    for cell, (centre, letter) in enumerate(zip(centres, board, strict=True)):
        fill, ink = _colours(style, cell, letter)
        _shape(pen, style.shape, centre, reach, fill=fill, outline=style.ink, width=line)
        if letter != BLANK:
            _letter(pen, centre, letter, face, ink)
        elif style.pencilled and style.pencilled[cell] != BLANK:
            _pencil(pen, centre, style.pencilled[cell], font(style.typeface, face.size))
    return image.reduce(zoom)


def _links(style):
    if style.shape == "table" or not style.links:
        return []
    pairs = [pair for pair in combinations(CELLS, 2) if touch(*pair)]
    return [(one, other) for one, other in pairs if style.links == 8 or other - one in (1, SIDE)]


def _colours(style, cell, letter):
    """Return the colours of the cell and of its letter."""
    paper, ink = ImageColor.getrgb(style.paper or "white"), ImageColor.getrgb(style.ink)
    given = letter != BLANK
    if given and style.givens == "dark":
        return ink, paper
    is_grey = style.givens == "grey" if given else cell in style.prizes
    if is_grey:
        return tuple(round(0.77 * back + 0.23 * fore) for back, fore in zip(paper, ink, strict=True)), ink
    return (paper if style.paper else (0, 0, 0, 0)), ink


def _shape(pen, shape, centre, reach, **paint):
    (x, y), (wide, tall) = centre, reach
    # A table's neighbours share one rule.
    overlap = paint["width"] // 2 if shape == "table" else 0
    box = (x - wide - overlap, y - tall - overlap, x + wide + overlap, y + tall + overlap)
    if shape in POLYGONS:
        pen.regular_polygon((x, y, wide), *POLYGONS[shape], **paint)
    elif shape == "circle":
        pen.ellipse(box, **paint)
    elif shape == "rounded":
        pen.rounded_rectangle(box, wide * 0.4, **paint)
    elif shape in ("square", "table"):
        pen.rectangle(box, **paint)
    else:
        raise ValueError(f"no such shape: {shape}")


def _letter(pen, centre, letter, face, ink):
    height = -face.getbbox("H", anchor="ls")[1]
    at = (centre[0] - face.getlength(letter) // 2 + 1, centre[1] + (height + 1) // 2)
    pen.text(at, letter, ink, face, anchor="ls")


def _pencil(pen, centre, letter, face):
    chance = random.Random(letter)
    astray = [at + round(chance.uniform(-0.08, 0.08) * face.size) for at in centre]
    _letter(pen, astray, letter, face, "#858585")
