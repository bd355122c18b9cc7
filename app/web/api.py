"""Routes for scripts and monitors."""

from flask import Blueprint, Response, abort, jsonify, request

from app.kinds import KINDS, read_picture
from app.picture_reader import format_of
from app.reading import decode
from app.store import LARGE_TEXTS_SHARE
from app.text import Notes
from app.web import query
from app.web.intake import read_in_turn, sent_pictures
from app.web.services import services
from app.web.serving.work import run_on, run_picture_reader

blueprint = Blueprint("api", __name__)


@blueprint.post("/api/solve")
def solve() -> Response:
    notes, settings, kind = Notes(), services().settings, query.choice("kind", KINDS, None)
    request.max_content_length = max(settings.max_request_bytes, settings.max_picture_bytes)
    body = request.get_data()
    if pictures := ([body] if format_of(body) else sent_pictures(most=1)):
        reading = run_picture_reader(
            lambda: read_picture(pictures[0], settings, notes, KINDS.get(kind or ""))
        )
    elif len(body) > settings.max_request_bytes:
        abort(413)
    else:
        reading = read_in_turn(decode(body, notes), notes, kind)
    return jsonify(run_on(reading.kind, reading.puzzle, reading.answer))


@blueprint.get("/healthz")
def health() -> Response:
    if (percent := services().store.check()) >= 100 * LARGE_TEXTS_SHARE:
        return jsonify(status="nearly full", percent_used=percent)
    return jsonify(status="ok")
