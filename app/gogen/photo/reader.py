"""From a file to a sighting. This runs in the worker."""

import base64
import io
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from app.gogen.photo import lines, options, rims
from app.gogen.photo.cells import Ink, chances_of, inks_of
from app.gogen.photo.flat import Box, Flat
from app.gogen.photo.lattice import find_lattices
from app.gogen.photo.lists import Block, box_of, candidate_lists
from app.gogen.photo.sighting import Sighting
from app.gogen.photo.verdict import Verdict, as_it_stands, judge
from app.gogen.puzzle import USUAL_GIVENS
from app.pictures.formats import format_of
from app.pictures.pages import Grey, pages_of
from app.pictures.printed import Floats

MOST_GRIDS, MOST_GRIDS_TRIED = 12, 3
MOST_LINES = 70
LINES_FOR_THE_TURN = 3
UPRIGHT_ODDS = 0.7  # in clear letters
SOLUTION_LETTERS = 22  # a grid with this many is filled in
FAINTEST_GRID = 0.05
FAINT_GRID = 0.4  # beside a plainer one, it shows through from the other side
PENCIL = 0.8  # the depth of a pencilled letter, at most, beside the printed ones
FEWEST_WORDS_ALONE = 5
PREVIEW_SIDE = 900


@dataclass(frozen=True)
class Grid:
    flat: Flat
    inks: dict[int, Ink]
    outlines: Floats  # each cell's depth

    @property
    def depth(self) -> float:
        return float(np.median(self.outlines))

    @property
    def is_drawn(self) -> bool:
        """A text's letters can stand in rows and columns too, but its spaces have no outline."""
        blanks = [depth for cell, depth in enumerate(self.outlines) if cell not in self.inks]
        judged = blanks if len(blanks) > 3 else self.outlines
        return self.depth > FAINTEST_GRID and bool(np.percentile(judged, 20) > 0.35 * self.depth)

    @property
    def is_puzzle(self) -> bool:
        return 0 < len(self.inks) < SOLUTION_LETTERS


def read(data: bytes) -> dict[str, Any]:
    """The fields of a Sighting."""
    pages = [(page, _grids_on(page)) for page in pages_of(data)]
    grids = [(number, grid) for number, (_, its) in enumerate(pages, 1) for grid in its]
    grids.sort(key=lambda each: not each[1].is_puzzle)
    tried: list[tuple[int, Verdict]] = []
    for number, grid in grids[:MOST_GRIDS_TRIED]:
        # A solution's grid solves with its puzzle's words too, but would spoil it.
        if tried and (tried[-1][1].solutions == 1 or not grid.is_puzzle):
            break
        tried.append((number, _read_grid(grid, pages[number - 1][1])))
    if not tried:
        return asdict(_words_alone(pages[0][0]) if pages else Sighting())

    number, verdict = max(tried, key=lambda each: (each[1].solutions == 1, bool(each[1].sighting.words)))
    notes = [f"Read the puzzle on page {number}."] * (format_of(data) == "PDF" and len(pages) > 1)
    if sum(grid.is_puzzle for _, grid in grids) > 1:
        notes.append("There is more than one puzzle here. For another, send a picture of it alone.")
    return asdict(replace(verdict.sighting, notes=notes + verdict.sighting.notes))


def _grids_on(page: Grey) -> list[Grid]:
    """The large ones first, and then in the order of reading."""
    flats = [rims.fitted(Flat.of(page, lattice)) for lattice in find_lattices(page)[:MOST_GRIDS]]
    grids = [grid for flat in flats if (grid := Grid(flat, inks_of(flat), rims.depths_of(flat))).is_drawn]
    deepest = max((grid.depth for grid in grids), default=0)
    grids = [grid for grid in grids if grid.depth >= FAINT_GRID * deepest]
    largest = max((grid.flat.pitch for grid in grids), default=0)

    def place(grid: Grid) -> tuple[bool, int, float]:
        x, y = grid.flat.to_picture[:2, 2]
        return grid.flat.pitch < 0.8 * largest, round(y / (5 * largest)), x

    return sorted(grids, key=place)


