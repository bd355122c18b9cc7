"""Help for someone part of the way through a Gogen: what is wrong, and what to do next.

A browser must give the same hints offline, where it has no solver. So hints are written ahead, in a *book*
for each solution. Each hint names the cells that must be filled, and those that should be blank, for its
reasons to hold. The server and the browser both look the player's board up in the book. Only a puzzle with
many solutions has boards that no book covers. For those the server reasons afresh, and the browser names a
letter's cell without the reasons.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from app.gogen.explain import Inference, agrees, next_steps, withheld
from app.gogen.explain.logic import Deduction, Narrowing, Position, Technique
from app.gogen.explain.wording import tell_deduction
from app.gogen.puzzle import (
    ALL_CELLS,
    BLANK,
    CELLS,
    NEIGHBOURS,
    Gogen,
    bonds_of,
    cell_name,
    cells_in,
    put,
    touch,
)
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, Verdict, first_solutions
from app.text import counted, listed

PRESSES = 3
CHECK_WORK = WORK_PER_SECOND // 4
# The leftmost, rightmost, top and bottom partners of a letter rule out every cell that the others do.
MOST_ANCHORS = 4
# A hard puzzle can be stuck in thousands of ways, so its books stop growing at these limits.
MOST_BOOKS, MOST_INFERENCES, MOST_BOARDS = 10, 600, 2000


@dataclass(frozen=True)
class Advice:
    title: str
    sentence: str = ""
    wrong: tuple[int, ...] = ()
    letter: str | None = None
    cell: int | None = None  # set once the hint says where the letter goes
    next_press: int = 1
    inferences: tuple[Inference, ...] = ()  # shown one at a time


class Hint(NamedTuple):
    letter: str
    cell: int
    needs: int  # a mask of the cells that must be filled
    draws_on: int  # a mask of the cells that its reasons take to be blank
    inferences: tuple[Inference, ...]


NOT_SOLVABLE = Advice("No hints for this puzzle", "No solution was found. It may have a slip in copying.")
TOO_HARD = Advice(
    "Too hard to tell", "The search reached its work limit before it could judge these letters."
)
FULL = Advice("Nothing is left to place")
OVERLOOKS = "This leaves out some letters that you have placed."


def word_state(board: str, word: str) -> str:
    """Return 'traced', 'broken' when two of the word's placed letters do not touch, or else 'open'."""
    placed = [(board.index(a), board.index(b)) for a, b in bonds_of(word) if a in board and b in board]
    if not all(touch(*cells) for cells in placed):
        return "broken"
    return "traced" if all(letter in board for letter in word) else "open"


def is_finished(puzzle: Gogen, board: str) -> bool:
    return BLANK not in board and all(word_state(board, word) == "traced" for word in puzzle.words)


def nearest_solution(puzzle: Gogen, verdict: Verdict, board: str) -> str | Advice:
    """Return the solution that keeps most of the board's letters, or the reason that there is none to give.

    Any solution counts, so a letter is wrong only if no solution has it along with those that are kept.
    """
    if not verdict.solutions:
        return NOT_SOLVABLE
    nearest = min(verdict.solutions, key=lambda solution: len(_wrong_cells(board, solution)))
    if verdict.exact or agrees(board, nearest):
        return nearest
    budget = Budget(CHECK_WORK)
    try:
        if whole := first_solutions(Gogen(board, puzzle.words), 1, budget):
            return whole[0]
        kept = "".join(letter if letter == nearest[cell] else BLANK for cell, letter in enumerate(board))
        for cell in _wrong_cells(board, nearest):
            if found := first_solutions(Gogen(put(kept, cell, board[cell]), puzzle.words), 1, budget):
                kept, nearest = put(kept, cell, board[cell]), found[0]
    except OutOfWorkError:
        return TOO_HARD
    return nearest


def _wrong_cells(board: str, solution: str) -> tuple[int, ...]:
    return tuple(cell for cell in CELLS if board[cell] not in (BLANK, solution[cell]))


def check(puzzle: Gogen, verdict: Verdict, board: str, solution: str, *, is_doubted: bool = False) -> Advice:
    if wrong := _wrong_cells(board, solution):
        return in_red(counted(len(wrong), "letter"), listed([board[cell] for cell in wrong]), wrong)
    if board == puzzle.givens:
        return Advice("Nothing to check yet")
    if is_doubted:
        return Advice("These letters fit what was typed", "If that has a slip, your paper's could differ.")
    if verdict.status == "unique":
        return Advice("Nothing is wrong so far")
    return Advice("These letters fit a solution", "It may not be the only one, so your paper's could differ.")


def in_red(count: str, letters: str, wrong: tuple[int, ...] = ()) -> Advice:
    return Advice(f"{count} in the wrong place", f"{letters}, in red.", wrong)


def take_out(letter: str, place: str, wrong: tuple[int, ...] = ()) -> Advice:
    return Advice(f"{letter} is in the wrong place", f"Take it out of {place} first.", wrong)


def hint(puzzle: Gogen, verdict: Verdict, board: str, solution: str, book: list[Hint], press: int) -> Advice:
    """Point out a wrong letter if there is one, and otherwise give the book's hint for this board."""
    if wrong := _wrong_cells(board, solution):
        return take_out(board[wrong[0]], cell_name(wrong[0]), wrong[:1])
    if BLANK not in board:
        return FULL
    filled = _filled(board)
    found = _look_up(book, filled)
    if not found or (found.draws_on & filled and not verdict.exact):
        found = _reasoned_hint(puzzle, verdict, solution, filled)
    advice = told(found, press)
    return replace(advice, sentence=OVERLOOKS) if found.draws_on & filled and advice.inferences else advice


