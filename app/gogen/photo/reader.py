"""Turning a file into a transcript, in the worker. The package's docstring lists the steps."""

import base64
import io
from dataclasses import asdict, replace
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from app.gogen.photo import Transcript, lines, note
from app.gogen.photo.choosing import Attempt, Letters, as_seen, judge
from app.gogen.photo.deskew import Box, Deskewed, mapped
from app.gogen.photo.grids import Ink, PrintedGrid, grids_on, inks_of, read_glyphs
from app.gogen.photo.words import Block, box_of, candidate_lists, costs_of
from app.gogen.puzzle import BLANK, USUAL_GIVENS, rows_of
from app.picture_reader.pages import Grey, pages_of, refuse_unread_pages
from app.text import PuzzleError

SOLUTION_LETTERS = 22  # a grid with this many letters is a solution
MOST_GRIDS_TRIED = 3
MOST_LINES = 70
LINES_TRIED = 3  # in each quarter turn, to find the way up
CLEAR_LEAD = 3  # a larger lead of wide lines over tall ones, or the reverse, rules out two of the turns
UNTURNED_BONUS = 0.7  # on a scale where one clear letter scores 1
PENCIL = 0.8  # a letter with less than this share of the givens' depth is in pencil
FEWEST_WORDS_ALONE = 3
MOST_REPEATS = 2  # this many repeated givens may be misreadings
PREVIEW_SIDE = 900


def read(data: bytes) -> dict[str, Any]:
    """Return the fields of the file's `Transcript`."""
    pages = list(pages_of(data))
    by_page = {number: grids_on(page) for number, page in enumerate(pages, 1)}
    grids = [(number, grid) for number in by_page for grid in by_page[number]]
    if not grids:
        refuse_unread_pages(data)
        return asdict(_read_words_alone(pages[0]) if pages else Transcript())

    # A solution's grid solves with the puzzle's words too, so it is read only if there is no puzzle.
    puzzles = [(number, grid) for number, grid in grids if 0 < len(grid.inks) < SOLUTION_LETTERS]
    tried = []
    for number, grid in puzzles[:MOST_GRIDS_TRIED] or grids[:1]:
        attempt = _read_grid(grid, by_page[number])
        tried.append(attempt.changed(note("page", number)) if len(pages) > 1 else attempt)
        if attempt.solutions == 1:
            break
    best = max(tried, key=lambda attempt: (attempt.solutions == 1, bool(attempt.transcript.words)))
    if best.is_another_game:
        raise PuzzleError(
            "This grid looks like another game's. A Gogen has each letter once, and a list of words."
        )
    if len(puzzles) > 1:
        best = best.changed("several")
    return asdict(best.transcript)


def _read_grid(grid: PrintedGrid, on_page: list[PrintedGrid]) -> Attempt:
    covered = [grid.view.box_from(other.view, other.view.grid) for other in on_page]
    view, lists = _read_lists(grid.view, covered, list(grid.inks.values()))
    inks = inks_of(view)
    glyphs = [ink.glyph for ink in inks.values()]
    # The recogniser favours likely neighbours. Reading the glyphs in both orders evens that out.
    chances = (read_glyphs(glyphs) + read_glyphs(glyphs[::-1])[::-1]) / 2
    letters = dict(zip(inks, costs_of(chances), strict=True))
    attempt = _judge_with_extra_letters(letters, inks, lists)
    attempt = replace(attempt, is_another_game=attempt.solutions != 1 and _is_another_game(letters, attempt))
    others = [view.box_from(other.view, other.view.grid) for other in on_page if other is not grid]
    return _with_preview(attempt, view, [view.grid], others)


def _read_words_alone(page: Grey) -> Transcript:
    view, lists = _read_lists(Deskewed.with_no_grid(page), [], [])
    attempt = as_seen({}, lists)
    if len(set(attempt.transcript.words) - set(attempt.transcript.doubtful_words)) < FEWEST_WORDS_ALONE:
        return Transcript()
    return _with_preview(attempt.changed(givens=None), view, [], []).transcript


def _read_lists(view: Deskewed, grids: list[Box], inks: list[Ink]) -> tuple[Deskewed, list[Block]]:
    """Return the view turned the right way up, and the possible word lists in it."""
    boxes = lines.boxes_of_lines(view, grids)[:MOST_LINES]
    view, boxes = _turned(view, boxes, _turns_to_upright(view, boxes, inks))
    return view, candidate_lists(lines.words_in(view, lines.widened(boxes, view.grid)), view.grid)


