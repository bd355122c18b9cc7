"""From a puzzle to its link."""

from flask import url_for
from werkzeug.wrappers import Response as AnyResponse

from app.kinds import Reading
from app.web.links.notes import redirect_with_notes
from app.web.query import with_query
from app.web.services import services


def share(reading: Reading, to_play: bool = False, *, is_ours: bool = False, **query: object) -> AnyResponse:
    """Store the puzzle, and send the user to it. Our own puzzles are few, so a full store takes them too."""
    id = services().store.save(reading.kind.name, reading.puzzle.text, even_if_full=is_ours)
    link = url_for(f"{reading.kind.name}.page", id=id) + reading.kind.play_suffix * to_play
    return redirect_with_notes(with_query(link, **query), reading.notes)
