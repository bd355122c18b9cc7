"""A Gogen as an SVG file: its board alone, or with its words beside it. Units are pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from markupsafe import Markup
from propcache.api import cached_property

from app.drawing import circle, document, element, is_in_font, label, path_through, rectangle, text_width
from app.drawing.palette import DARK, Scheme
from app.gogen.picture import WordPath, centre_of
from app.gogen.puzzle import BLANK, CELLS, SIDE, Gogen, doubling_rule, rows_of, unplaced

BOARD, LARGEST_BOARD = 840, 1400  # with its own margin
PREVIEW_WIDTH, PREVIEW_HEIGHT = 1200, 630
RULE = "Each word runs through cells that touch, even at a corner."
HEADER, HEADER_LINE, MARGIN, PANEL = 150, 25, 44, 520  # beside a board as high as a preview
LARGEST_WORDS, SMALLEST_WORDS, SMALLEST_PREVIEW_WORDS, WORD_WEIGHT = 36, 22, 16, 500
LARGEST_TITLE, TWO_LINE_TITLE, TITLE_BASELINE, TITLE_LINE, TITLE_WEIGHT = 44, 28, 76, 33, 700
BOARD_MARGIN, LETTER, BASELINE = 0.3, 0.48, 0.17  # in cells
LEADING, GUTTER = 1.45, 1.4  # in font sizes


class _Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class GogenPoster:
    puzzle: Gogen
    board: str
    word: str | None = None  # shown in the accent colour
    path: WordPath | None = None
    colours: Scheme = DARK

    def bare(self) -> str:
        return self._svg(BOARD, BOARD, BOARD)

    def with_words(self, title: str = "") -> str:
        """Draw the board and all its words, on a poster that grows until every word can be read."""
        words, growth = self.puzzle.words, 1.0
        while True:
            height = round(BOARD * growth)
            side = min(height, LARGEST_BOARD)
            scale, panel = side / PREVIEW_HEIGHT, PANEL * height / PREVIEW_HEIGHT
            area = _Area(side, self._top * scale, panel, height - (self._top + MARGIN) * scale)
            if size := self._largest_size(area, round(LARGEST_WORDS * scale), SMALLEST_WORDS):
                beside = self._header(title, side, scale) + self._list(words, area, size)
                return self._svg(round(side + panel + MARGIN * scale), height, side, beside)
            growth *= 1.1

    def preview(self, title: str = "") -> str:
        """Draw a link's preview. Its size is fixed, so it shows the words that fit, and counts the rest."""
        words, side = self.puzzle.words, PREVIEW_HEIGHT
        area = _Area(side, self._top, PANEL, side - self._top - MARGIN)
        if size := self._largest_size(area, LARGEST_WORDS, SMALLEST_PREVIEW_WORDS):
            listed = self._list(words, area, size)
        else:
            size, shown = SMALLEST_PREVIEW_WORDS, list[str]()
            area = area._replace(height=area.height - size * LEADING)
            for word in sorted(words, key=lambda word: word != self.word):
                if self._fits(sorted([*shown, word]), area, size):
                    shown = sorted([*shown, word])
            rest = f"{len(words) - len(shown)} more at the link" if shown else "The words are at the link"
            listed = self._list(shown, area, size)
            listed += label(rest, complex(side, side - MARGIN), 18, 400, self.colours.muted)
        return self._svg(PREVIEW_WIDTH, side, side, self._header(title, side, 1) + listed)

    def _svg(self, width: int, height: int, side: int, beside: str = "") -> str:
        title = element("title", f"A Gogen: {' '.join(rows_of(self.board))}")
        paper = rectangle(0, width, height, fill=self.colours.paper)
        return document(width, height, title, paper, self._board(side), beside)

    def _board(self, side: int) -> Markup:
        colours, pitch = self.colours, side / (SIDE + 2 * BOARD_MARGIN)

        def pixel(point: complex) -> complex:
            return (point + BOARD_MARGIN * (1 + 1j)) * pitch

        drawn, size = Markup(), round(LETTER * pitch)
        outline: dict[str, str | float | None] = {"stroke": colours.outline, "stroke_width": 0.02 * pitch}
        for cell in CELLS:
            centre, letter = pixel(centre_of(cell)), self.board[cell]
            if self.puzzle.givens[cell] == BLANK:
                corner, width = centre - 0.44 * pitch * (1 + 1j), 0.88 * pitch
                drawn += rectangle(corner, width, width, rx=0.14 * pitch, fill=colours.cell, **outline)
                weight, ink = 400, colours.ink
            else:
                drawn += circle(centre, 0.42 * pitch, fill=colours.given, **outline)
                weight, ink = 700, colours.given_ink
            if letter != BLANK:
                at = centre + complex(-text_width(letter, size, weight) / 2, BASELINE * pitch)
                drawn += label(letter, at, size, weight, ink)
        if self.path:
            path = path_through([pixel(point) for point in stroke] for stroke in self.path.strokes)
            edge = element("path", d=path, stroke=colours.paper, stroke_width=0.1 * pitch)
            line = element("path", d=path, stroke=colours.accent, stroke_width=0.05 * pitch)
            drawn += element("g", edge, line, fill="none", stroke_linecap="round", stroke_linejoin="round")
        return drawn

    @cached_property
    def _rules(self) -> list[str]:
        doubling = doubling_rule(self.puzzle.words)
        return [RULE, doubling] if doubling else [RULE]

    @property
    def _top(self) -> float:
        """Where the list of words begins, at a scale of 1."""
        return HEADER + HEADER_LINE * (len(self._rules) - 1)

    def _header(self, title: str, left: float, scale: float) -> Markup:
        lines, size = _title_lines(_drawable(title) or "Gogen")
        drawn = Markup()
        for above, line in enumerate(reversed(lines)):
            at = complex(left, (TITLE_BASELINE - TITLE_LINE * above) * scale)
            drawn += label(line, at, int(size * scale), TITLE_WEIGHT, self.colours.ink)
        letters = unplaced(self.board)
        task = f"Place {' '.join(letters)}" if letters else "A to Y, each in one cell."
        for row, line in enumerate([task, *self._rules]):
            at = complex(left, (108 + HEADER_LINE * row) * scale)
            drawn += label(line, at, int(18 * scale), 400, self.colours.muted)
        return drawn

    def _largest_size(self, area: _Area, most: int, least: int) -> int | None:
        sizes = range(most, least - 1, -1)
        return next((size for size in sizes if self._fits(self.puzzle.words, area, size)), None)

    def _fits(self, words: Sequence[str], area: _Area, size: int) -> bool:
        ems = sum(self._pitch(column) for column in _columns(words, area, size))
        return (ems - GUTTER) * size <= area.width

    def _list(self, words: Sequence[str], area: _Area, size: int) -> Markup:
        drawn, x = Markup(), area.left
        for column in _columns(words, area, size):
            for row, word in enumerate(column, 1):
                colour = self.colours.accent if word == self.word else self.colours.ink
                drawn += label(word, complex(x, area.top + row * size * LEADING), size, WORD_WEIGHT, colour)
            x += self._pitch(column) * size
        return drawn

    def _pitch(self, column: Sequence[str]) -> float:
        """Return the width of a column and its gutter, in font sizes."""
        return max(self._ems[word] for word in column) + GUTTER

    @cached_property
    def _ems(self) -> dict[str, float]:
        return {word: text_width(word, 1, WORD_WEIGHT) for word in self.puzzle.words}


