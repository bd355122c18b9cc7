"""A walk-through: about one step a letter, and a trial where logic runs out."""

from dataclasses import dataclass, field, replace

from app.gogen.explain.logic import Deduction, Narrowing, Position, Technique, leaned_on
from app.gogen.explain.sentences import cells_named, explain, narrate, nudge, words_cited
from app.gogen.puzzle import BLANK, Gogen, cell_name, cells_in, put
from app.gogen.solve import Verdict

LONGEST_TRIAL = 10
MOST_CELLS_TRIED = 3
LETTERS_COMPARED = 3


@dataclass(frozen=True)
class Step:
    title: str
    sentences: list[str]
    technique: Technique
    board: str  # after the step
    letter: str | None
    cell: int | None
    open: dict[str, int] = field(default_factory=dict)  # the cells left to each unplaced letter that it names
    anchors: str = ""  # the placed letters that it rests on
    supposed: str = ""  # letters on the board that belong to a trial
    nudge: list[str] = field(default_factory=list)  # the reason, short of naming the cell
    chosen: bool = False  # nothing proves it: it picks among solutions
    dead_end: bool = False  # a letter has no cell left, or a cell no letter
    cited: frozenset[str] = frozenset()  # the words that its sentences name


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


def _deduced(position: Position, deduction: Deduction) -> Step:
    letter, cell, _ = deduction.finding
    sentences = explain(position, deduction)
    if letter is None or cell is None:
        step = Step("Dead end", sentences, deduction.technique, position.board, letter, cell, dead_end=True)
    else:
        board = put(position.board, cell, letter)
        step = Step(
            f"{letter} goes in {cell_name(cell)}", sentences, deduction.technique, board, letter, cell
        )
    return _illustrated(replace(step, nudge=nudge(position, deduction)), position, deduction.narrowings)


def _illustrated(step: Step, position: Position, narrowings: tuple[Narrowing, ...]) -> Step:
    after = position.after(narrowings)
    grounds = leaned_on(narrowings)
    open = {each.letter: after[each.letter] for each in narrowings if each.letter in grounds}
    if step.letter:
        # Where the letter could be before this step: next to its placed partners.
        open[step.letter] = position.after(position.touching())[step.letter]
    anchors = "".join(sorted(grounds & set(position.board)))
    return replace(step, open=open, anchors=anchors, cited=words_cited(position, narrowings))


def _stalled(position: Position, done: list[Narrowing], letter: str) -> Step:
    narrowings = position.needed_for(letter, done)
    cells = position.after(done)[letter]
    sentences = narrate(position, narrowings) or [f"{letter} could be in {cells_named(cells)}."]
    sentences = ["No letter can be placed by logic alone.", *sentences]
    step = Step("Logic runs out", sentences, Technique.TRIAL, position.board, letter, None, nudge=sentences)
    step = _illustrated(step, position, narrowings)
    return replace(step, open=step.open | {letter: cells})


def _placed(stalled: Step, letter: str, cell: int, sentences: list[str]) -> Step:
    title, board = f"{letter} goes in {cell_name(cell)}", put(stalled.board, cell, letter)
    return replace(stalled, title=title, sentences=sentences, board=board, cell=cell)


def _choice(position: Position, done: list[Narrowing], letter: str, solution: str, exact: bool) -> Step:
    stalled, cell = _stalled(position, done, letter), solution.index(letter)
    why = "More than one of these leads to a solution" if exact else "This is a choice and not a proof"
    sentences = [*stalled.sentences, f"{why}: the solution shown has {letter} in {cell_name(cell)}."]
    return replace(_placed(stalled, letter, cell, sentences), chosen=True)


def _trial(position: Position, done: list[Narrowing], letter: str, solution: str) -> list[Step]:
    stalled, right = _stalled(position, done, letter), solution.index(letter)
    wrong = stalled.open[letter] & ~(1 << right)
    if wrong.bit_count() > MOST_CELLS_TRIED:
        searched = f"The solver tried each in full, and only {cell_name(right)} leads to a solution."
        return [_placed(stalled, letter, right, [*stalled.sentences, searched])]
    trials = [step for cell in cells_in(wrong) for step in _suppose(position, letter, cell)]
    outcome = f"{letter} failed in {cells_named(wrong, 'and')}. That leaves only {cell_name(right)}."
    return [stalled, *trials, replace(_placed(stalled, letter, right, [outcome]), cited=frozenset())]


def _suppose(position: Position, letter: str, cell: int) -> list[Step]:
    """Follow a wrong placement to its dead end."""
    board = put(position.board, cell, letter)
    opening = f"Suppose that {letter} is in {cell_name(cell)}, and see what follows."
    steps = [Step(f"Try {letter} in {cell_name(cell)}", [opening], Technique.TRIAL, board, letter, cell)]
    while len(steps) <= LONGEST_TRIAL:
        onward = Position(position.puzzle, steps[-1].board)
        if not (deduction := onward.deduce()[0]):
            break
        steps.append(_deduced(onward, deduction))
        if steps[-1].dead_end:
            return [_in_trial(step, position) for step in steps]
    too_deep = "No short chain of logic follows. The solver tried every way to go on, and each fails."
    return [_in_trial(replace(steps[0], sentences=[opening, too_deep]), position)]


def _in_trial(step: Step, position: Position) -> Step:
    return replace(step, supposed="".join(letter for letter in position.left if letter in step.board))


def _tedium(trial: list[Step]) -> tuple[bool, int]:
    """A trial that can be followed to its dead end beats one that rests on the solver's word."""
    followed = len(trial) > 1 and trial[-2].dead_end
    return not followed, len(trial)