def _read_grid(grid: Grid, on_page: list[Grid]) -> Verdict:
    covered = [
        Box.round(grid.flat.from_picture(each.flat.in_picture(each.flat.grid.corners))) for each in on_page
    ]
    flat, words = _upright_words(grid.flat, covered, grid.inks)
    inks = inks_of(flat)
    letters = dict(zip(inks, options.costs_of(chances_of([ink.glyph for ink in inks.values()])), strict=True))
    lists = candidate_lists(words, flat.grid)

    own = _maybe_pencilled(inks)
    is_faint = bool(own) and _depth(inks, own) < PENCIL * _depth(inks, USUAL_GIVENS)
    verdict = None if is_faint else judge(letters, lists)
    if own and (not verdict or verdict.solutions != 1 or verdict.sighting.doubtful_cells):
        without = judge({cell: costs for cell, costs in letters.items() if cell not in own}, lists)
        if not verdict or without.solutions == 1:
            verdict = without.with_own({cell: letters[cell] for cell in own})
    assert verdict
    return replace(
        verdict, sighting=replace(verdict.sighting, picture=_preview(flat, verdict.block, flat.grid))
    )


def _maybe_pencilled(inks: dict[int, Ink]) -> list[int]:
    """The letters beyond the usual nine, if those are all there."""
    return [cell for cell in inks if cell not in USUAL_GIVENS] if inks.keys() >= set(USUAL_GIVENS) else []


def _depth(inks: dict[int, Ink], cells: Iterable[int]) -> float:
    return float(np.median([inks[cell].depth for cell in cells]))


def _upright_words(flat: Flat, grids: list[Box], inks: dict[int, Ink]) -> tuple[Flat, list[lines.Word]]:
    """The quarter turn is the one in which the givens and a few lines read best."""
    boxes = lines.boxes_of_lines(flat, grids)[:MOST_LINES]

    def turned(quarters: int) -> tuple[Flat, list[Box]]:
        to = flat.turned(quarters)
        moved = (Box.round(to.from_picture(flat.in_picture(box.corners))) for box in boxes)
        return to, [box for box in moved if box.width > 0.8 * box.height]

    def legibility(quarters: int) -> float:
        glyphs = [
            np.rot90(ink.glyph, quarters) for ink in sorted(inks.values(), key=lambda ink: -ink.depth)[:9]
        ]
        to, its = turned(quarters)
        wordlike = [box for box in its if 2 < box.width / box.height < 9][:LINES_FOR_THE_TURN]
        # The recogniser reads some letters on their sides, but most letters are taller than they are wide.
        tall = sum(glyph.shape[0] > glyph.shape[1] for glyph in glyphs)
        of_givens = chances_of(glyphs, backwards_too=False).max(axis=1, initial=0).sum() + tall / 4
        return float(
            of_givens + sum(lines.legibility(to, box) for box in wordlike) + UPRIGHT_ODDS * (quarters == 0)
        )

    lying = sum(box.width > 2 * box.height for box in boxes) - sum(
        box.height > 2 * box.width for box in boxes
    )
    upright, its = turned(max((0, 2) if lying > 3 else (1, 3) if lying < -3 else range(4), key=legibility))
    return upright, lines.words_in(upright, lines.widened(its, upright.grid))


def _words_alone(page: Grey) -> Sighting:
    flat, words = _upright_words(Flat.with_no_grid(page), [], {})
    verdict = as_it_stands({}, candidate_lists(words, Box(0, 0, 0, 0)))
    if len(verdict.sighting.words) - len(verdict.sighting.doubtful_words) < FEWEST_WORDS_ALONE:
        return Sighting()
    return replace(
        verdict.sighting, givens=None, picture=_preview(flat, verdict.block, box_of(verdict.block))
    )


def _preview(flat: Flat, block: Block, grid: Box) -> str:
    part = Box.round(np.concatenate([grid.corners, *(word.box.corners for word in block)])).grown(0.3)
    picture = Image.fromarray(flat.cut(part, PREVIEW_SIDE / max(part.width, part.height)))
    ImageOps.autocontrast(picture, cutoff=0.5).save(file := io.BytesIO(), "JPEG", quality=70)
    return "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()
