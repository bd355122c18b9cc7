"""From a file to a sighting. This runs in the worker."""

import base64
import io
from dataclasses import asdict
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from app.gogen.photo import lines, options
from app.gogen.photo.cells import Ink, chances_of, inks_of
from app.gogen.photo.flat import Box, Flat
from app.gogen.photo.grids import Grid, grids_on
from app.gogen.photo.lists import Block, box_of, candidate_lists
from app.gogen.photo.sighting import Sighting
from app.gogen.photo.upright import upright
from app.gogen.photo.verdict import Verdict, as_it_stands, judge
from app.gogen.puzzle import USUAL_GIVENS, unplaced
from app.pictures.formats import format_of
from app.pictures.pages import Grey, pages_of

MOST_GRIDS_TRIED = 3
MOST_LINES = 70
PENCIL = 0.8  # the depth of a pencilled letter, at most, beside the printed ones
# With no grid, a list is known by using nearly all the alphabet, which a scrap of prose does not.
FEWEST_WORDS_ALONE, MOST_UNUSED = 5, 2
PREVIEW_SIDE = 900


def read(data: bytes) -> dict[str, Any]:
    """The fields of a Sighting."""
    pages = [(page, grids_on(page)) for page in pages_of(data)]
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
    return asdict(verdict.changed(notes=notes + verdict.sighting.notes).sighting)


def _read_grid(grid: Grid, on_page: list[Grid]) -> Verdict:
    covered = [grid.flat.box_from(each.flat, each.flat.grid) for each in on_page]
    flat, words = _words_round(grid.flat, covered, list(grid.inks.values()))
    verdict = _judged(inks_of(flat), candidate_lists(words, flat.grid))
    return verdict.changed(picture=_preview(flat, verdict.block, flat.grid))


def _words_round(flat: Flat, grids: list[Box], inks: list[Ink]) -> tuple[Flat, list[lines.Word]]:
    flat, boxes = upright(flat, lines.boxes_of_lines(flat, grids)[:MOST_LINES], inks)
    return flat, lines.words_in(flat, lines.widened(boxes, flat.grid))


def _judged(inks: dict[int, Ink], lists: list[Block]) -> Verdict:
    """Letters beyond the usual nine are the player's if they are faint, or if it solves only without them."""
    letters = dict(zip(inks, options.costs_of(chances_of([ink.glyph for ink in inks.values()])), strict=True))
    extra = {cell: costs for cell, costs in letters.items() if cell not in USUAL_GIVENS}
    if not extra or not letters.keys() >= set(USUAL_GIVENS):
        return judge(letters, lists)
    without = judge({cell: letters[cell] for cell in USUAL_GIVENS}, lists).with_own(extra)
    of_extra, of_usual = (np.median([inks[cell].depth for cell in cells]) for cells in (extra, USUAL_GIVENS))
    if of_extra < PENCIL * of_usual:
        return without
    as_givens = judge(letters, lists)
    is_sound = as_givens.solutions == 1 and not as_givens.sighting.doubtful_cells
    if is_sound:
        return as_givens.doubting_givens(list(extra))
    return without if without.solutions == 1 else as_givens


def _words_alone(page: Grey) -> Sighting:
    flat, words = _words_round(Flat.with_no_grid(page), [], [])
    verdict = as_it_stands({}, candidate_lists(words, flat.grid))
    sure = set(verdict.sighting.words) - set(verdict.sighting.doubtful_words)
    if len(sure) < FEWEST_WORDS_ALONE or len(unplaced("".join(verdict.sighting.words))) > MOST_UNUSED:
        return Sighting()
    return verdict.changed(givens=None, picture=_preview(flat, verdict.block, box_of(verdict.block))).sighting


def _preview(flat: Flat, block: Block, grid: Box) -> str:
    part = Box.round(np.concatenate([grid.corners, *(word.box.corners for word in block)])).grown(0.3)
    picture = Image.fromarray(flat.cut(part, PREVIEW_SIDE / max(part.width, part.height)))
    ImageOps.autocontrast(picture, cutoff=0.5).save(file := io.BytesIO(), "JPEG", quality=70)
    return "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()