def thumbnail(puzzle: Gogen) -> str:
    """Draw only the givens, so that a card on the home page spoils nothing."""
    return GogenPoster(puzzle, puzzle.givens).bare()


def _drawable(title: str) -> str:
    """Leave out the symbols that the font lacks. If it lacks a letter, leave out the whole title."""
    if not all(is_in_font(character) for character in title if character.isalnum()):
        return ""
    return " ".join("".join(filter(is_in_font, title)).split())


def _title_lines(title: str) -> tuple[list[str], float]:
    """Return the title's lines and their size. It is broken in two only where that makes it larger."""

    def fitted(lines: list[str], largest: int) -> tuple[list[str], float]:
        ems = max(text_width(line, 1, TITLE_WEIGHT) for line in lines)
        return lines, largest if ems * largest <= PANEL else PANEL / ems

    breaks = [[title[:at], title[at + 1 :]] for at, character in enumerate(title) if character == " "]
    choices = [fitted([title], LARGEST_TITLE), *(fitted(lines, TWO_LINE_TITLE) for lines in breaks)]
    return max(choices, key=lambda choice: choice[1])


def _columns(words: Sequence[str], area: _Area, size: int) -> list[Sequence[str]]:
    """Split the words into the fewest columns that fit the height, as evenly as can be."""
    if not words:
        return []
    count = ceil(len(words) / int(area.height / (size * LEADING)))
    rows = ceil(len(words) / count)
    return [words[first : first + rows] for first in range(0, len(words), rows)]
