"""Today's puzzles, and those of other days."""

import re
from calendar import Calendar
from datetime import UTC, date, datetime, timedelta

from flask import abort, has_request_context, jsonify, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.gogen.puzzle import CLASSIC, Gogen, is_of_style
from app.gogen.setting.daily import FIRST_DAY, level_on
from app.kinds import GOGEN
from app.web import query
from app.web.gogen import jobs
from app.web.gogen.as_set import store_as_set
from app.web.gogen.caption import Caption, sent_style
from app.web.gogen.filters import in_words
from app.web.gogen.pages import blueprint
from app.web.guards import metered
from app.web.home import thumbnail_of

ZONE_COOKIE = "zone"  # minutes ahead of UTC
FURTHEST_ZONE = 14 * 60
DAYS_KEPT = 7


def _zone() -> int | None:
    sent = request.cookies.get(ZONE_COOKIE, "") if has_request_context() else ""
    return int(sent) if re.fullmatch("-?[0-9]{1,3}", sent) and abs(int(sent)) <= FURTHEST_ZONE else None


def knows_zone() -> bool:
    return _zone() is not None


def today() -> date:
    """The player's own date. With no word from their browser, it is that in UTC."""
    return (datetime.now(UTC) + timedelta(minutes=_zone() or 0)).date()


@blueprint.app_template_global()
def todays_date() -> date:
    return today()


def todays_puzzle() -> Gogen:
    return jobs.puzzle_of_the_day(today())


def caption_of(puzzle: Gogen, level: str | None, claimed: Caption) -> Caption:
    """As much of a link's claim as is true. With no day named, the puzzle may still be today's."""
    style, day = claimed.style if is_of_style(puzzle, claimed.style) else CLASSIC, claimed.day or today()
    could_be = _has_puzzle(day, ahead=DAYS_KEPT) and level == level_on(day)
    return Caption(
        day if could_be and jobs.puzzle_of_the_day(day, style) == puzzle else None, style, claimed.title
    )


def _has_puzzle(day: date, ahead: int = 0) -> bool:
    return min(FIRST_DAY, today()) <= day <= today() + timedelta(ahead)


def stored_daily(day: date, style: str) -> str:
    """Returns its id."""
    return store_as_set(jobs.puzzle_of_the_day(day, style), is_ours=True)


def to_play(id: str, caption: Caption) -> Response:
    return redirect(query.with_query(url_for("gogen.play", id=id), **caption.query), 303)


@blueprint.get("/today")
def daily() -> Response:
    return to_play(stored_daily(today(), sent_style()), Caption(style=sent_style()))


@blueprint.get("/today.svg")
def daily_thumbnail() -> Response:
    return thumbnail_of(GOGEN, todays_puzzle())


@blueprint.get("/day")
@metered
def of_day() -> Response:
    day = query.required("date", query.day("date"))
    if not _has_puzzle(day):
        where = "" if knows_zone() else " in UTC"
        span = f"from {in_words(FIRST_DAY)} to today, which is {in_words(today())}{where}"
        abort(404, f"There is no puzzle for {in_words(day)}. There is one for each day {span}.")
    return to_play(stored_daily(day, sent_style()), Caption(day, sent_style()))


@blueprint.get("/week.json")
def week() -> Response:
    """The puzzles that a browser keeps: today's, and the next six days'."""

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
