"""The daily puzzles, and the caption by which a link gives any puzzle a day, a style or a title."""

import re
from calendar import Calendar
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from flask import abort, has_request_context, jsonify, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.gogen.puzzle import CLASSIC, STYLES, Gogen, is_of_style
from app.gogen.setting.daily import FIRST_DAY, level_on
from app.kinds import GOGEN
from app.text import PuzzleError, shorten
from app.web import query
from app.web.gogen import jobs
from app.web.gogen.pages import blueprint, in_words
from app.web.guards import metered
from app.web.home import thumbnail_of

ZONE_COOKIE = "zone"  # minutes ahead of UTC
FURTHEST_ZONE = 14 * 60
DAYS_KEPT = 7

CAPTION_NAMES = ("day", "style", "title")  # as a link's query has them
LONGEST_TITLE = 60
LONGEST_TYPED = 1000  # A longer title is refused as it is, without the work of tidying it.
SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def _zone() -> int | None:
    sent = request.cookies.get(ZONE_COOKIE, "") if has_request_context() else ""
    return int(sent) if re.fullmatch("-?[0-9]{1,3}", sent) and abs(int(sent)) <= FURTHEST_ZONE else None


def knows_zone() -> bool:
    return _zone() is not None


def today() -> date:
    """Return the player's own date, or the date in UTC if their browser has named no zone."""
    return (datetime.now(UTC) + timedelta(minutes=_zone() or 0)).date()


@blueprint.app_template_global()
def todays_date() -> date:
    return today()


def _has_puzzle(day: date, ahead: int = 0) -> bool:
    return min(FIRST_DAY, today()) <= day <= today() + timedelta(ahead)


@dataclass(frozen=True)
class Caption:
    """What a puzzle is called. None of this is part of the puzzle, or changes its id."""

    day: date | None = None
    style: str = CLASSIC
    title: str = ""

    @property
    def query(self) -> dict[str, str | None]:
        style = None if self.style == CLASSIC else self.style
        return {
            "day": self.day.isoformat() if self.day else None,
            "style": style,
            "title": self.title or None,
        }

    @property
    def name(self) -> str:
        kind = "Gogen" if self.style == CLASSIC else f"{self.style.capitalize()} Gogen"
        return self.title or (f"{kind} for {in_words(self.day)}" if self.day else kind)


def sent_caption() -> Caption:
    """Return what the link claims, which `caption_of` has yet to check."""
    return Caption(query.day("day"), sent_style(), sent_title())


def sent_style() -> str:
    return query.choice("style", STYLES, CLASSIC)


def sent_title() -> str:
    return as_title(request.values.get("title", ""))


def as_title(typed: str) -> str:
    """Put a title on one line with no control characters, and refuse one that is too long."""
    title = SPACES.sub(" ", typed).strip() if len(typed) <= LONGEST_TYPED else typed
    if len(title) > LONGEST_TITLE:
        raise PuzzleError(
            f"The title '{shorten(title)}' has {len(title):,} characters, and the limit is {LONGEST_TITLE}."
        )
    return title


def caption_of(puzzle: Gogen, level: str | None, claimed: Caption) -> Caption:
    """Return as much of a link's claim as is true. A link that names no day may still be today's puzzle."""
    style = claimed.style if is_of_style(puzzle, claimed.style) else CLASSIC
    day = claimed.day or today()
    could_be_daily = _has_puzzle(day, ahead=DAYS_KEPT) and level == level_on(day)
    is_daily = could_be_daily and jobs.puzzle_of_the_day(day, style) == puzzle
    return Caption(day if is_daily else None, style, claimed.title)


def play_link(id: str, caption: Caption) -> str:
    return query.with_query(url_for("gogen.play", id=id), **caption.query)


def stored_daily(day: date, style: str) -> str:
    """Store the day's puzzle, and return its id."""
    return jobs.store_as_set(jobs.puzzle_of_the_day(day, style), is_ours=True)


@blueprint.get("")
def front() -> str:
    return render_template("gogen/front.html")


@blueprint.get("/today")
def daily() -> Response:
    return redirect(play_link(stored_daily(today(), sent_style()), Caption(style=sent_style())), 303)


@blueprint.get("/today.svg")
def daily_thumbnail() -> Response:
    return thumbnail_of(GOGEN, jobs.puzzle_of_the_day(today(), sent_style()))


@blueprint.get("/day")
@metered
def of_day() -> Response:
    day = query.required("date", query.day("date"))
    if not _has_puzzle(day):
        where = "" if knows_zone() else " in UTC"
        span = f"from {in_words(FIRST_DAY)} to today, which is {in_words(today())}{where}"
        abort(404, f"There is no puzzle for {in_words(day)}. There is one for each day {span}.")
    return redirect(play_link(stored_daily(day, sent_style()), Caption(day, sent_style())), 303)


@blueprint.get("/week.json")
def week() -> Response:
    """List the puzzles that a browser keeps: today's and the next six days'."""

    def entry(day: date) -> dict[str, str]:
        rest = query.with_query("", **Caption(day, sent_style()).query)
        return {"day": str(day), "level": level_on(day), "id": stored_daily(day, sent_style()), "query": rest}

    return jsonify(days=[entry(today() + timedelta(ahead)) for ahead in range(DAYS_KEPT)])


@blueprint.get("/days")
def days() -> str:
    month = min(max(query.day("month") or today(), FIRST_DAY), today()).replace(day=1)
    before, after = month - timedelta(1), (month + timedelta(31)).replace(day=1)
    return render_template(
        "gogen/days.html",
        month=month,
        weeks=Calendar().monthdatescalendar(month.year, month.month),
        earlier=_has_puzzle(before) and before.replace(day=1),
        later=_has_puzzle(after) and after,
        first=FIRST_DAY,
        style=Caption(style=sent_style()).query["style"],
    )
