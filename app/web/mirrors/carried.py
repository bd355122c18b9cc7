"""What goes with a grid to the pages that have no view of it, and comes back: Edit, and the program page.

Their templates ask for it, and a template cannot refuse. So a value that is not valid is left out.
"""

from typing import NamedTuple

from flask import request

from app.kinds import MIRRORS
from app.web.intake import sent_fields
from app.web.mirrors.edits import extended
from app.web.mirrors.pages import blueprint
from app.web.mirrors.view import Trail


class Carried(NamedTuple):
    hide: str | None
    edited: Trail | None


@blueprint.app_template_global()
def carried() -> Carried:
    """From the link, or from a form that is shown again after a refusal."""
    hide, edited = (request.args.get(name) or sent_fields().get(name, "") for name in Carried._fields)
    trail, route = Trail.read(edited) or Trail(), request.view_args or {}
    if request.endpoint == "home.edit" and route["kind"] == MIRRORS.name:
        trail = extended(trail, route["id"])
    return Carried("answers" if hide else None, trail or None)
