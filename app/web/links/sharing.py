"""From a puzzle to its link."""

from flask import url_for
from werkzeug.wrappers import Response as AnyResponse

from app.kinds import Reading
from app.web.links.notes import redirect_with_notes
from app.web.services import services


def share(reading: Reading, to_play: bool = False, *, is_ours: bool = False) -> AnyResponse:
    """Store the puzzle, and send the user to it. Our own puzzles are few, so a full store takes them too."""
    id = services().store.save(reading.kind.name, reading.puzzle.text, even_if_full=is_ours)
    kind, notes = reading.kind, reading.notes
    link = url_for(f"{kind.name}.page", id=id)
    return redirect_with_notes(link + kind.play_suffix * to_play, notes)
