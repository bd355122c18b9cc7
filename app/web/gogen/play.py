"""Playing a Gogen. The browser keeps the player's progress; without JavaScript it is in the URL."""

import re

from flask import abort, request, url_for
from werkzeug.wrappers import Response

from app.gogen import play as helper
from app.gogen.puzzle import BLANK, CELLS, LETTERS, Gogen, cell_name
from app.kinds import GOGEN
from app.text import PuzzleError, shorten
from app.web import query
from app.web.gogen.jobs import advice_on, outcome_of
from app.web.gogen.new import day_of
from app.web.gogen.pages import blueprint
from app.web.guards import metered
from app.web.htmx import page_or_fragment, wants_fragment
from app.web.links import load, reading_notes

MOST_PARTS = 9999  # past the last one is the last one


@blueprint.get("/<id:id>/play")
@metered
def play(id: str) -> Response:
    puzzle, error = load(GOGEN, id), None
    board = _board(puzzle)
    if fault := _fault_in(board):
        if "cell" not in request.args:
            abort(400, f"'{board}' is not a valid board. {fault}")
        error = PuzzleError(fault)
    press, checking = query.number("hint", 1, helper.PRESSES), query.choice("check", ("1",), None)
    if "part" in request.args:  # a hint's own arrows page through its reasons
        press = press or 2
    if request.args.get("hinted", board) != board:
        press = press and 1  # the board has changed since the last press

    marks = _marks()

    outcome = outcome_of(id, puzzle)
    advice = advice_on(outcome, board, press) if (press or checking) and not error else None
    inferences = advice.inferences if advice else ()
    part = min(query.number("part", 1, MOST_PARTS) or 1, len(inferences))
    day = day_of(outcome)
    link = query.with_query(url_for("gogen.play", id=id), day=day)
    response = page_or_fragment(
        "gogen/play.html",
        "gogen/advice.html",
        id=id,
        puzzle=puzzle,
        day=day,
        link=link,
        with_letters=query.with_query(link, board=board.rstrip(BLANK)) if board != puzzle.givens else link,
        board=board,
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


def _board(puzzle: Gogen) -> str:
    """From a link's `board` or `mine`, or from the form's 25 `cell` fields."""
    cells = request.args.getlist("cell")
    linked = request.args.get("board") or request.args.get("mine")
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
