"""The edits that led to a grid: where Undo goes, and which grid is the original.

A grid's id comes from its text alone, so its past is in the link, as `edited`. That is a *trail* of ids: the
original first, and last the grid that Undo goes back to. To keep links short, the middle of a long trail is
stored, and its own id takes its place:

    A-B-C-D-E  and an edit to F  gives  A-x-F,  where x is the id of the text "B-C-D-E"
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from app.kinds import MIRRORS
from app.mirrors.grid import PART_ONE, Grid
from app.web.links import store_text
from app.web.mirrors.addresses import Addresses
from app.web.mirrors.view import LONGEST_TRAIL, Trail, View
from app.web.services import services

EDITS = "edits"  # the kind of a trail's middle, in the store
LONGEST_UNFOLDED = 5


def extended(trail: Trail, id: str) -> Trail:
    """After an edit to this grid. It stores nothing, so a trail that is full gives up its oldest edit."""
    return Trail((*trail[:1], *trail[1:][-(LONGEST_TRAIL - 2) :], id))


def folded(trail: Trail) -> Trail:
    if len(trail) <= LONGEST_UNFOLDED:
        return trail
    original, *middle, last = trail
    return Trail((original, store_text(EDITS, str(Trail(middle))), last))


def before_last(trail: Trail) -> Trail:
    """The trail of its last grid. If that leaves a stored middle at the end, the middle is unfolded."""
    earlier = trail[:-1]
    if len(earlier) == 2 and (middle := services().store.load(EDITS, earlier[1])):
        return Trail((earlier[0], *middle.split("-")))
    return Trail(earlier)


@dataclass(frozen=True)
class EditsPanel:
    """Either address is None if its grid has been removed from the store."""

    is_edited: bool  # edits may lead back to the original, and can then still be undone
    original: Addresses | None
    undo: Addresses | None

    @classmethod
    def of(cls, id: str, grid: Grid, view: View) -> Self:
        if not (trail := view.edited):
            return cls(False, None, None)
        # After one or two edits the same grid is asked about twice, and it may be large.
        shape_of = cache(_shape_of)
        original = _addresses(trail[0], shape_of(trail[0]), grid, replace(view, edited=Trail(), was=None))
        earlier = before_last(trail)
        # In What if, the grid that Undo shows has its own last edit marked.
        is_marked = view.tool == "edit" and earlier and shape_of(earlier[-1]) == grid.tiles.shape
        undone = replace(view, edited=earlier, was=earlier[-1] if is_marked else None)
        undo = _addresses(trail[-1], shape_of(trail[-1]), grid, undone)
        return cls(trail.begins_with_other_than(id), original, undo or original)


def _shape_of(id: str) -> tuple[int, ...] | None:
    text = services().store.load(MIRRORS.name, id)
    return MIRRORS.load(text).tiles.shape if text else None


def _addresses(id: str, shape: tuple[int, ...] | None, shown: Grid, view: View) -> Addresses | None:
    """The same view of another version. An edit of the text may have changed the size, and so the starts."""
    if not shape:
        return None
    if shape != shown.tiles.shape:
        view = replace(view, start=PART_ONE, against=None, map=None, counts=None, was=None)
    return Addresses(id, replace(view, step=None))
