"""The store's mark on a puzzle that was set here, so that its names and unused letters are not doubted."""

from app.gogen.puzzle import Gogen
from app.kinds import GOGEN
from app.store import id_of
from app.web.services import services

MARK = "set"


def store_as_set(puzzle: Gogen, *, is_ours: bool = False) -> str:
    """Returns its id. Our own puzzles are few, so a full store takes them too."""
    store = services().store
    id = store.save(GOGEN.name, puzzle.text, even_if_full=is_ours)
    store.save(MARK, id, even_if_full=True)
    return id


def is_as_set(id: str) -> bool:
    return services().store.load(MARK, id_of(id)) is not None
