"""From a puzzle to its link."""

from flask import url_for
from werkzeug.wrappers import Response as AnyResponse

from app.kinds import Reading
from app.store import id_of, size_of
from app.web.links.notes import redirect_with_notes
from app.web.query import is_on, with_query
from app.web.services import services


def store_text(kind: str, text: str, *, is_ours: bool = False) -> str:
    """Return the text's id. A new text is charged to the visitor's address.

    Our own puzzles are few, so they are free, and a full store takes them too.
    """
    store, allowances = services().store, services().allowances
    if is_ours:
        return store.save(kind, text, even_if_full=True)
    if not store.has(kind, id := id_of(text)):
        allowances.check_room_for(text)
        store.save(kind, text)
        allowances.count_bytes(size_of(text))
    return id


def share(reading: Reading, to_play: bool = False, *, is_ours: bool = False, **query: object) -> AnyResponse:
    """Store the puzzle, and send the user to it."""
    id = store_text(reading.kind.name, reading.puzzle.text, is_ours=is_ours)
    kind = reading.kind
    suffix = (is_on("hide") and kind.check_suffix) or (kind.play_suffix if to_play else "")
    link = url_for(f"{kind.name}.page", id=id) + suffix
    return redirect_with_notes(with_query(link, **query), reading.notes)
