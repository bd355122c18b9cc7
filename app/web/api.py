"""Routes for scripts and monitors."""

from flask import Blueprint, Response, jsonify, request

from app.kinds import KINDS, read
from app.reading.decode import decode
from app.reading.notes import Notes
from app.web import query
from app.web.services import services

blueprint = Blueprint("api", __name__)


@blueprint.post("/api/solve")
def solve() -> Response:
    notes = Notes()
    # Taken first: once Flask has looked for form fields, the body is gone.
    text = decode(request.get_data(), notes)
    kind = KINDS.get(request.args.get("kind", "") and query.choice("kind", KINDS, ""))
    return jsonify(read(text, services().settings, notes, kind).answer())
