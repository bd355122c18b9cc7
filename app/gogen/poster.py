"""Where a Gogen's board and words go in a picture, for the PNG and the SVG alike. Units are pixels."""

from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from app.font import font
from app.gogen.puzzle import unplaced

INK, MUTED, ACCENT = "#eceef5", "#a3abc7", "#fcc436"
BOARD, LARGEST_BOARD = 840, 1400  # with its own margin
PREVIEW = 1200, 630
RULE = "Each word runs through cells that touch, even at a corner."
HEADER, MARGIN, PANEL = 150, 44, 520  # beside a board as high as a preview
LARGEST_WORDS, SMALLEST_WORDS, SMALLEST_PREVIEW_WORDS = 36, 22, 16
LEADING, GUTTER, WEIGHT = 1.45, 1.4, 500  # the first two in font sizes


class Label(NamedTuple):
    text: str
    x: float
    y: float  # of its baseline
    width: float  # so that a viewer without Inter can fit another face to it
    size: int
    weight: int
    colour: str


class Poster(NamedTuple):
    width: int
    height: int
    board: int  # the side of the square at the top left that the board fills
    labels: Sequence[Label] = ()


BARE = Poster(BOARD, BOARD, BOARD)


def with_words(board: str, words: Sequence[str]) -> Poster:
    """Grows until every word can be read."""
    setter, growth = _Setter(words), 1.0
    while True:
        height = round(BOARD * growth)
        side = min(height, LARGEST_BOARD)
        scale, panel = side / PREVIEW[1], PANEL * height / PREVIEW[1]
        area = _Area(side, HEADER * scale, panel, height - (HEADER + MARGIN) * scale)
        if (labels := setter.largest(words, area, round(LARGEST_WORDS * scale), SMALLEST_WORDS)) is not None:
            header = setter.header(board, side, scale)
            return Poster(round(side + panel + MARGIN * scale), height, side, [*header, *labels])
        growth *= 1.1


def preview(board: str, words: Sequence[str], chosen: str | None = None) -> Poster:
    """Its size is fixed, so it holds as many words as can be read, and counts the rest."""
    (width, height), setter = PREVIEW, _Setter(words, chosen)
    area, size = _Area(height, HEADER, PANEL, height - HEADER - MARGIN), SMALLEST_PREVIEW_WORDS
    labels = setter.largest(words, area, LARGEST_WORDS, size)
    if labels is None:
        area, shown = area._replace(height=area.height - size * LEADING), list[str]()
        for word in sorted(words, key=lambda word: word != chosen):
            if setter.fits(sorted([*shown, word]), area, size):
                shown = sorted([*shown, word])
        rest = f"{len(words) - len(shown)} more at the link" if shown else "The words are at the link"
        labels = [
            *setter.place(shown, area, size),
            setter.label(rest, height, height - MARGIN, 18, 400, MUTED),
        ]
    return Poster(width, height, height, [*setter.header(board, height, 1), *labels])


class _Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class _Setter:
    """Sets words in columns, each as wide as its longest."""

    def __init__(self, words: Sequence[str], chosen: str | None = None) -> None:
        self.font, self.chosen = cache(font), chosen
        self.ems = {word: self.font(200, WEIGHT).getlength(word) / 200 for word in words}

    def label(self, text: str, x: float, y: float, size: int, weight: int, colour: str) -> Label:
        return Label(text, x, y, self.font(size, weight).getlength(text), size, weight, colour)

    def header(self, board: str, left: float, scale: float) -> list[Label]:
        letters = unplaced(board)
        task = f"Place {' '.join(letters)}" if letters else "A to Y, each in one cell."
        lines = [("Gogen", 76, 44, 700, INK), (task, 108, 18, 400, MUTED), (RULE, 133, 18, 400, MUTED)]
        return [
            self.label(text, left, y * scale, int(size * scale), weight, colour)
            for text, y, size, weight, colour in lines
        ]

    def largest(self, words: Sequence[str], area: _Area, most: int, least: int) -> list[Label] | None:
        size = next((size for size in range(most, least - 1, -1) if self.fits(words, area, size)), None)
        return None if size is None else self.place(words, area, size)

    def fits(self, words: Sequence[str], area: _Area, size: int) -> bool:
        ems = sum(self._pitch(column) for column in _columns(words, area, size))
        return (ems - GUTTER) * size <= area.width

    def place(self, words: Sequence[str], area: _Area, size: int) -> list[Label]:
        labels, x = [], area.left
        for column in _columns(words, area, size):
            for row, word in enumerate(column, 1):
                y, colour = area.top + row * size * LEADING, ACCENT if word == self.chosen else INK
                labels.append(self.label(word, x, y, size, WEIGHT, colour))
            x += self._pitch(column) * size
        return labels

    def _pitch(self, column: Sequence[str]) -> float:
        return max(self.ems[word] for word in column) + GUTTER


def _columns(words: Sequence[str], area: _Area, size: int) -> list[Sequence[str]]:
    """As few as fit the height, and as even as can be."""
    if not words:
        return []
    count = ceil(len(words) / int(area.height / (size * LEADING)))
    rows = ceil(len(words) / count)
    return [words[at : at + rows] for at in range(0, len(words), rows)]
