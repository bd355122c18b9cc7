"""Where a Gogen's board and words go in a picture, for the PNG and the SVG alike. Units are pixels."""

import re
from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from app.drawing.font import font
from app.drawing.marks import Circles, Label, Lines, Mark, Shapes, rounded_square
from app.drawing.palette import DARK, Scheme
from app.gogen.picture import WordPath, centre_of
from app.gogen.puzzle import BLANK, CELLS, SIDE, Gogen, doubling_rule, unplaced
from app.kind import Thumbnail

BOARD, LARGEST_BOARD = 840, 1400  # with its own margin
PREVIEW = 1200, 630
NOT_IN_FONT = re.compile("[^ -ÿŒœ–—‘’“”…€]")
RULE = "Each word runs through cells that touch, even at a corner."
HEADER, MARGIN, PANEL = 150, 44, 520  # beside a board as high as a preview
HEADER_LINE = 25
LARGEST_WORDS, SMALLEST_WORDS, SMALLEST_PREVIEW_WORDS = 36, 22, 16
BOARD_MARGIN, CORNER, LETTER, BASELINE = 0.3, 0.14, 0.48, 0.17  # in cells
LEADING, GUTTER, WEIGHT = 1.45, 1.4, 500  # the first two in font sizes


class Poster(NamedTuple):
    width: int
    height: int
    board: int  # the side of the square at the top left that the board fills
    labels: Sequence[Label] = ()
    scheme: Scheme = DARK


BARE = Poster(BOARD, BOARD, BOARD)


def marks_of(poster: Poster, givens: str, board: str, path: WordPath | None = None) -> list[Mark]:
    colours, pitch, fonts = poster.scheme, poster.board / (SIDE + 2 * BOARD_MARGIN), cache(font)

    def pixel(at: complex) -> complex:
        return (at + BOARD_MARGIN * (1 + 1j)) * pitch

    def cells(inset: float, of_open: str, of_given: str) -> list[Mark]:
        centres = {cell: pixel(centre_of(cell)) for cell in CELLS}
        reach, corner = (0.44 - inset) * pitch, (CORNER - inset) * pitch
        squares = [rounded_square(at, reach, corner) for cell, at in centres.items() if givens[cell] == BLANK]
        circles = [at for cell, at in centres.items() if givens[cell] != BLANK]
        return [
            *(Shapes([square], of_open) for square in squares),
            Circles(circles, (0.42 - inset) * pitch, of_given),
        ]

    def letter(cell: int) -> Label:
        weight, colour = (400, colours.ink) if givens[cell] == BLANK else (700, colours.given_ink)
        width = fonts(size := round(LETTER * pitch), weight).getlength(board[cell])
        return Label(
            board[cell], pixel(centre_of(cell) + BASELINE * 1j) - width / 2, width, size, weight, colour
        )

    marks = cells(0, colours.outline, colours.outline) if colours.outline else []
    marks += cells(0.02 if colours.outline else 0, colours.cell, colours.given)
    marks += [letter(cell) for cell in CELLS if board[cell] != BLANK]
    if path and (strokes := [tuple(map(pixel, stroke)) for stroke in path.strokes]):
        marks += [Lines(strokes, colours.paper, 0.1 * pitch), Lines(strokes, colours.accent, 0.05 * pitch)]
    return [*marks, *poster.labels]


def thumbnail(puzzle: Gogen) -> Thumbnail:
    """Of the puzzle alone, so that it spoils nothing."""
    marks = marks_of(BARE, puzzle.givens, puzzle.givens)
    return Thumbnail("gogen/poster.svg", {"poster": BARE, "board": puzzle.givens, "marks": marks})


def with_words(board: str, words: Sequence[str], scheme: Scheme = DARK, title: str = "") -> Poster:
    """Grows until every word can be read."""
    typesetter, growth = _Typesetter(words, None, scheme), 1.0
    while True:
        height = round(BOARD * growth)
        side = min(height, LARGEST_BOARD)
        scale, panel = side / PREVIEW[1], PANEL * height / PREVIEW[1]
        area = _Area(side, typesetter.top * scale, panel, height - (typesetter.top + MARGIN) * scale)
        if (
            labels := typesetter.largest(words, area, round(LARGEST_WORDS * scale), SMALLEST_WORDS)
        ) is not None:
            header = typesetter.header(board, side, scale, title)
            return Poster(round(side + panel + MARGIN * scale), height, side, [*header, *labels], scheme)
        growth *= 1.1


def preview(board: str, words: Sequence[str], chosen: str | None = None, title: str = "") -> Poster:
    """Its size is fixed, so it holds as many words as can be read, and counts the rest."""
    (width, height), typesetter = PREVIEW, _Typesetter(words, chosen)
    area, size = (
        _Area(height, typesetter.top, PANEL, height - typesetter.top - MARGIN),
        SMALLEST_PREVIEW_WORDS,
    )
    labels = typesetter.largest(words, area, LARGEST_WORDS, size)
    if labels is None:
        area, shown = area._replace(height=area.height - size * LEADING), list[str]()
        for word in sorted(words, key=lambda word: word != chosen):
            if typesetter.fits(sorted([*shown, word]), area, size):
                shown = sorted([*shown, word])
        rest = f"{len(words) - len(shown)} more at the link" if shown else "The words are at the link"
        labels = [
            *typesetter.place(shown, area, size),
            typesetter.label(rest, height, height - MARGIN, 18, 400, DARK.muted),
        ]
    return Poster(width, height, height, [*typesetter.header(board, height, 1, title), *labels])


class _Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class _Typesetter:
    """Sets words in columns, each as wide as its longest."""

    def __init__(self, words: Sequence[str], chosen: str | None = None, scheme: Scheme = DARK) -> None:
        self.font, self.chosen, self.scheme = cache(font), chosen, scheme
        self.ems = {word: self.font(200, WEIGHT).getlength(word) / 200 for word in words}
        self.rules = [RULE, doubling] if (doubling := doubling_rule(words)) else [RULE]
        self.top = HEADER + HEADER_LINE * (len(self.rules) - 1)  # of the words

    def label(self, text: str, x: float, y: float, size: int, weight: int, colour: str) -> Label:
        return Label(text, complex(x, y), self.font(size, weight).getlength(text), size, weight, colour)

    def header(self, board: str, left: float, scale: float, title: str) -> list[Label]:
        letters = unplaced(board)
        task = f"Place {' '.join(letters)}" if letters else "A to Y, each in one cell."
        name = NOT_IN_FONT.sub("", title).strip() or "Gogen"
        fitting = min(44, int(PANEL * 44 / max(self.font(44, 700).getlength(name), 1)))
        ink, muted = self.scheme.ink, self.scheme.muted
        lines = [(name, 76, fitting, 700, ink)]
        lines += [
            (text, 108 + HEADER_LINE * row, 18, 400, muted) for row, text in enumerate([task, *self.rules])
        ]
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
                y, colour = (
                    area.top + row * size * LEADING,
                    self.scheme.accent if word == self.chosen else self.scheme.ink,
                )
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
