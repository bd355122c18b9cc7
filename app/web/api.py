"""Routes for scripts and monitors."""

from flask import Blueprint, Response, abort, jsonify, request

from app.kinds import KINDS, read_picture
from app.pictures.formats import format_of
from app.reading.decode import decode
from app.reading.notes import Notes
from app.web import query
from app.web.intake import read_in_turn
from app.web.pictures import sent_picture
from app.web.services import services
from app.web.work import always, run, run_on

blueprint = Blueprint("api", __name__)


@blueprint.post("/api/solve")
def solve() -> Response:
    notes, settings, kind = Notes(), services().settings, query.choice("kind", KINDS, None)
    request.max_content_length = max(settings.max_request_bytes, settings.max_picture_bytes)
    body = request.get_data()
    if picture := (body if format_of(body) else sent_picture()):
        reading = run(lambda: read_picture(picture, settings, notes, KINDS.get(kind or "")), is_heavy=always)
    elif len(body) > settings.max_request_bytes:
        abort(413)
    else:
        reading = read_in_turn(decode(body, notes), notes, kind)
    return jsonify(run_on(reading.kind, reading.puzzle, reading.answer))


@blueprint.get("/healthz")
def health() -> Response:
    services().store.check()
    return jsonify(status="ok")
