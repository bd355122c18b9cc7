"""Why a Gogen has no solution, and which slips in copying would explain what was typed.

A *conflict* is a set of words that cannot all be traced. A *fix* undoes one slip, and is offered if it leaves
exactly one solution. Its *cost* says how unlikely the slip is: roughly, minus the logarithm of its chance.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from itertools import combinations

from app.gogen.dictionary import is_word, rarity
from app.gogen.puzzle import BLANK, CELLS, LETTERS, NEIGHBOURS, Gogen, cell_name, cells_in, put, usual_part
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, Verdict, first_solutions

LONGEST_WORD_RESPELLED = 15
SHORTEST_PART = 3  # of two words that have run together
MOST_QUESTIONS = 6
MOST_WORDS_DOUBTED = 4
CONFLICT_WORK = WORK_PER_SECOND // 4
FIX_WORK = WORK_PER_SECOND // 2
ONE_SEARCH_WORK = DOUBT_WORK = WORK_PER_SECOND // 10

# The keys say whether the dictionary has the word as it was typed, and as it is mended.
RESPELLING_COST = {(False, True): 0, (True, True): 4, (False, False): 5, (True, False): 9}
DROP_COST = {False: 4.5, True: 7}
GIVEN_COST = 2.5
ODD_MOVE_COST = 6  # of moving a given to a cell where newspapers have none
UNUSED_LETTER_COST = 1.5
REPEAT_COST = 3  # of a fix that leads to the same solution as a likelier one


class Correction(Enum):
    """What a fix does, with the words for it."""

    DROP_WORD = "word dropped"
    REMOVE_LETTER = "a letter removed"
    ADD_LETTER = "a letter added"
    REPLACE_LETTER = "one letter changed"
    SWAP_LETTERS = "two letters swapped"
    SPLIT_WORD = "a space added"
    REPLACE_GIVEN = "the given in {cell}"
    SWAP_GIVENS = "two givens swapped"
    MOVE_GIVEN = "the given moved to {cell}"
    DROP_PENCILLED = "pencilled in, and not given"


@dataclass(frozen=True)
class Fix:
    before: str
    after: str
    change: Correction
    puzzle: Gogen  # with the fix made
    slip_cost: float
    cell: int | None = None  # set when a given changes

    @property
    def cost(self) -> float:
        return self.slip_cost + UNUSED_LETTER_COST * len(self.puzzle.unused)

    @property
    def how(self) -> str:
        return self.change.value.format(cell="" if self.cell is None else cell_name(self.cell))

    @property
    def is_exchange(self) -> bool:
        """Whether `before` and `after` change places, rather than one becoming the other."""
        return self.change is Correction.SWAP_GIVENS

    @property
    def spells_nonsense(self) -> bool:
        return self.cell is None and not all(map(is_word, self.after.split()))


@dataclass(frozen=True)
class Diagnosis:
    conflict: tuple[str, ...]
    smallest: bool  # no fewer words conflict
    fixes: tuple[Fix, ...]
    thorough: bool  # the work limit cut no search for a fix short


def diagnose(puzzle: Gogen) -> Diagnosis:
    """Find a conflict and the likeliest fixes, for a puzzle that has no solution."""
    conflict, smallest, suspects = find_conflict(puzzle)
    fixes = []
    # No puzzle with many suspects is one slip away from being right, and listing their fixes is slow.
    for word in suspects[: len(CELLS)]:
        if (fewer := puzzle.with_word_replaced(word)).words:
            fixes.append(Fix(word, "", Correction.DROP_WORD, fewer, DROP_COST[is_word(word)]))
        fixes += _respellings(puzzle, word)
    judge = _Judge(FIX_WORK)
    found = judge.sound_fixes([*fixes, *_fixes_of_givens(puzzle)])
    if has_real_words(puzzle):
        found = {fix: solution for fix, solution in found.items() if not fix.spells_nonsense} or found
    return Diagnosis(tuple(conflict), smallest, _rank(found), judge.thorough and judge.budget.left >= 0)


def doubts(puzzle: Gogen, verdict: Verdict) -> tuple[Fix, ...]:
    """Find fixes for slips that leave a solution: an odd word among real ones, or a given out of place."""
    if not has_real_words(puzzle):
        return ()
    odd = [word for word in puzzle.words if not is_word(word)][:MOST_WORDS_DOUBTED]
    respellings = [fix for word in odd for fix in _respellings(puzzle, word, only_words=True)]
    moves = [fix for fix in _moves(puzzle) if not fix.slip_cost]
    found = _Judge(DOUBT_WORK).sound_fixes(respellings + moves)

    def is_worth_saying(fix: Fix) -> bool:
        # Givens may stand anywhere, and a word that alone has some letter is likelier rare than wrong.
        # So such a fix is offered only if it changes the answer.
        is_plain_typo = fix.cell is None and len(fix.puzzle.unused) <= len(puzzle.unused)
        return is_plain_typo or (found[fix],) != verdict.solutions

    return _rank({fix: solution for fix, solution in found.items() if is_worth_saying(fix)})


def has_real_words(puzzle: Gogen) -> bool:
    """Say whether most of the clues are in the dictionary."""
    return sum(map(is_word, puzzle.words)) > len(puzzle.words) / 2


def questions(fixes: Sequence[Fix]) -> list[list[Fix]]:
    """Group fixes into questions. Each fix is one, except that all the letters for one given share one."""
    asked: dict[object, list[Fix]] = {}
    for fix in fixes:
        asked.setdefault(fix.cell if fix.change is Correction.REPLACE_GIVEN else fix, []).append(fix)
    return list(asked.values())


def _rank(found: dict[Fix, str]) -> tuple[Fix, ...]:
    """Return the fixes of the likeliest questions. `found` maps fixes to solutions, the cheapest first."""
    costs, seen = {}, set()
    for fix, solution in found.items():
        costs[fix] = fix.cost + REPEAT_COST if solution in seen else fix.cost
        seen.add(solution)
    fixes = sorted(costs, key=lambda fix: costs[fix])
    kept = {fix for question in questions(fixes)[:MOST_QUESTIONS] for fix in question}
    return tuple(fix for fix in fixes if fix in kept)


class _Judge:
    """Finds solutions within a shared budget, of which no one search may use more than a part."""

    def __init__(self, work: int) -> None:
        self.budget, self.thorough = Budget(work), True

    def solutions(self, puzzle: Gogen, most: int) -> list[str] | None:
        """Return None if this search runs out of work, and raise OutOfWorkError if the whole budget does."""
        allowed = min(ONE_SEARCH_WORK, self.budget.left)
        own = Budget(allowed)
        try:
            return first_solutions(puzzle, most, own)
        except OutOfWorkError:
            self.thorough = False
            return None
        finally:
            # Working out the bonds is not part of the search, but takes time too.
            self.budget.spend(allowed - own.left + sum(map(len, puzzle.words)) // 2)

    def sound_fixes(self, fixes: Iterable[Fix]) -> dict[Fix, str]:
        """Map each fix that leaves one solution to its board. The work limit cuts off the least likely."""
        found = {}
        with suppress(OutOfWorkError):
            for fix in sorted(fixes, key=lambda fix: fix.cost):
                solutions = self.solutions(fix.puzzle, 2)
                if solutions and len(solutions) == 1:
                    found[fix] = solutions[0]
        return found


def find_conflict(puzzle: Gogen) -> tuple[list[str], bool, list[str]]:
    """Return a conflict, whether it is a smallest one, and the words whose mending alone could help."""
    judge = _Judge(CONFLICT_WORK)

    def clash(words: Iterable[str]) -> bool:
        return judge.solutions(Gogen(puzzle.givens, tuple(words)), 1) == []

    conflict = suspects = list(puzzle.words)
    try:
        # Dropping half of the words at a time, then a quarter, and so on, makes short work of a long list.
        size = len(conflict)
        while size := size // 2:
            for at in reversed(range(0, len(conflict), size)):
                if clash(fewer := conflict[:at] + conflict[at + size :]):
                    conflict = suspects = fewer
        # A word whose removal cures the puzzle is in every conflict.
        suspects = [word for word in conflict if not clash(set(puzzle.words) - {word})]
        others = [word for word in puzzle.words if word not in suspects]
        for size in range(len(conflict) - len(suspects)):
            for extra in combinations(others, size):
                if clash([*suspects, *extra]):
                    return sorted([*suspects, *extra]), judge.thorough, suspects
    except OutOfWorkError:
        return conflict, False, suspects
    return conflict, judge.thorough, suspects


def _respellings(puzzle: Gogen, word: str, *, only_words: bool = False) -> Iterator[Fix]:
    for mended, (change, extra_cost) in _one_slip_away(word).items():
        parts = mended.split()
        if not parts or mended == word:
            continue
        is_real = all(map(is_word, parts))
        # Any text can be cut, grown or shrunk in many ways, so those fixes need the dictionary behind them.
        is_half_real = change is Correction.SPLIT_WORD and any(map(is_word, parts))
        may_be_nonsense = is_half_real or change in (Correction.SWAP_LETTERS, Correction.REPLACE_LETTER)
        if is_real or (may_be_nonsense and not only_words):
            cost = RESPELLING_COST[is_word(word), is_real] + extra_cost
            if is_real:
                cost += max(map(rarity, parts))
            yield Fix(word, mended, change, puzzle.with_word_replaced(word, *parts), cost)


def _one_slip_away(word: str) -> dict[str, tuple[Correction, float]]:
    """Map each text that is one slip away to its correction, and to its cost above the likeliest slip's."""
    texts: dict[str, tuple[Correction, float]] = {}
    if len(word) <= LONGEST_WORD_RESPELLED:
        for at in range(len(word) + 1):
            texts |= {word[:at] + letter + word[at:]: (Correction.ADD_LETTER, 1.2) for letter in LETTERS}
        for at in range(len(word)):
            texts[word[:at] + word[at + 1 :]] = (Correction.REMOVE_LETTER, 1.2)
            texts |= {put(word, at, letter): (Correction.REPLACE_LETTER, 0.6) for letter in LETTERS}
        for at, other in combinations(range(len(word)), 2):
            texts[_swap(word, at, other)] = (Correction.SWAP_LETTERS, 0 if other - at == 1 else 0.8)
    if len(word) <= 2 * LONGEST_WORD_RESPELLED:
        for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            texts[f"{word[:at]} {word[at:]}"] = (Correction.SPLIT_WORD, 0)
    return texts


