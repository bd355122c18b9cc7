"""New puzzles, and today's."""

from datetime import UTC, date, datetime

from werkzeug.wrappers import Response

from app.gogen.generate import LEVELS, generate
from app.gogen.puzzle import Gogen
from app.kinds import GOGEN, Reading
from app.reading.notes import Notes
from app.web import query
from app.web.gogen.pages import blueprint
from app.web.links import share
from app.web.services import services

DAILY_LEVELS = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")  # Monday first


def today() -> date:
    return datetime.now(UTC).date()


def todays_puzzle() -> Gogen:
    day = today()
    return services().cache.get(
        ("daily", day), lambda: generate(DAILY_LEVELS[day.weekday()], day.isoformat())
    )


@blueprint.app_template_global()
def todays_caption() -> str:
    day = today()
    return f"{day.day} {day:%B}, {DAILY_LEVELS[day.weekday()]}"


@blueprint.get("/today")
def daily() -> Response:
    return share(Reading(GOGEN, todays_puzzle(), Notes()), to_play=True)


@blueprint.post("/new")
def new() -> Response:
    level = query.required("level", query.choice("level", LEVELS, None))
    return share(Reading(GOGEN, generate(level), Notes()), to_play=True)
