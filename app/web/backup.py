"""The page that saves and restores what a browser keeps.

The backup file is made and read in the browser. The server is sent only the puzzles that it does not have.
"""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.store import MARK, id_of
from app.text import Notes, PuzzleError
from app.web import intake, query
from app.web.links import store_text

blueprint = Blueprint("backup", __name__)


@blueprint.get("/backup")
def page() -> str:
    return render_template("backup.html")


@blueprint.post("/<kind:kind>/<id:id>.txt")
def store_again(kind: str, id: str) -> Response:
    """Store a puzzle under the link that it had on another server. It is read as any pasted text is."""
    text = intake.typed_text()
    if id_of(text) != id or intake.read_in_turn(text, Notes(), kind).puzzle.text != text:
        raise PuzzleError("This text is not the puzzle that its link names.")
    store_text(kind, text)
    if query.is_on("as_set", request.form):
        store_text(MARK, id, is_ours=True)
    return redirect(url_for("links.text", kind=kind, id=id), 303)