def _turns_to_upright(view: Deskewed, boxes: list[Box], inks: list[Ink]) -> int:
    """Return the number of quarter turns after which the givens and a few of the lines read best."""
    deepest = sorted(inks, key=lambda ink: -ink.depth)[: len(USUAL_GIVENS)]

    def legibility(quarters: int) -> float:
        glyphs = [np.rot90(ink.glyph, quarters) for ink in deepest]
        score = float(read_glyphs(glyphs).max(axis=1, initial=0).sum())
        # The recogniser reads some letters on their sides, but most letters are taller than they are wide.
        score += sum(glyph.shape[0] > glyph.shape[1] for glyph in glyphs) / 4
        turned, turned_boxes = _turned(view, boxes, quarters)
        wordlike = [box for box in turned_boxes if 2 < box.width / box.height < 9][:LINES_TRIED]
        score += sum(lines.legibility(turned, box) for box in wordlike)
        return score + UNTURNED_BONUS if quarters == 0 else score

    lead = sum(box.width > 2 * box.height for box in boxes) - sum(box.height > 2 * box.width for box in boxes)
    if abs(lead) <= CLEAR_LEAD:
        return max(range(4), key=legibility)
    return max((0, 2) if lead > 0 else (1, 3), key=legibility)


def _turned(view: Deskewed, boxes: list[Box], quarters: int) -> tuple[Deskewed, list[Box]]:
    """Turn the view and its lines, and drop the lines that then run down the page."""
    turned = view.turned(quarters)
    moved = (turned.box_from(view, box) for box in boxes)
    return turned, [box for box in moved if box.width > 0.8 * box.height]


def _judge_with_extra_letters(letters: Letters, inks: dict[int, Ink], lists: list[Block]) -> Attempt:
    """Take letters beyond the usual nine as the player's if they are faint or prevent a solution."""
    extra = {cell: costs for cell, costs in letters.items() if cell not in USUAL_GIVENS}
    if not extra or not letters.keys() >= set(USUAL_GIVENS):
        return judge(letters, lists)
    without = judge({cell: letters[cell] for cell in USUAL_GIVENS}, lists).with_own(extra)
    of_extra, of_usual = (np.median([inks[cell].depth for cell in cells]) for cells in (extra, USUAL_GIVENS))
    if of_extra < PENCIL * of_usual:
        return without
    as_givens = judge(letters, lists)
    if as_givens.solutions == 1 and not as_givens.transcript.doubtful_cells:
        return as_givens.changed("extra", doubtful_cells=list(extra))
    return without if without.solutions == 1 else as_givens


def _is_another_game(letters: Letters, attempt: Attempt) -> bool:
    """Return whether several letters come twice, or letters fill a row as a guessed word does."""
    seen = [letters[cell].argmin() for cell in letters if attempt.transcript.own[cell] == BLANK]
    has_full_row = any(BLANK not in row for row in rows_of(attempt.transcript.board))
    has_usual_givens = letters.keys() >= set(USUAL_GIVENS)
    return len(seen) - len(set(seen)) > MOST_REPEATS or (has_full_row and not has_usual_givens)


def _with_preview(attempt: Attempt, view: Deskewed, grids: list[Box], others: list[Box]) -> Attempt:
    """Add a picture of the grid and the list. All else is blanked, since a solution may be printed nearby."""
    shown = [box.grown(0.3) for box in ([*grids, box_of(attempt.block)] if attempt.block else grids)]
    whole = Box.union(shown)
    scale = PREVIEW_SIDE / max(whole.width, whole.height)
    picture = ImageOps.autocontrast(Image.fromarray(view.cut(whole, scale)), cutoff=0.5)
    hidden = Image.new("1", picture.size, 1)
    for box in [*shown, *others]:
        corners = (box.corners[::2] - whole[:2]) * scale
        ImageDraw.Draw(hidden).rectangle(corners.ravel().tolist(), fill=box in others)
    picture.paste(int(np.median(np.asarray(picture))), mask=hidden)
    picture.save(file := io.BytesIO(), "JPEG", quality=70)
    if attempt.block and _runs_off_edge(view, attempt.block):
        attempt = attempt.changed("edge")
    return attempt.changed(picture="data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode())


def _runs_off_edge(view: Deskewed, block: Block) -> bool:
    """Return whether the picture's very edge has ink on it, within a line or a column of the list."""
    on_edge = np.ones(view.page.shape, bool)
    on_edge[1:-1, 1:-1] = False
    x, y = mapped(view.to_picture, np.argwhere(on_edge)[:, ::-1].astype(float), back=True).T
    box, line = box_of(block), float(np.median([word.box.height for word in block]))
    across, down = abs(x - x.clip(box.left, box.right)), abs(y - y.clip(box.top, box.bottom))
    shades = view.page[on_edge][(across < 4 * line) & (down < 1.5 * line)].astype(int)
    contrast = np.ptp(np.percentile(view.cut(box, view.pitch), [1, 99]))
    # Print changes shade quickly, and a shadow does not.
    return int((abs(shades[3:] - shades[:-3]) > 0.4 * contrast).sum()) > 5
