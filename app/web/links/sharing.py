"""From a puzzle to its link."""

from flask import url_for
from werkzeug.wrappers import Response as AnyResponse

from app.kinds import Reading
from app.web.links.notes import redirect_with_notes
from app.web.query import with_query
from app.web.services import services


def share(
    reading: Reading, to_play: bool = False, *, is_ours: bool = False, **in_play: object
) -> AnyResponse:
    """Store the puzzle, and send the user to it. Our own puzzles are few, so a full store takes them too.

    `in_play` is the query for its play page.
    """
    id = services().store.save(reading.kind.name, reading.puzzle.text, even_if_full=is_ours)
    link = url_for(f"{reading.kind.name}.page", id=id)
    if to_play:
        link = with_query(link + reading.kind.play_suffix, **in_play)
    return redirect_with_notes(link, reading.notes)
