"""From a file to a transcript. This runs in the worker."""

import base64
import io
from dataclasses import asdict, replace
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from app.gogen.photo import candidates, lines
from app.gogen.photo.attempt import Attempt, Letters, as_it_stands, judge
from app.gogen.photo.cells import Ink, chances_of, inks_of
from app.gogen.photo.deskew import Box, Deskewed
from app.gogen.photo.grids import PrintedGrid, grids_on
from app.gogen.photo.lists import Block, box_of, candidate_lists, runs_off
from app.gogen.photo.transcript import Transcript, note
from app.gogen.photo.upright import upright
from app.gogen.puzzle import BLANK, USUAL_GIVENS, rows_of
from app.picture_reader.pages import Grey, pages_of, refuse_unread_pages
from app.picture_reader.printed import load_models
from app.text import PuzzleError

MOST_GRIDS_TRIED = 3
MOST_LINES = 70
PENCIL = 0.8  # the depth of a pencilled letter, at most, beside the printed ones
FEWEST_WORDS_ALONE = 3
MOST_REPEATS = 2  # of given letters, as misread
PREVIEW_SIDE = 900

load_models()  # as it is imported, so that this is not timed as part of a picture


def read(data: bytes) -> dict[str, Any]:
    """The fields of a Transcript."""
    pages = [(page, grids_on(page)) for page in pages_of(data)]
    grids = [(number, grid) for number, (_, its) in enumerate(pages, 1) for grid in its]
    grids.sort(key=lambda each: not each[1].is_puzzle)
    tried: list[tuple[int, Attempt]] = []
    for number, grid in grids[:MOST_GRIDS_TRIED]:
        # A solution's grid solves with its puzzle's words too, but would spoil it.
        if tried and (tried[-1][1].solutions == 1 or not grid.is_puzzle):
            break
        tried.append((number, _read_grid(grid, pages[number - 1][1])))
    if not tried:
        refuse_unread_pages(data)
        return asdict(_words_alone(pages[0][0]) if pages else Transcript())

    number, attempt = max(tried, key=lambda each: (each[1].solutions == 1, bool(each[1].transcript.words)))
    if attempt.is_another_game:
        raise PuzzleError(
            "This grid looks like another game's. A Gogen has each letter once, and a list of words."
        )
    said = {note("page", number): len(pages) > 1, "several": sum(grid.is_puzzle for _, grid in grids) > 1}
    return asdict(attempt.changed(*filter(said.get, said)).transcript)


def _read_grid(grid: PrintedGrid, on_page: list[PrintedGrid]) -> Attempt:
    covered = [grid.deskewed.box_from(each.deskewed, each.deskewed.grid) for each in on_page]
    deskewed, words = _words_round(grid.deskewed, covered, list(grid.inks.values()))
    inks = inks_of(deskewed)
    letters = dict(
        zip(inks, candidates.costs_of(chances_of([ink.glyph for ink in inks.values()])), strict=True)
    )
    attempt = _judged(letters, inks, candidate_lists(words, deskewed.grid))
    others = [deskewed.box_from(each.deskewed, each.deskewed.grid) for each in on_page if each is not grid]
    attempt = replace(attempt, is_another_game=attempt.solutions != 1 and _is_another_game(letters, attempt))
    return _pictured(attempt, deskewed, [deskewed.grid], others)


def _is_another_game(letters: Letters, attempt: Attempt) -> bool:
    """Letters come twice, or fill rows as a guessed word does."""
    seen = [letters[cell].argmin() for cell in letters if attempt.transcript.own[cell] == BLANK]
    has_full_row = any(BLANK not in row for row in rows_of(attempt.transcript.board))
    return len(seen) - len(set(seen)) > MOST_REPEATS or (
        has_full_row and not letters.keys() >= set(USUAL_GIVENS)
    )


def _words_round(deskewed: Deskewed, grids: list[Box], inks: list[Ink]) -> tuple[Deskewed, list[lines.Word]]:
    deskewed, boxes = upright(deskewed, lines.boxes_of_lines(deskewed, grids)[:MOST_LINES], inks)
    return deskewed, lines.words_in(deskewed, lines.widened(boxes, deskewed.grid))


def _judged(letters: Letters, inks: dict[int, Ink], lists: list[Block]) -> Attempt:
    """Letters beyond the usual nine are the player's if they are faint, or if it solves only without them."""
    extra = {cell: costs for cell, costs in letters.items() if cell not in USUAL_GIVENS}
    if not extra or not letters.keys() >= set(USUAL_GIVENS):
        return judge(letters, lists)
    without = judge({cell: letters[cell] for cell in USUAL_GIVENS}, lists).with_own(extra)
    of_extra, of_usual = (np.median([inks[cell].depth for cell in cells]) for cells in (extra, USUAL_GIVENS))
    if of_extra < PENCIL * of_usual:
        return without
    as_givens = judge(letters, lists)
    is_sound = as_givens.solutions == 1 and not as_givens.transcript.doubtful_cells
    if is_sound:
        return as_givens.changed("extra", doubtful_cells=list(extra))
    return without if without.solutions == 1 else as_givens


def _words_alone(page: Grey) -> Transcript:
    deskewed, words = _words_round(Deskewed.with_no_grid(page), [], [])
    attempt = as_it_stands({}, candidate_lists(words, deskewed.grid))
    if len(set(attempt.transcript.words) - set(attempt.transcript.doubtful_words)) < FEWEST_WORDS_ALONE:
        return Transcript()
    return _pictured(attempt.changed(givens=None), deskewed, [], []).transcript


def _pictured(attempt: Attempt, deskewed: Deskewed, grids: list[Box], others: list[Box]) -> Attempt:
    """With a picture of the grid and the list, and nothing else, since a solution may be printed by them."""
    shown = [box.grown(0.3) for box in ([*grids, box_of(attempt.block)] if attempt.block else grids)]
    whole = Box.round(np.concatenate([box.corners for box in shown]))
    scale = PREVIEW_SIDE / max(whole.width, whole.height)
    picture = ImageOps.autocontrast(Image.fromarray(deskewed.cut(whole, scale)), cutoff=0.5)
    hidden = Image.new("1", picture.size, 1)
    for box in [*shown, *others]:
        corners = (box.corners[::2] - whole[:2]) * scale
        ImageDraw.Draw(hidden).rectangle(corners.ravel().tolist(), fill=box in others)
    picture.paste(int(np.median(np.asarray(picture))), mask=hidden)
    picture.save(file := io.BytesIO(), "JPEG", quality=70)
    attempt = attempt.changed("edge") if attempt.block and runs_off(deskewed, attempt.block) else attempt
    return attempt.changed(picture="data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode())
