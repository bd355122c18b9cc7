"""A Gogen's poster as a PNG."""

from PIL import Image

from app.drawing.paint import as_png
from app.gogen.picture import WordPath
from app.gogen.poster import BARE, Poster, marks_of


def png(givens: str, board: str, path: WordPath | None = None, poster: Poster = BARE) -> bytes:
    paper = Image.new("RGB", (poster.width, poster.height), poster.scheme.paper)
    return as_png(paper, marks_of(poster, givens, board, path))
