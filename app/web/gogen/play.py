"""Playing a Gogen. The browser keeps the player's progress; without JavaScript it is in the URL."""

import re

from flask import abort, request, url_for
from werkzeug.wrappers import Response

from app.gogen import play as helper
from app.gogen.puzzle import BLANK, CELLS, LETTERS, Gogen, cell_name, put
from app.kinds import GOGEN
from app.text import PuzzleError, shorten
from app.web import query
from app.web.gogen.caption import sent_caption
from app.web.gogen.days import caption_of, knows_zone
from app.web.gogen.earlier_progress import earlier_progress
from app.web.gogen.jobs import advice_on, outcome_of
from app.web.gogen.pages import blueprint
from app.web.links import load, reading_notes
from app.web.partial import page_or_fragment, wants_fragment
from app.web.serving.work import meter

MOST_PARTS = 9999  # past the last one is the last one


@blueprint.get("/<id:id>/play")
def play(id: str) -> Response:
    # A browser that keeps a week of puzzles opens each one's page, so the plain page is not counted.
    if any(query.is_on(name) for name in ("hint", "part", "check")):
        meter()
    puzzle = load(GOGEN, id)
    board = _board(puzzle)
    error, press, marks = _typing_error(board), _press(board), _marks()
    checking = query.choice("check", ("0", "1"), "0") == "1"

    outcome = outcome_of(id, puzzle)
    advice = advice_on(outcome, board, press) if (press or checking) and not error else None
    inferences = advice.inferences if advice else ()
    part = min(query.number("part", 1, MOST_PARTS) or 1, len(inferences))
    hinted = board
    if advice and advice.letter and advice.cell is not None:
        board = put(board, advice.cell, advice.letter)
    caption = caption_of(puzzle, outcome.level, sent_caption())
    link = query.with_query(url_for("gogen.play", id=id), **caption.query)
    with_letters = query.with_query(link, board=board.rstrip(BLANK)) if board != puzzle.givens else link
    response = page_or_fragment(
        "gogen/play.html",
        "gogen/advice.html",
        id=id,
        puzzle=puzzle,
        day=caption.day,
        caption=caption,
        link=link,
        with_letters=with_letters,
        edit=url_for("gogen.edit", id=id, back=with_letters.removeprefix(url_for("gogen.page", id=id))),
        board=board,
        hinted=hinted,
        is_day_guessed=not (knows_zone() or request.args.keys() - {"style"}),
        marks=marks,
        states={word: helper.word_state(board, word) for word in puzzle.words},
        finished=not error and helper.is_finished(puzzle, board),
        advice=advice,
        inference=inferences[part - 1] if inferences else None,
        part=part,
        outcome=outcome,
        next_press=press + 1 if press and advice and advice.more else 1,
        error=error,
        read_as=[] if wants_fragment() else reading_notes(),
    )
    response.status_code = 422 if error else 200
    return response


def _typing_error(board: str) -> PuzzleError | None:
    """A fault in the form is shown beside what was typed. One in a link is refused."""
    fault = _fault_in(board)
    if fault and "cell" not in request.args:
        abort(400, f"'{board}' is not a valid board. {fault}")
    return PuzzleError(fault) if fault else None


def _press(board: str) -> int | None:
    """Which of a hint's presses is asked for, if any."""
    press = query.number("hint", 1, helper.PRESSES)
    if query.number("part", 1, MOST_PARTS):  # a hint's own arrows page through its reasons
        press = press or 2
    is_board_changed = (request.args.get("hinted") or board) != board
    return 1 if press and is_board_changed else press


def _board(puzzle: Gogen) -> str:
    """From a link's `board` or `mine`, or from the form's 25 `cell` fields."""
    cells = request.args.getlist("cell")
    linked = request.args.get("board") or _fitted(earlier_progress().mine or "", puzzle.givens)
    typed = "".join(cell.strip()[:1] or BLANK for cell in cells) or linked or puzzle.givens
    board = "".join(mark.upper() if mark.isascii() else mark for mark in typed)
    board = board.ljust(len(CELLS), BLANK)  # chat apps take a link's last dots for the end of a sentence
    if len(board) != len(CELLS) or any(
        given not in (BLANK, mark) for given, mark in zip(puzzle.givens, board, strict=False)
    ):
        abort(
            400,
            f"'{shorten(typed, 30)}' is not a valid board. Use 25 letters and dots, givens included.",
        )
    return board


def _fitted(mine: str, givens: str) -> str:
    """The player's letters that still fit, since a fix may have changed the givens."""
    return "".join(
        letter if given == BLANK and letter not in givens else given
        for given, letter in zip(givens, mine.ljust(len(CELLS), BLANK), strict=True)
    )


def _fault_in(board: str) -> str | None:
    for cell, letter in enumerate(board):
        if letter not in LETTERS + BLANK:
            return f"'{letter}' in {cell_name(cell)} is not one of A to Y."
        if letter != BLANK and board.index(letter) != cell:
            return f"{letter} is in both {cell_name(board.index(letter))} and {cell_name(cell)}."
    return None


def _marks() -> list[str]:
    """Each cell's pencil marks, parted by dots."""
    marks = request.args.get("marks", "")
    if not re.fullmatch(r"[A-Y]{0,25}(\.[A-Y]{0,25}){0,24}", marks):
        query.refuse("marks", "each cell's letters, parted by dots")
    return (marks.split(".") + [""] * len(CELLS))[: len(CELLS)]
