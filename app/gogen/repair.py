"""Why a Gogen has no solution, and the slips in copying that would explain it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from itertools import combinations

from app.gogen.dictionary import is_word
from app.gogen.puzzle import BLANK, CELLS, LETTERS, Gogen, cell_name, put
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, first_solutions

MOST_FIXES = 6
CONFLICT_WORK = WORK_PER_SECOND // 4
FIX_WORK = WORK_PER_SECOND // 2
ONE_SEARCH_WORK = WORK_PER_SECOND // 10
LONGEST_WORD_RESPELLED = 15
REPEAT_PENALTY = 1.5  # so that many fixes of one sort do not crowd out the others

# How unlikely a slip is, by whether the word as typed, and as mended, is in the dictionary.
RESPELLING_COST = {(False, True): 0, (True, True): 3, (False, False): 5, (True, False): 9}
GIVEN_COST = 2.5
DROP_COST = {False: 4.5, True: 6}


class Change(Enum):
    """What a fix does, with the words for it."""

    DROP_WORD = "word dropped"
    REMOVE_LETTER = "a letter removed"
    ADD_LETTER = "a letter added"
    REPLACE_LETTER = "one letter changed"
    SWAP_LETTERS = "two letters swapped"
    REPLACE_GIVEN = "the given in {cell}"
    SWAP_GIVENS = "two givens swapped"


@dataclass(frozen=True)
class Fix:
    before: str
    after: str
    change: Change
    puzzle: Gogen
    cost: float
    cell: int | None = None  # set when a given changes

    @property
    def how(self) -> str:
        return self.change.value.format(cell="" if self.cell is None else cell_name(self.cell))

    @property
    def is_exchange(self) -> bool:
        """`before` and `after` change places; otherwise one becomes the other."""
        return self.change is Change.SWAP_GIVENS


@dataclass(frozen=True)
class Diagnosis:
    conflict: tuple[str, ...]  # words that cannot all hold
    smallest: bool  # no fewer words conflict
    fixes: tuple[Fix, ...]
    thorough: bool  # the work limit cut no search for a fix short


class _Judge:
    """Counts solutions within a shared budget. One hard question may not use it all."""

    def __init__(self, work: int) -> None:
        self.budget, self.thorough = Budget(work), True

    def count(self, puzzle: Gogen, most: int) -> int | None:
        own = Budget(min(ONE_SEARCH_WORK, self.budget.left))
        allowed = own.left
        try:
            return len(first_solutions(puzzle, most, own))
        except OutOfWorkError:
            self.thorough = False
            return None
        finally:
            # Working out the bonds is not part of the search, but takes time too.
            self.budget.spend(allowed - own.left + sum(map(len, puzzle.words)) // 2)


def diagnose(puzzle: Gogen) -> Diagnosis:
    """The puzzle must have no solution."""
    conflict, smallest, suspects = _conflict(puzzle)
    judge, found = _Judge(FIX_WORK), []
    with suppress(OutOfWorkError):
        for fix in _candidates(puzzle, suspects):
            if judge.count(fix.puzzle, 2) == 1:
                found.append(fix)
    return Diagnosis(
        tuple(conflict),
        smallest,
        _ranked(_sensible(puzzle, found)),
        judge.thorough and judge.budget.left >= 0,
    )


def _conflict(puzzle: Gogen) -> tuple[list[str], bool, list[str]]:
    """A conflict, whether it is a smallest one, and the words whose mending alone could help."""
    judge = _Judge(CONFLICT_WORK)

    def clash(words: Iterable[str]) -> bool:
        return judge.count(Gogen(puzzle.givens, tuple(words)), 1) == 0

    conflict = suspects = list(puzzle.words)
    try:
        # Dropping words in halves first makes short work of a long list.
        for size in [len(conflict) >> halvings for halvings in range(1, len(conflict).bit_length())]:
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


def _candidates(puzzle: Gogen, suspects: list[str]) -> Iterator[Fix]:
    """Likeliest first, so that the work limit cuts off the least likely."""
    # No puzzle with many suspects is a slip away from being right, and listing their fixes is slow.
    respellings = [fix for word in suspects[: len(CELLS)] for fix in _respelled(puzzle, word)]
    yield from sorted([*respellings, *_regiven(puzzle)], key=lambda fix: fix.cost)


def _respelled(puzzle: Gogen, word: str) -> Iterator[Fix]:
    others = [other for other in puzzle.words if other != word]
    if others:
        yield Fix(word, "", Change.DROP_WORD, Gogen.of(puzzle.givens, others), DROP_COST[is_word(word)])
    for mended, (change, extra) in _slips(word).items():
        real = is_word(mended)
        if mended != word and (real or change in (Change.SWAP_LETTERS, Change.REPLACE_LETTER)):
            cost = RESPELLING_COST[is_word(word), real] + extra
            yield Fix(word, mended, change, Gogen.of(puzzle.givens, [*others, mended]), cost)


def _slips(word: str) -> dict[str, tuple[Change, float]]:
    """The words one slip away, each with the change and how much less likely it is than the likeliest."""
    slips: dict[str, tuple[Change, float]] = {}
    for at in range(len(word) if len(word) <= LONGEST_WORD_RESPELLED else 0):
        slips[word[:at] + word[at + 1 :]] = (Change.REMOVE_LETTER, 1.2)
        for letter in LETTERS:
            slips[word[:at] + letter + word[at:]] = (Change.ADD_LETTER, 1.2)
            slips[put(word, at, letter)] = (Change.REPLACE_LETTER, 0.6)
        for other in range(at):
            slips[_swap(word, at, other)] = (Change.SWAP_LETTERS, 0 if at - other == 1 else 0.8)
    return slips


def _regiven(puzzle: Gogen) -> Iterator[Fix]:
    givens = puzzle.givens
    cells = [cell for cell in CELLS if givens[cell] != BLANK]
    for cell in cells:
        for letter in LETTERS:
            if letter not in givens:
                mended = Gogen(put(givens, cell, letter), puzzle.words)
                yield Fix(givens[cell], letter, Change.REPLACE_GIVEN, mended, GIVEN_COST, cell)
    for cell, other in combinations(cells, 2):
        mended = Gogen(_swap(givens, cell, other), puzzle.words)
        yield Fix(givens[cell], givens[other], Change.SWAP_GIVENS, mended, GIVEN_COST + 0.2, cell)


def _swap(text: str, at: int, other: int) -> str:
    return put(put(text, at, text[other]), other, text[at])


def _ranked(fixes: list[Fix]) -> tuple[Fix, ...]:
    seen: Counter[tuple[str, float]] = Counter()
    scored = []
    for fix in fixes:
        sort = (fix.before if fix.after else "", fix.cost)
        scored.append((fix.cost + REPEAT_PENALTY * seen[sort], fix))
        seen[sort] += 1
    scored.sort(key=lambda entry: entry[0])
    return tuple(fix for _, fix in scored[:MOST_FIXES])


def _sensible(puzzle: Gogen, fixes: list[Fix]) -> list[Fix]:
    """Among real words, a fix that spells nonsense is offered only when nothing better is."""
    if 2 * sum(map(is_word, puzzle.words)) <= len(puzzle.words):
        return fixes
    nonsense = [fix for fix in fixes if fix.cell is None and fix.after and not is_word(fix.after)]
    better = [fix for fix in fixes if fix not in nonsense]
    mended = {fix.before for fix in better if fix.after}
    # The dictionary lacks some real words, and swapping neighbours is too common a slip to pass over.
    plausible = [
        fix
        for fix in nonsense
        if not is_word(fix.before) and (fix.before not in mended or fix.cost == RESPELLING_COST[False, False])
    ]
    return better + plausible or fixes
