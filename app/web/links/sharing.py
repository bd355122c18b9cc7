"""From a puzzle to its link."""

from flask import request, url_for
from werkzeug.wrappers import Response as AnyResponse

from app.kinds import Reading
from app.web.links.notes import redirect_with_notes
from app.web.query import with_query
from app.web.services import services


def share(reading: Reading, to_play: bool = False, *, is_ours: bool = False, **query: object) -> AnyResponse:
    """Store the puzzle, and send the user to it. Our own puzzles are few, so a full store takes them too."""
    id = services().store.save(reading.kind.name, reading.puzzle.text, even_if_full=is_ours)
    kind = reading.kind
    suffix = ("hide" in request.form and kind.check_suffix) or (kind.play_suffix if to_play else "")
    link = url_for(f"{kind.name}.page", id=id) + suffix
    return redirect_with_notes(with_query(link, **query), reading.notes)
