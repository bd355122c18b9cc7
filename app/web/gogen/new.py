"""New puzzles, today's, and those of past days."""

from calendar import Calendar
from datetime import UTC, date, datetime, timedelta

from flask import abort, render_template
from werkzeug.wrappers import Response

from app.gogen.answer import Outcome
from app.gogen.daily import FIRST_DAY, level_on
from app.gogen.generate import LEVELS
from app.gogen.puzzle import Gogen
from app.kinds import GOGEN, Reading
from app.reading.notes import Notes
from app.web import query
from app.web.gogen import jobs
from app.web.gogen.filters import in_words
from app.web.gogen.pages import blueprint
from app.web.guards import metered
from app.web.links import share
from app.web.thumbnails import thumbnail_of


def today() -> date:
    return datetime.now(UTC).date()


@blueprint.app_template_global()
def todays_date() -> date:
    return today()


def todays_puzzle() -> Gogen:
    return jobs.puzzle_of_the_day(today())


def day_of(outcome: Outcome) -> date | None:
    """The day that the link names, or else today, if this is indeed that day's puzzle."""
    day = query.day("day") or today()
    could_be = _has_puzzle(day) and outcome.level == level_on(day)
    return day if could_be and jobs.puzzle_of_the_day(day) == outcome.puzzle else None


def _has_puzzle(day: date) -> bool:
    return min(FIRST_DAY, today()) <= day <= today()


@blueprint.get("/today")
def daily() -> Response:
    return share(Reading(GOGEN, todays_puzzle(), Notes()), to_play=True, is_ours=True)


@blueprint.get("/today.svg")
def daily_thumbnail() -> Response:
    return thumbnail_of(GOGEN, todays_puzzle())


@blueprint.get("/day")
@metered
def of_day() -> Response:
    day = query.required("date", query.day("date"))
    if not _has_puzzle(day):
        span = f"from {in_words(FIRST_DAY)} to today, which is {in_words(today())} in UTC"
        abort(404, f"There is no puzzle for {in_words(day)}. There is one for each day {span}.")
    return share(Reading(GOGEN, jobs.puzzle_of_the_day(day), Notes()), to_play=True, is_ours=True, day=day)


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
    )


@blueprint.post("/new")
def new() -> Response:
    level = query.required("level", query.choice("level", LEVELS, None))
    return share(Reading(GOGEN, jobs.new_puzzle(level), Notes()), to_play=True)
