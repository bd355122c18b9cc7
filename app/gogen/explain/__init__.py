"""A walk-through of a Gogen: about one step a letter, and a trial where logic runs out.

`logic` finds each deduction with its reasons, and `wording` tells it as inferences of up to about 40 words.
"""

from dataclasses import dataclass, replace

from app.gogen.explain.logic import LEVEL_OF_TECHNIQUE, Deduction, Narrowing, Position, Technique
from app.gogen.explain.wording import Inference, tell_deduction, tell_narrowings, the_marked, withheld
from app.gogen.puzzle import BLANK, Gogen, cell_name, cells_in, put
from app.gogen.solve import Verdict

__all__ = ["Inference", "Step", "agrees", "level", "next_steps", "walk_through", "withheld"]

LONGEST_TRIAL = 10
MOST_CELLS_TRIED = 3
LETTERS_COMPARED = 3
DEAD_END = "Dead end"


@dataclass(frozen=True)
class Step:
    """One page of a walk-through. A screen shows its `inferences`, and a printed sheet its `sentences`."""

    title: str
    technique: Technique
    board: str  # after the step
    letter: str | None
    cell: int | None
    inferences: tuple[Inference, ...]
    chosen: bool = False  # the step picks among solutions, and nothing proves it

    @property
    def sentences(self) -> list[str]:
        return [inference.sentence for inference in self.inferences]

    @property
    def supposed(self) -> str:
        """The letters on the board that belong to a trial."""
        return self.inferences[-1].supposed

    @property
    def question(self) -> str:
        """The heading that stands in for the title until the last inference is shown."""
        if self.inferences[-1].asked is not None:
            return f"What goes in {cell_name(self.inferences[-1].asked)}?"
        return f"Narrowing down {self.letter}"


def walk_through(puzzle: Gogen, verdict: Verdict, solution: str) -> list[Step]:
    steps: list[Step] = []
    board = puzzle.givens
    while BLANK in board:
        steps += next_steps(puzzle, board, verdict, solution)
        board = steps[-1].board
    return steps


def level(steps: list[Step]) -> str:
    hardest = max((step.technique for step in steps if not step.chosen), default=Technique.TOUCH)
    return LEVEL_OF_TECHNIQUE[hardest]


def agrees(board: str, solution: str) -> bool:
    return all(letter in (BLANK, right) for letter, right in zip(board, solution, strict=True))


def next_steps(puzzle: Gogen, board: str, verdict: Verdict, solution: str) -> list[Step]:
    """Return the steps up to the next letter that is placed for good. The board must fit the solution."""
    position = Position(puzzle, board)
    deduction, done = position.deduce()
    if deduction:
        return [_deduced(position, deduction)]
    options = position.after(done)
    tightest = sorted(
        position.left, key=lambda letter: (options[letter].bit_count(), -len(puzzle.partners[letter]))
    )
    rivals = [other for other in verdict.solutions if agrees(board, other)]
    settled = [letter for letter in tightest if len({other.index(letter) for other in rivals}) == 1]
    if not verdict.exact or tightest[0] not in settled:
        return [_choice(_stalled(position, done, tightest[0]), solution, verdict.exact)]
    trials = [
        _trial(position, _stalled(position, done, letter), solution) for letter in settled[:LETTERS_COMPARED]
    ]
    return min(trials, key=_tedium)


def _step(inferences: list[Inference], title: str = "", technique: Technique = Technique.TRIAL) -> Step:
    last = inferences[-1]
    board, cell = last.board, last.asked
    if last.places:
        cell = next(cells_in(last.marked))
        board = put(board, cell, last.letters)
        title = title or f"{last.letters} goes in {cell_name(cell)}"
    return Step(title, technique, board, last.letters or None, cell, tuple(inferences))


def _deduced(position: Position, deduction: Deduction) -> Step:
    title = DEAD_END if deduction.is_dead_end else ""
    return _step(tell_deduction(position, deduction), title, deduction.technique)


def _stalled(position: Position, done: list[Narrowing], letter: str) -> list[Inference]:
    """Tell how far logic narrows the letter. The last inference marks the cells that are left to it."""
    inferences = tell_narrowings(position, position.needed_for(letter, done))
    cells = inferences[-1].marked if inferences else position.free
    text = f"Logic alone places no letter now. {letter} has {the_marked(cells)}."
    return [*inferences, Inference(text, position.board, letter, cells)]


def _choice(stalled: list[Inference], solution: str, exact: bool) -> Step:
    letter = stalled[-1].letters
    if exact:
        why = f"{letter} has more than one cell that leads to a solution"
    else:
        why = f"Another cell may do for {letter} too"
    text = f"{why}. Putting it in the marked cell is a choice, and not a proof."
    placing = replace(stalled[-1], text=text, marked=1 << solution.index(letter), places=True)
    return replace(_step([*stalled, placing]), chosen=True)


def _trial(position: Position, stalled: list[Inference], solution: str) -> list[Step]:
    """Rule out each wrong cell of the stalled letter, and then place it."""
    letter = stalled[-1].letters
    right = 1 << solution.index(letter)
    wrong = stalled[-1].marked & ~right
    placing = replace(stalled[-1], marked=right, crossed=wrong, places=True)
    if wrong.bit_count() > MOST_CELLS_TRIED:
        text = f"The solver tried {letter} in each of its cells. Only the marked cell leads to a solution."
        return [_step([*stalled, replace(placing, text=text)])]
    text = f"{letter} fails wherever else it could go. That leaves only the marked cell."
    tries = [_in_trial(step, position) for cell in cells_in(wrong) for step in _try(position, letter, cell)]
    return [_step(stalled, "Logic runs out"), *tries, _step([replace(placing, text=text)])]


def _try(position: Position, letter: str, cell: int) -> list[Step]:
    """Follow a wrong placement to its dead end."""

    def suppose(sequel: str) -> Step:
        text = f"Suppose that {letter} is in the marked cell. {sequel}"
        inference = Inference(text, position.board, letter, 1 << cell, places=True)
        return _step([inference], f"Try {letter} in {cell_name(cell)}")

    steps = [suppose("See what follows.")]
    for _ in range(LONGEST_TRIAL):
        onward = Position(position.puzzle, steps[-1].board)
        deduction, _done = onward.deduce()
        if not deduction:
            break
        steps.append(_deduced(onward, deduction))
        if deduction.is_dead_end:
            return steps
    return [suppose("No short chain of logic follows. The solver tried every way to go on, and each fails.")]


def _in_trial(step: Step, start: Position) -> Step:
    supposed = "".join(letter for letter in start.left if letter in step.board)
    inferences = tuple(replace(inference, supposed=supposed) for inference in step.inferences)
    return replace(step, inferences=inferences)


def _tedium(trial: list[Step]) -> tuple[bool, int]:
    """A trial that can be followed to its dead end beats one that rests on the solver's word."""
    is_followed = len(trial) > 1 and trial[-2].title == DEAD_END
    return not is_followed, len(trial)
