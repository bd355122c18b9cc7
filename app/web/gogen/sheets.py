"""Sheets of puzzles to print. A sheet's link lists its puzzles, so nothing more is stored."""

import re
from datetime import date, timedelta
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from flask import abort, redirect, render_template, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import NotFound
from werkzeug.wrappers import Response

from app.gogen.answer import Summary, summary_of
from app.gogen.puzzle import CLASSIC, STYLES, Gogen
from app.gogen.setting.daily import FIRST_DAY
from app.gogen.setting.generate import LEVELS
from app.kinds import GOGEN
from app.store import ID_PATTERN
from app.text import PuzzleError, shorten
from app.web import query
from app.web.errors import refused_with
from app.web.gogen import days, jobs
from app.web.gogen.days import CAPTION_NAMES, Caption, as_title, play_link, sent_style
from app.web.gogen.pages import blueprint
from app.web.guards import metered
from app.web.intake import sent_fields
from app.web.links import load
from app.web.serving.work import always, run

PER_PAGE, USUAL_PER_PAGE = ("1", "2", "4", "6"), "4"
MOST_PUZZLES, MOST_NEW = 24, 12
LINK = re.compile(rf"(?:\S*/gogen/)?({ID_PATTERN})\b[^?\s]*(?:\?(\S*))?")

Listed = tuple[str, Caption]


class SheetPuzzle(NamedTuple):
    puzzle: Gogen
    caption: Caption
    summary: Summary
    link: str


def _form(fields: MultiDict[str, str], error: PuzzleError | None = None) -> str:
    """Show the form, with the puzzles that "Add to a sheet" has brought."""
    added = fields.getlist("add")[: MOST_PUZZLES + 1]
    return render_template(
        "gogen/sheet_form.html", fields=fields, added=added, error=error, most_new=MOST_NEW
    )


@blueprint.get("/sheet")
@metered
def sheet() -> str:
    if not (ids := request.args.get("ids", "").replace(",", " ").split()):
        return _form(request.args)
    _check_count(len(ids))
    if not all(re.fullmatch(ID_PATTERN, id) for id in ids):
        query.refuse("ids", "the ids from Gogens' links, parted by commas", "list of ids")
    layout = _layout()
    # The link has each of a caption's values once for each puzzle, or not at all.
    claims = zip_longest(*(request.args.getlist(name)[: len(ids)] for name in CAPTION_NAMES), fillvalue="")
    captions = [*(_caption(*claim) for claim in claims), *(Caption() for _ in ids)]
    listed = list(zip(ids, captions, strict=False))
    return render_template(
        "gogen/sheet_page.html",
        puzzles=[_printed(id, caption) for id, caption in listed],
        per_page=int(layout["per_page"]),
        with_solutions="solutions" in layout,
        values=_link_values(listed),
        link=_link(listed),
    )


@blueprint.post("/sheet")
@refused_with(lambda error: _form(sent_fields(), error))
def make_sheet() -> Response:
    source, style = query.choice("source", ("new", "week", "own"), "new"), sent_style()
    _layout()  # This refuses a bad layout before any puzzle is made.
    listed = _sent_links("add")
    if source == "own":
        listed += _sent_links("links")
        if not listed:
            raise PuzzleError("Choose a puzzle, or paste its link.")
    elif source == "week":
        week = [days.today() - timedelta(ago) for ago in reversed(range(7))]
        listed += [(days.stored_daily(day, style), Caption(day, style)) for day in week if day >= FIRST_DAY]
    else:
        level, count = query.choice("level", LEVELS, "medium"), query.number("count", 1, MOST_NEW) or 4
        _check_count(len(listed) + count)
        puzzles = [jobs.new_puzzle(level, style, is_export=True) for _ in range(count)]
        listed += [(jobs.store_as_set(puzzle), Caption(style=style)) for puzzle in puzzles]
    _check_count(len(listed))
    return redirect(_link(listed), 303)


def _layout() -> dict[str, str]:
    layout = {"per_page": query.choice("per_page", PER_PAGE, USUAL_PER_PAGE)}
    return layout | {"solutions": "1"} if query.choice("solutions", ("0", "1"), "0") == "1" else layout


def _check_count(count: int) -> None:
    if count > MOST_PUZZLES:
        abort(400, f"That is too many puzzles: a sheet has at most {MOST_PUZZLES}.")


def _sent_links(field: str) -> list[Listed]:
    links = " ".join(request.form.getlist(field)).split(maxsplit=MOST_PUZZLES)
    _check_count(len(links))
    return [_from_link(link) for link in links]


def _caption(day: str, style: str, title: str) -> Caption:
    try:
        named = date.fromisoformat(day) if day else None
    except ValueError:
        abort(400, f"'{shorten(day)}' is not a valid day. Use the form 2026-12-25.")
    return Caption(named, style if style in STYLES else CLASSIC, as_title(title))


def _from_link(link: str) -> Listed:
    if not (found := LINK.fullmatch(link[:2000])):
        raise PuzzleError(f"'{shorten(link, 40)}' is not a Gogen's link.")
    try:
        load(GOGEN, found[1])
    except NotFound:
        raise PuzzleError(f"No Gogen has the link with {found[1]}. It may be from another server.") from None
    values = dict(parse_qsl(found[2] or ""))
    return found[1], _caption(*(values.get(name, "") for name in CAPTION_NAMES))


def _link_values(listed: list[Listed]) -> list[tuple[str, str]]:
    values = [("ids", ",".join(id for id, _ in listed))]
    for name in CAPTION_NAMES:
        if any(column := [caption.query[name] or "" for _, caption in listed]):
            values += [(name, value) for value in column]
    return values


def _link(listed: list[Listed]) -> str:
    return f"{url_for('gogen.sheet')}?{urlencode([*_link_values(listed), *_layout().items()], safe=',')}"


def _printed(id: str, claimed: Caption) -> SheetPuzzle:
    puzzle = load(GOGEN, id)
    summary = run(lambda: summary_of(puzzle), is_slow=always, is_export=True, key=("summary", id))
    caption = days.caption_of(puzzle, summary.level, claimed)
    return SheetPuzzle(puzzle, caption, summary, play_link(id, caption))
