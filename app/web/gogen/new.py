"""New puzzles, and today's."""

from datetime import UTC, date, datetime

from werkzeug.wrappers import Response

from app.gogen.generate import LEVELS
from app.gogen.puzzle import Gogen
from app.kinds import GOGEN, Reading
from app.reading.notes import Notes
from app.web import query
from app.web.gogen import jobs
from app.web.gogen.pages import blueprint
from app.web.links import share
from app.web.thumbnails import thumbnail_of

DAILY_LEVELS = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")  # Monday first


def today() -> date:
    return datetime.now(UTC).date()


def todays_puzzle() -> Gogen:
    day = today()
    return jobs.puzzle_of_the_day(day, DAILY_LEVELS[day.weekday()])


@blueprint.app_template_global()
def todays_caption() -> str:
    day = today()
    return f"{day.day} {day:%B}, {DAILY_LEVELS[day.weekday()]}"


@blueprint.get("/today")
def daily() -> Response:
    return share(Reading(GOGEN, todays_puzzle(), Notes()), to_play=True, is_ours=True)


@blueprint.get("/today.svg")
def daily_thumbnail() -> Response:
    return thumbnail_of(GOGEN, todays_puzzle())


@blueprint.post("/new")
def new() -> Response:
    level = query.required("level", query.choice("level", LEVELS, None))
    return share(Reading(GOGEN, jobs.new_puzzle(level), Notes()), to_play=True)
