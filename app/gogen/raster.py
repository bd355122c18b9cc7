"""A Gogen as a PNG. It matches templates/gogen/picture.svg and poster.svg."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from app.font import font
from app.gogen.picture import WordPath
from app.gogen.poster import ACCENT, BARE, INK, Poster
from app.gogen.puzzle import BLANK, SIDE

CELL, MARGIN, LETTER = 300, 90, 144
CAVE, EMPTY, GIVEN = "#0a0d17", "#1b2138", "#dfe4f5"


def png(givens: str, board: str, path: WordPath | None = None, poster: Poster = BARE) -> bytes:
    image = Image.new("RGB", (poster.width, poster.height), CAVE)
    image.paste(_board(givens, board, path).resize((poster.board,) * 2, Image.Resampling.HAMMING))
    pen, fonts = ImageDraw.Draw(image), cache(font)
    for label in poster.labels:
        pen.text((label.x, label.y), label.text, label.colour, fonts(label.size, label.weight), "ls")
    file = BytesIO()
    image.save(file, "PNG", compress_level=4)
    return file.getvalue()


def _board(givens: str, board: str, path: WordPath | None) -> Image.Image:
    """Larger than it is shown, since Pillow's shapes are jagged until they are reduced."""
    image = Image.new("RGB", (SIDE * CELL + 2 * MARGIN,) * 2, CAVE)
    pen, bold, plain = ImageDraw.Draw(image), font(LETTER, 700), font(LETTER, 400)
    for cell, letter in enumerate(board):
        x, y = (MARGIN + (along + 0.5) * CELL for along in (cell % SIDE, cell // SIDE))
        given = givens[cell] != BLANK
        reach = CELL * (0.42 if given else 0.44)
        box = (x - reach, y - reach, x + reach, y + reach)
        pen.rounded_rectangle(box, reach if given else CELL * 0.14, GIVEN if given else EMPTY)
        if letter != BLANK:
            pen.text((x, y + CELL * 0.17), letter, CAVE if given else INK, bold if given else plain, "ms")
    for ink, thickness in ((CAVE, 0.1), (ACCENT, 0.05)):
        for stroke in path.strokes if path else ():
            points = [(MARGIN + point.real * CELL, MARGIN + point.imag * CELL) for point in stroke]
            pen.line(points, ink, round(thickness * CELL), joint="curve")
    return image
