"""A walk-through: about one step a letter, and a trial where logic runs out."""

from dataclasses import dataclass, replace

from app.gogen.explain.inference import Inference, the_marked
from app.gogen.explain.logic import Deduction, Narrowing, Position, Technique
from app.gogen.explain.wording import narrate, tell
from app.gogen.puzzle import BLANK, Gogen, cell_name, cells_in, put
from app.gogen.solve import Verdict

LONGEST_TRIAL = 10
MOST_CELLS_TRIED = 3
LETTERS_COMPARED = 3


@dataclass(frozen=True)
class Step:
    """One page of a walk-through. A screen shows its `inferences`, and a printed sheet its `sentences`."""

    title: str
    technique: Technique
    board: str  # after the step
    letter: str | None
    cell: int | None
    supposed: str = ""  # letters on the board that belong to a trial
    chosen: bool = False  # nothing proves it: it picks among solutions
    dead_end: bool = False  # a letter has no cell left, or a cell no letter
    inferences: tuple[Inference, ...] = ()

    @property
    def sentences(self) -> list[str]:
        return [inference.sentence for inference in self.inferences]

    @property
    def question(self) -> str:
        """Its title until its last inference."""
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


def next_steps(puzzle: Gogen, board: str, verdict: Verdict, solution: str) -> list[Step]:
    """The steps up to the next letter that is placed for good. The board must agree with the solution."""
    position = Position(puzzle, board)
    deduction, done = position.deduce()
    if deduction:
        return [_deduced(position, deduction)]
    open = position.after(done)
    tightest = sorted(
        position.left, key=lambda letter: (open[letter].bit_count(), -len(puzzle.partners[letter]))
    )
    rivals = [other for other in verdict.solutions if agrees(board, other)]
    if not verdict.exact or len({other.index(tightest[0]) for other in rivals}) > 1:
        return [_choice(position, done, tightest[0], solution, verdict.exact)]
    settled = [letter for letter in tightest if len({other.index(letter) for other in rivals}) == 1]
    return min(
        (_trial(position, done, letter, solution) for letter in settled[:LETTERS_COMPARED]), key=_tedium
    )


def agrees(board: str, solution: str) -> bool:
    return all(letter in (BLANK, right) for letter, right in zip(board, solution, strict=True))


def _step(inferences: list[Inference], technique: Technique, title: str = "") -> Step:
    last = inferences[-1]
    cell = next(cells_in(last.marked)) if last.places else last.asked
    return Step(
        title or f"{last.letters} goes in {cell_name(cell or 0)}",
        technique,
        put(last.board, cell or 0, last.letters) if last.places else last.board,
        last.letters or None,
        cell,
        inferences=tuple(inferences),
    )


def _deduced(position: Position, deduction: Deduction) -> Step:
    is_dead_end = None in deduction.placement
    step = _step(tell(position, deduction), deduction.technique, "Dead end" if is_dead_end else "")
    return replace(step, dead_end=is_dead_end)


def _stalled(position: Position, done: list[Narrowing], letter: str) -> list[Inference]:
    """How far logic narrows the letter."""
    narrowing = narrate(position, position.needed_for(letter, done))
    cells = narrowing[-1].marked if narrowing else position.free
    text = f"Logic alone places no letter now. {letter} has {the_marked(cells)}."
    return [*narrowing, Inference(text, position.board, letter, cells)]


def _settled(stalled: Inference, cell: int, text: str) -> Inference:
    return replace(stalled, text=text, marked=1 << cell, crossed=stalled.marked & ~(1 << cell), places=True)


def _choice(position: Position, done: list[Narrowing], letter: str, solution: str, exact: bool) -> Step:
    stalled = _stalled(position, done, letter)
    why = (
        f"{letter} has more than one cell that leads to a solution"
        if exact
        else f"Another cell may do for {letter} too"
    )
    text = f"{why}. Putting it in the marked cell is a choice, and not a proof."
    last = replace(_settled(stalled[-1], solution.index(letter), text), crossed=0)
    return replace(_step([*stalled, last], Technique.TRIAL), chosen=True)


def _trial(position: Position, done: list[Narrowing], letter: str, solution: str) -> list[Step]:
    stalled, right = _stalled(position, done, letter), solution.index(letter)
    wrong = stalled[-1].marked & ~(1 << right)
    if wrong.bit_count() > MOST_CELLS_TRIED:
        text = f"The solver tried {letter} in each of its cells. Only the marked cell leads to a solution."
        return [_step([*stalled, _settled(stalled[-1], right, text)], Technique.TRIAL)]
    text = f"{letter} fails wherever else it could go. That leaves only the marked cell."
    return [
        _step(stalled, Technique.TRIAL, "Logic runs out"),
        *(step for cell in cells_in(wrong) for step in _suppose(position, letter, cell)),
        _step([_settled(stalled[-1], right, text)], Technique.TRIAL),
    ]


def _suppose(position: Position, letter: str, cell: int) -> list[Step]:
    """Follow a wrong placement to its dead end."""
    title, text = f"Try {letter} in {cell_name(cell)}", f"Suppose that {letter} is in the marked cell."
    opening = Inference(f"{text} See what follows.", position.board, letter, 1 << cell, places=True)
    steps = [_step([opening], Technique.TRIAL, title)]
    while len(steps) <= LONGEST_TRIAL:
        onward = Position(position.puzzle, steps[-1].board)
        if not (deduction := onward.deduce()[0]):
            break
        steps.append(_deduced(onward, deduction))
        if steps[-1].dead_end:
            return [_in_trial(step, position) for step in steps]
    too_deep = f"{text} No short chain of logic follows. The solver tried every way to go on, and each fails."
    return [_in_trial(_step([replace(opening, text=too_deep)], Technique.TRIAL, title), position)]


def _in_trial(step: Step, position: Position) -> Step:
    supposed = "".join(letter for letter in position.left if letter in step.board)
    inferences = tuple(replace(each, supposed=supposed) for each in step.inferences)
    return replace(step, supposed=supposed, inferences=inferences)


def _tedium(trial: list[Step]) -> tuple[bool, int]:
    """A trial that can be followed to its dead end beats one that rests on the solver's word."""
    followed = len(trial) > 1 and trial[-2].dead_end
    return not followed, len(trial)
