"""The play page, and the help that a browser keeps for playing offline.

The browser stores the player's progress. Without JavaScript, the progress is in the URL.
"""

import json
import re
from typing import NamedTuple

from flask import Response, abort, render_template, request, url_for

from app.gogen import play as helper
from app.gogen.answer import Outcome
from app.gogen.explain import agrees
from app.gogen.play import Advice, Hint
from app.gogen.puzzle import BLANK, CELLS, LETTERS, Gogen, cell_name, put
from app.kinds import GOGEN
from app.text import PuzzleError, shorten
from app.web import query
from app.web.assets import same_while_stored
from app.web.gogen.days import caption_of, knows_zone, play_link, sent_caption
from app.web.gogen.jobs import advice_on, books_of, outcome_of
from app.web.gogen.pages import blueprint
from app.web.links import load, reading_notes
from app.web.partial import page_or_fragment, wants_fragment
from app.web.serving.work import always, meter, run

MOST_PARTS = 9999  # A part past the last one is read as the last one.
NEEDS_SERVER = Advice(
    "That needs a connection", "This puzzle has too many solutions to keep, so only the server can tell."
)
# Offline, these are the three presses of a hint for a board that no book covers.
UNREASONED = (
    Advice("Look at {letters}", letter="{letters}", next_press=2),
    Advice(
        "Why {letters}?",
        "This puzzle has several solutions, and the reasons for yours need a connection.",
        letter="{letters}",
        next_press=3,
    ),
    Advice("{letters} goes in {place}", "That fits a solution with your letters.", letter="{letters}"),
)


class EarlierProgress(NamedTuple):
    """A player's progress from before an edit or a photo, which links hand on to the play page."""

    was: str | None  # the puzzle before an edit, whose progress the browser has
    mine: str | None  # a board with the player's own letters


def earlier_progress() -> EarlierProgress:
    mine = request.args.get("mine")
    if mine and not re.fullmatch("[A-Y.]{1,25}", mine, re.IGNORECASE | re.ASCII):
        query.refuse("mine", "25 letters and dots, givens included", "board")
    return EarlierProgress(query.stored_id("was"), mine and mine.upper())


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
    advice = advice_on(id, outcome, board, press) if (press or checking) and not error else None
    inferences = advice.inferences if advice else ()
    part = min(query.number("part", 1, MOST_PARTS) or 1, len(inferences))
    hinted = board
    if advice and advice.letter and advice.cell is not None:
        board = put(board, advice.cell, advice.letter)
    caption = caption_of(puzzle, outcome.level, sent_caption())
    link = play_link(id, caption)
    with_letters = query.with_query(link, board=board.rstrip(BLANK)) if board != puzzle.givens else link
    response = page_or_fragment(
        "gogen/play.html",
        "gogen/advice.html",
        id=id,
        puzzle=puzzle,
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
        error=error,
        read_as=[] if wants_fragment() else reading_notes(),
    )
    response.status_code = 422 if error else 200
    return response


def _typing_error(board: str) -> PuzzleError | None:
    """Return a fault in the form, to be shown beside what was typed. Refuse a fault in a link."""
    fault = _fault_in(board)
    if fault and "cell" not in request.args:
        abort(400, f"'{board}' is not a valid board. {fault}")
    return PuzzleError(fault) if fault else None


def _press(board: str) -> int | None:
    """Return which press of Hint this is, if any. A hint starts again when the board has changed."""
    press = query.number("hint", 1, helper.PRESSES)
    if query.number("part", 1, MOST_PARTS):  # a hint's own arrows page through its reasons
        press = press or 2
    is_board_changed = (request.args.get("hinted") or board) != board
    return 1 if press and is_board_changed else press


def _board(puzzle: Gogen) -> str:
    """Read the board from a link's `board` or `mine`, or from the form's 25 `cell` fields."""
    cells = request.args.getlist("cell")
    linked = request.args.get("board") or _fitted(earlier_progress().mine or "", puzzle.givens)
    typed = "".join(cell.strip()[:1] or BLANK for cell in cells) or linked or puzzle.givens
    board = "".join(mark.upper() if mark.isascii() else mark for mark in typed)
    board = board.ljust(len(CELLS), BLANK)  # chat apps take a link's last dots for the end of a sentence
    if len(board) != len(CELLS) or not agrees(puzzle.givens, board):
        abort(400, f"'{shorten(typed, 30)}' is not a valid board. Use 25 letters and dots, givens included.")
    return board


def _fitted(mine: str, givens: str) -> str:
    """Keep those of the player's letters that still fit, since a fix may have changed the givens."""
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
    """Read each cell's pencil marks, which the link separates with dots. A small letter means "not here"."""
    marks = request.args.get("marks", "")
    if not re.fullmatch(r"[A-Ya-y]{0,25}(\.[A-Ya-y]{0,25}){0,24}", marks):
        query.refuse("marks", "each cell's letters, parted by dots")
    return (marks.split(".") + [""] * len(CELLS))[: len(CELLS)]


@blueprint.get("/<id:id>/help.json")
@same_while_stored(lambda id: load(GOGEN, id))
def kept_help(id: str) -> Response:
    """Send all that Hint and Check can say, ready to show. kept-help.js describes the keys."""
    outcome = outcome_of(id, load(GOGEN, id))
    books = books_of(id, outcome)
    text = run(lambda: _help_as_json(outcome, books), is_slow=always, key=("help", id))
    return Response(text, mimetype="application/json")


def _help_as_json(outcome: Outcome, books: dict[str, list[Hint]]) -> str:
    puzzle, verdict = outcome.puzzle, outcome.verdict

    def pages_of(advice: Advice) -> list[str]:
        context = {"puzzle": puzzle, "advice": advice, "swapping": True}
        return [
            render_template("gogen/advice.html", inference=inference, part=part, **context)
            for part, inference in enumerate(advice.inferences or [None], 1)
        ]

    def entry(hint: Hint) -> dict[str, object]:
        presses = [pages_of(helper.told(hint, press + 1)) for press in range(helper.PRESSES)]
        return {"cell": hint.cell, "needs": hint.needs, "drawsOn": hint.draws_on, "presses": presses}

    says = {
        "unsolvable": helper.NOT_SOLVABLE,
        "needsServer": NEEDS_SERVER,
        "inRed": helper.in_red("{count}", "{letters}"),
        "takeOut": helper.take_out("{letters}", "{place}"),
        "full": helper.FULL,
    }
    if verdict.solutions:
        solution = verdict.solutions[0]
        for name, board in ("blank", puzzle.givens), ("right", solution):
            says[name] = helper.check(puzzle, verdict, board, solution, is_doubted=bool(outcome.doubts))
    return json.dumps(
        {
            "solutions": verdict.solutions,
            "exact": verdict.exact,
            "books": {solution: [entry(hint) for hint in book] for solution, book in books.items()},
            "unreasoned": [pages_of(advice)[0] for advice in UNREASONED],
            "overlooks": helper.OVERLOOKS,
            "says": {name: pages_of(advice)[0] for name, advice in says.items()},
        }
    )