def _fixes_of_givens(puzzle: Gogen) -> Iterator[Fix]:
    givens = puzzle.givens
    cells = [cell for cell in CELLS if givens[cell] != BLANK]
    for cell in cells:
        for letter in LETTERS:
            if letter not in givens:
                mended = puzzle.with_given(cell, letter)
                yield Fix(givens[cell], letter, Correction.REPLACE_GIVEN, mended, GIVEN_COST, cell)
    for cell, other in combinations(cells, 2):
        mended = Gogen(_swap(givens, cell, other), puzzle.words)
        yield Fix(givens[cell], givens[other], Correction.SWAP_GIVENS, mended, GIVEN_COST + 0.7, cell)
    yield from _moves(puzzle)
    # Letters outside the usual cells may have been pencilled in by the player.
    mended = Gogen(usual_part(givens), puzzle.words)
    if pencilled := [givens[cell] for cell in cells if givens[cell] not in mended.givens]:
        cost = 0.5 if mended.has_usual_givens else ODD_MOVE_COST
        yield Fix(" ".join(pencilled), "", Correction.DROP_PENCILLED, mended, cost)


def _moves(puzzle: Gogen) -> Iterator[Fix]:
    """Yield each move of a given by one cell. A move is free if it leaves every given in a usual cell."""
    for cell, letter in enumerate(puzzle.givens):
        for to in cells_in(NEIGHBOURS[cell]):
            if letter != BLANK and puzzle.givens[to] == BLANK:
                givens = _swap(puzzle.givens, cell, to)
                cost = 0 if givens == usual_part(givens) else ODD_MOVE_COST
                yield Fix(letter, letter, Correction.MOVE_GIVEN, Gogen(givens, puzzle.words), cost, to)


def _swap(text: str, at: int, other: int) -> str:
    return put(put(text, at, text[other]), other, text[at])