def told(found: Hint, press: int) -> Advice:
    """Say which letter to look at on the first press, why on the second, and where it goes on the third."""
    letter, (*leading, last) = found.letter, found.inferences
    if press == 1:
        return Advice(f"Look at {letter}", letter=letter, next_press=2)
    if press == 2:
        return Advice(f"Why {letter}?", letter=letter, next_press=3, inferences=(*leading, withheld(last)))
    title = f"{letter} goes in {cell_name(found.cell)}"
    return Advice(title, letter=letter, cell=found.cell, inferences=(last,))


def _look_up(book: list[Hint], filled: int) -> Hint | None:
    """Return the first hint that fits these filled cells. kept-help.js makes the same choice.

    If the book was cut short, none may fit exactly. Then the one that overlooks the fewest letters wins.
    """
    usable = (hint for hint in book if not hint.needs & ~filled and not filled >> hint.cell & 1)
    return min(usable, key=lambda hint: (hint.draws_on & filled).bit_count(), default=None)


def hint_books(puzzle: Gogen, verdict: Verdict) -> dict[str, list[Hint]]:
    """Return a book for each of the first few solutions."""
    solutions = verdict.solutions[: MOST_BOOKS if verdict.exact else 1]
    return {
        solution: _book(puzzle, verdict, solution, MOST_INFERENCES // len(solutions))
        for solution in solutions
    }


def _book(puzzle: Gogen, verdict: Verdict, solution: str, most_inferences: int) -> list[Hint]:
    """Return hints for the boards that agree with this solution, with the simplest first.

    The direct hints cover every board on which a letter's placed partners leave it one cell. The other boards
    are *stuck*, and are visited in the order of how far a player must stray from the hints to reach them.
    """
    direct = sorted(
        (hint for cell in CELLS for hint in _direct_hints(puzzle, solution, cell)),
        key=lambda hint: (len(hint.inferences[0].anchors), hint.letter),
    )
    reasoned: list[Hint] = []

    def hint_when_stuck(filled: int) -> Hint:
        found = _look_up(reasoned, filled)
        if not found or found.draws_on & filled:
            found = _reasoned_hint(puzzle, verdict, solution, filled)
            reasoned.append(found)
        return found

    # The boards of a player who only follows hints are always covered, so every board has some hint.
    waiting: deque[int] = deque()
    filled = _until_stuck(direct, _filled(puzzle.givens))
    while filled != ALL_CELLS:
        waiting.append(filled)
        filled = _until_stuck(direct, filled | 1 << hint_when_stuck(filled).cell)

    seen = {ALL_CELLS, *waiting}
    while waiting and sum(len(hint.inferences) for hint in reasoned) < most_inferences:
        filled = waiting.popleft()
        for cell in cells_in(hint_when_stuck(filled).draws_on):
            onward = _until_stuck(direct, filled | 1 << cell)
            if onward not in seen and len(seen) < MOST_BOARDS:
                seen.add(onward)
                waiting.append(onward)
    return direct + reasoned


def _filled(board: str) -> int:
    return sum(1 << cell for cell in CELLS if board[cell] != BLANK)


def _until_stuck(direct: list[Hint], filled: int) -> int:
    """Return the cells that are filled once every direct hint has been followed."""
    before = None
    while filled != before:
        before = filled
        for hint in direct:
            if not hint.needs & ~filled:
                filled |= 1 << hint.cell
    return filled


def _direct_hints(puzzle: Gogen, solution: str, cell: int) -> Iterator[Hint]:
    """Yield a hint for each least set of filled cells that leaves this cell's letter nowhere else to go."""
    if puzzle.givens[cell] != BLANK:
        return
    letter, given = solution[cell], _filled(puzzle.givens)
    anchors_by_needs: dict[int, tuple[str, ...]] = {}
    for count in range(MOST_ANCHORS + 1):
        for anchors in combinations(puzzle.partners[letter], count):
            placed, within_reach = 0, ALL_CELLS
            for anchor in anchors:
                placed |= 1 << solution.index(anchor)
                within_reach &= NEIGHBOURS[solution.index(anchor)]
            anchors_by_needs.setdefault((placed | within_reach) & ~given & ~(1 << cell), anchors)
    position = Position(puzzle, put(solution, cell, BLANK))
    for needs, anchors in anchors_by_needs.items():
        if not any(other != needs and not other & ~needs for other in anchors_by_needs):
            touches = tuple(Narrowing(Technique.TOUCH, letter, anchor) for anchor in anchors)
            inferences = tell_deduction(position, Deduction(Technique.TOUCH, letter, cell, False, touches))
            yield Hint(letter, cell, needs, 1 << cell, tuple(inferences))


def _reasoned_hint(puzzle: Gogen, verdict: Verdict, solution: str, filled: int) -> Hint:
    board = "".join(letter if filled >> cell & 1 else BLANK for cell, letter in enumerate(solution))
    steps = next_steps(puzzle, board, verdict, solution)
    inferences = tuple(inference for step in steps for inference in step.inferences)
    # A trial says that logic has run out, which one more letter anywhere could make untrue.
    draws_on = ALL_CELLS if steps[-1].technique is Technique.TRIAL else 0
    for inference in inferences:
        named = inference.letters + (inference.aside[1] if inference.aside else "")
        cells = [*map(solution.index, named), *(cell for bond in inference.bonds for cell in bond)]
        for mask in (inference.marked, inference.crossed, *inference.pencilled.values()):
            draws_on |= mask
        for cell in cells:
            draws_on |= 1 << cell
    letter = inferences[-1].letters
    return Hint(letter, solution.index(letter), filled, draws_on & ~filled, inferences)
