"""Asking for a new puzzle, and the page on which its setter looks it over and changes its added words."""

from dataclasses import replace

from flask import abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.gogen.answer import Outcome
from app.gogen.explain import agrees
from app.gogen.picture import word_path
from app.gogen.play import is_finished, word_state
from app.gogen.puzzle import CLASSIC, LETTERS, Gogen, is_of_style
from app.gogen.setting import with_word_swapped
from app.gogen.setting.drafts import words_to_add
from app.gogen.setting.generate import LEVELS
from app.gogen.setting.theme import read_theme, why_left_out
from app.kinds import GOGEN
from app.store import id_of
from app.text import PuzzleError
from app.web import query
from app.web.errors import refused_with
from app.web.gogen import jobs
from app.web.gogen.days import Caption, play_link, sent_style, sent_title
from app.web.gogen.pages import blueprint
from app.web.guards import metered
from app.web.intake import sent_fields
from app.web.links import load
from app.web.serving.work import always, run

USUAL_LEVEL = "medium"


@blueprint.get("/new")
def new_form() -> str:
    """Show the form. Opened from a setter's page, it notes what that puzzle was made from."""
    fields = request.args.to_dict()
    if query.stored_id("replaces"):
        fields["made_from"] = _recipe()
    return render_template("gogen/new_form.html", fields=fields, error=None)


@blueprint.post("/new")
@refused_with(lambda error: render_template("gogen/new_form.html", fields=sent_fields(), error=error))
def new() -> Response:
    theme, caption = read_theme(request.values.get("words", "")), Caption(None, sent_style(), sent_title())
    default_level = USUAL_LEVEL if theme.words or "style" in request.values else None
    level = query.required("level", query.choice("level", LEVELS, default_level))
    if not theme.words:
        return redirect(play_link(jobs.store_as_set(jobs.new_puzzle(level, caption.style)), caption), 303)
    replaces, wishes = query.stored_id("replaces"), _wishes() | {"level": level}
    if replaces and request.form.get("made_from") == _recipe():  # At most the title has changed.
        return _to_setter(load(GOGEN, replaces), wishes)
    return _to_setter(jobs.themed_puzzle(theme, level, caption.style), wishes | {"replaces": replaces})


def _recipe() -> str:
    """Return the wishes that decide which puzzle is made, as one text."""
    wishes = _wishes()
    return f"{wishes['level'] or USUAL_LEVEL} {sent_style()} {wishes['words']}"


def _wishes() -> dict[str, str | None]:
    """Return what the setter asked for, which each of their links and forms hands on."""
    words, level = read_theme(request.values.get("words", "")).text, query.choice("level", LEVELS, None)
    return {"words": words or None, "level": level} | Caption(None, sent_style(), sent_title()).query


def _to_setter(puzzle: Gogen, wishes: dict[str, str | None]) -> Response:
    return redirect(query.with_query(url_for("gogen.setter", id=jobs.store_as_set(puzzle)), **wishes), 303)


def _board(outcome: Outcome) -> str:
    """Return the setter's solution. Striking a word out may allow others, so the link names the one meant."""
    puzzle, meant = outcome.puzzle, request.values.get("board", "")
    if sorted(meant) == list(LETTERS) and agrees(puzzle.givens, meant) and is_finished(puzzle, meant):
        return meant
    if not outcome.verdict.solutions:
        why = query.with_query(url_for("gogen.page", id=id_of(puzzle.text)), title=sent_title() or None)
        abort(redirect(why, 303))
    return outcome.verdict.solutions[0]


def _spare_words(outcome: Outcome, board: str) -> list[str]:
    """List the words that could be added, starting with those that leave the fewest solutions."""
    return sorted(
        (word for word in words_to_add(board) if word not in outcome.puzzle.words),
        key=lambda word: sum(word_state(other, word) == "traced" for other in outcome.verdict.solutions),
    )


@blueprint.get("/<id:id>/set")
@metered
def setter(id: str) -> str:
    puzzle, wishes = load(GOGEN, id), _wishes()
    theme, outcome = read_theme(wishes["words"] or ""), jobs.outcome_of(id, puzzle)
    board, kept = _board(outcome), tuple(word for word in theme.words if word in puzzle.words)
    left_out = run(
        lambda: why_left_out(theme, kept), is_slow=lambda: kept != theme.words, key=("left out", theme, kept)
    )
    style = sent_style()
    return render_template(
        "gogen/setter.html",
        id=id,
        outcome=outcome,
        board=board,
        paths={word: word_path(board, word) for word in puzzle.words},
        wishes=wishes,
        was=query.stored_id("was"),
        replaces=query.stored_id("replaces"),
        way_back=query.with_query("", **wishes | {"title": None, "board": board}).removeprefix("?"),
        starred=theme.starred,
        caption=Caption(None, style if is_of_style(puzzle, style) else CLASSIC, sent_title()),
        style=style,
        kept=kept,
        left_out=left_out,
        lists_to_keep={
            word: replace(theme, starred=theme.starred | {word}).text
            for word in left_out
            if "Z" not in word and word not in theme.starred
        },
        added=[word for word in puzzle.words if word not in kept],
        spare=_spare_words(outcome, board),
    )


@blueprint.post("/<id:id>/set")
def change_word(id: str) -> Response:
    puzzle = load(GOGEN, id)
    board = _board(jobs.outcome_of(id, puzzle))
    struck, swapped = (query.choice(name, puzzle.words, None) for name in ("strike", "swap"))
    if swapped:
        changed = run(lambda: with_word_swapped(puzzle, board, swapped), is_slow=always)
        if not changed:
            raise PuzzleError(f"No other common word can be traced on this board, so {swapped} stays.")
    elif struck:
        if len(puzzle.words) == 1:
            raise PuzzleError(f"{struck} is the last word, and a puzzle needs one.")
        changed = Gogen.of(puzzle.givens, set(puzzle.words) - {struck})
    else:
        added = query.required("word to add", query.choice("add", words_to_add(board), None))
        changed = Gogen.of(puzzle.givens, [*puzzle.words, added])
    return _to_setter(changed, _wishes() | {"board": board, "was": id})
