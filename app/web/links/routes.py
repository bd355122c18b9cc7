"""The form of a link, and the route that every kind's links have."""

import re

from flask import Blueprint, Response
from werkzeug.routing import BaseConverter, Map

from app.kinds import KINDS
from app.store import ID_PATTERN
from app.web.guards import origin
from app.web.links.loading import load_text

blueprint = Blueprint("links", __name__)


class IdConverter(BaseConverter):
    regex = ID_PATTERN


class KindConverter(BaseConverter):
    def __init__(self, map: Map) -> None:
        super().__init__(map)
        self.regex = f"(?:{'|'.join(re.escape(name) for name in KINDS)})"


@blueprint.app_template_filter()
def absolute(path: str) -> str:
    return origin() + path


@blueprint.get("/<kind:kind>/<id:id>.txt")
def text(kind: str, id: str) -> Response:
    return Response(load_text(kind, id), mimetype="text/plain")
