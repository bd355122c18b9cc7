"""Help for someone part of the way through a Gogen: what is wrong, and what to do next."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from app.gogen.explain import Inference, Step, agrees, next_steps, withheld
from app.gogen.puzzle import BLANK, CELLS, Gogen, bonds_of, cell_name, put, touch
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, Verdict, first_solutions
from app.text import counted, listed

PRESSES = 3
CHECK_WORK = WORK_PER_SECOND // 4


@dataclass(frozen=True)
class Advice:
    title: str
    sentences: list[str] = field(default_factory=list)
    wrong: tuple[int, ...] = ()
    letter: str | None = None
    cell: int | None = None  # set once the hint says where the letter goes
    more: bool = False  # another press says more
    inferences: tuple[Inference, ...] = ()  # to be shown one at a time, in place of the sentences


NOT_SOLVABLE = Advice("No hints for this puzzle", ["No solution was found. It may have a slip in copying."])
TOO_HARD = Advice(
    "Too hard to tell", ["The search reached its work limit before it could judge these letters."]
)


def word_state(board: str, word: str) -> str:
    """'traced', 'broken' when two of its placed letters do not touch, or else 'open'."""
    placed = [(board.index(a), board.index(b)) for a, b in bonds_of(word) if a in board and b in board]
    if not all(touch(*cells) for cells in placed):
        return "broken"
    return "traced" if all(letter in board for letter in word) else "open"


def is_finished(puzzle: Gogen, board: str) -> bool:
    return BLANK not in board and all(word_state(board, word) == "traced" for word in puzzle.words)


def check(puzzle: Gogen, verdict: Verdict, board: str, *, is_doubted: bool = False) -> Advice:
    if not verdict.solutions:
        return NOT_SOLVABLE
    try:
        wrong = _wrong_cells(board, _nearest_solution(puzzle, verdict, board))
    except OutOfWorkError:
        return TOO_HARD
    if wrong:
        letters = listed([board[cell] for cell in wrong])
        return Advice(f"{counted(len(wrong), 'letter')} in the wrong place", [f"{letters}, in red."], wrong)
    if board == puzzle.givens:
        return Advice("Nothing to check yet")
    if is_doubted:
        return Advice("These letters fit what was typed", ["If that has a slip, your paper's could differ."])
    if verdict.status == "unique":
        return Advice("Nothing is wrong so far")
    return Advice(
        "These letters fit a solution", ["It may not be the only one, so your paper's could differ."]
    )


def hint(puzzle: Gogen, verdict: Verdict, board: str, press: int) -> Advice:
    """Which letter to look at, then why, then where it goes."""
    if not verdict.solutions:
        return NOT_SOLVABLE
    try:
        solution = _nearest_solution(puzzle, verdict, board)
    except OutOfWorkError:
        return TOO_HARD
    if wrong := _wrong_cells(board, solution):
        cell = wrong[0]
        return Advice(
            f"{board[cell]} is in the wrong place", [f"Take it out of {cell_name(cell)} first."], (cell,)
        )
    if BLANK not in board:
        return Advice("Nothing is left to place")
    return hint_from(next_steps(puzzle, board, verdict, solution), press)


def hint_from(steps: list[Step], press: int) -> Advice:
    """The hint for steps that end by placing a letter. Offline hints come from here too, and not `hint`."""
    last = steps[-1]
    if press == 1:
        return Advice(f"Look at {last.letter}", letter=last.letter, more=True)
    *leading, final = (inference for step in steps for inference in step.inferences)
    title, reasons = (
        (f"Why {last.letter}?", (*leading, withheld(final))) if press == 2 else (last.title, (final,))
    )
    return Advice(
        title,
        [each.text if press == 2 else each.sentence for each in reasons],
        letter=last.letter,
        cell=None if press == 2 else last.cell,
        more=press == 2,
        inferences=reasons,
    )


def by_letter(walk: list[Step]) -> Iterator[list[Step]]:
    """A walk-through, cut after each step that places a letter for good."""
    steps: list[Step] = []
    for step in walk:
        steps.append(step)
        if step.inferences[-1].places and not step.supposed:
            yield steps
            steps = []


def _wrong_cells(board: str, solution: str) -> tuple[int, ...]:
    return tuple(cell for cell in CELLS if board[cell] not in (BLANK, solution[cell]))


def _nearest_solution(puzzle: Gogen, verdict: Verdict, board: str) -> str:
    """Any solution counts, so a letter is wrong only if no solution has it along with those that are kept."""
    nearest = min(verdict.solutions, key=lambda solution: len(_wrong_cells(board, solution)))
    if verdict.exact or agrees(board, nearest):
        return nearest
    budget = Budget(CHECK_WORK)
    if whole := first_solutions(Gogen(board, puzzle.words), 1, budget):
        return whole[0]
    kept = "".join(letter if letter == nearest[cell] else BLANK for cell, letter in enumerate(board))
    for cell in _wrong_cells(board, nearest):
        if found := first_solutions(Gogen(put(kept, cell, board[cell]), puzzle.words), 1, budget):
            kept, nearest = put(kept, cell, board[cell]), found[0]
    return nearest
