"""The store's mark on a puzzle that was set here, so that its names and unused letters are not doubted."""

from app.gogen.puzzle import Gogen
from app.kinds import GOGEN
from app.store import MARK, id_of
from app.web.links import store_text
from app.web.services import services


def store_as_set(puzzle: Gogen, *, is_ours: bool = False) -> str:
    """Returns its id."""
    id = store_text(GOGEN.name, puzzle.text, is_ours=is_ours)
    store_text(MARK, id, is_ours=True)
    return id


def is_as_set(id: str) -> bool:
    return services().store.has(MARK, id_of(id))
