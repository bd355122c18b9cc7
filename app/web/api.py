"""Routes for scripts and monitors."""

from flask import Blueprint, Response, jsonify, request

from app.kinds import KINDS
from app.reading.decode import decode
from app.reading.notes import Notes
from app.web import query
from app.web.intake import read_in_turn
from app.web.services import services
from app.web.work import run_on

blueprint = Blueprint("api", __name__)


@blueprint.post("/api/solve")
def solve() -> Response:
    notes = Notes()
    text = decode(request.get_data(), notes)
    reading = read_in_turn(text, notes, query.choice("kind", KINDS, None))
    return jsonify(run_on(reading.kind, reading.puzzle, reading.answer))


@blueprint.get("/healthz")
def health() -> Response:
    services().store.check()
    return jsonify(status="ok")
