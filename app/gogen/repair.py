"""The slips that people make in copying a Gogen, each as the fix that would undo it.

A fix's *cost* says how unlikely it is: roughly, minus the logarithm of its chance.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from itertools import combinations

from app.gogen.dictionary import is_word, rarity
from app.gogen.puzzle import (
    BLANK,
    CELLS,
    LETTERS,
    NEIGHBOURS,
    USUAL_GIVENS,
    Gogen,
    cell_name,
    cells_in,
    put,
    usual_part,
)
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, Verdict, first_solutions

LONGEST_WORD_RESPELLED = 15
SHORTEST_PART = 3  # of two words that have run together

# By whether the word as typed, and as mended, is in the dictionary.
RESPELLING_COST = {(False, True): 0, (True, True): 4, (False, False): 5, (True, False): 9}
DROP_COST = {False: 4.5, True: 7}
GIVEN_COST = 2.5
ODD_MOVE_COST = 6  # of a given, to a cell where newspapers have none
UNUSED_LETTER_COST = 1.5


class Change(Enum):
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

    @property
    def spells_nonsense(self) -> bool:
        return self.cell is None and not all(map(is_word, self.after.split()))


def is_of_words(puzzle: Gogen) -> bool:
    return 2 * sum(map(is_word, puzzle.words)) > len(puzzle.words)


def weighed(fix: Fix) -> Fix:
    return replace(fix, cost=fix.cost + UNUSED_LETTER_COST * len(fix.puzzle.unused))


def dropped(puzzle: Gogen, word: str) -> Iterator[Fix]:
    if others := [other for other in puzzle.words if other != word]:
        yield Fix(word, "", Change.DROP_WORD, Gogen.of(puzzle.givens, others), DROP_COST[is_word(word)])


def respelled(puzzle: Gogen, word: str, *, only_words: bool = False) -> Iterator[Fix]:
    others = [other for other in puzzle.words if other != word]
    for mended, (change, extra) in _spellings(word).items():
        parts = mended.split()
        real = all(map(is_word, parts))
        # Any text can be cut, grown or shrunk in many ways, so those need the dictionary behind them.
        is_bold = change in (Change.SWAP_LETTERS, Change.REPLACE_LETTER) or (
            change is Change.SPLIT_WORD and any(map(is_word, parts))
        )
        if parts and mended != word and (real or (is_bold and not only_words)):
            cost = RESPELLING_COST[is_word(word), real] + extra + max(map(rarity, parts)) * real
            yield Fix(word, mended, change, Gogen.of(puzzle.givens, [*others, *parts]), cost)


def _spellings(word: str) -> dict[str, tuple[Change, float]]:
    """The texts one slip away, each with the change and how much less likely it is than the likeliest."""
    slips: dict[str, tuple[Change, float]] = {}
    if len(word) <= LONGEST_WORD_RESPELLED:
        for at in range(len(word) + 1):
            slips |= {word[:at] + letter + word[at:]: (Change.ADD_LETTER, 1.2) for letter in LETTERS}
        for at in range(len(word)):
            slips[word[:at] + word[at + 1 :]] = (Change.REMOVE_LETTER, 1.2)
            slips |= {put(word, at, letter): (Change.REPLACE_LETTER, 0.6) for letter in LETTERS}
        for at, other in combinations(range(len(word)), 2):
            slips[_swap(word, at, other)] = (Change.SWAP_LETTERS, 0 if other - at == 1 else 0.8)
    if len(word) <= 2 * LONGEST_WORD_RESPELLED:
        for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            slips[f"{word[:at]} {word[at:]}"] = (Change.SPLIT_WORD, 0)
    return slips


def regiven(puzzle: Gogen) -> Iterator[Fix]:
    givens = puzzle.givens
    cells = [cell for cell in CELLS if givens[cell] != BLANK]
    for cell in cells:
        for letter in LETTERS:
            if letter not in givens:
                mended = Gogen(put(givens, cell, letter), puzzle.words)
                yield Fix(givens[cell], letter, Change.REPLACE_GIVEN, mended, GIVEN_COST, cell)
    for cell, other in combinations(cells, 2):
        mended = Gogen(_swap(givens, cell, other), puzzle.words)
        yield Fix(givens[cell], givens[other], Change.SWAP_GIVENS, mended, GIVEN_COST + 0.7, cell)
    yield from moved(puzzle)
    yield from unpencilled(puzzle)


def moved(puzzle: Gogen) -> Iterator[Fix]:
    """A given is one cell off. It costs nothing if the move leaves every given in a usual cell."""
    for cell, letter in enumerate(puzzle.givens):
        for to in cells_in(NEIGHBOURS[cell] if letter != BLANK else 0):
            if puzzle.givens[to] == BLANK:
                givens = _swap(puzzle.givens, cell, to)
                cost = 0 if givens == usual_part(givens) else ODD_MOVE_COST
                yield Fix(letter, letter, Change.MOVE_GIVEN, Gogen(givens, puzzle.words), cost, to)


def unpencilled(puzzle: Gogen) -> Iterator[Fix]:
    """The letters outside the usual cells were the player's own."""
    givens = usual_part(puzzle.givens)
    if own := [letter for letter in puzzle.givens if letter not in givens and letter != BLANK]:
        cost = 0.5 if all(givens[cell] != BLANK for cell in USUAL_GIVENS) else ODD_MOVE_COST
        yield Fix(" ".join(own), "", Change.DROP_PENCILLED, Gogen(givens, puzzle.words), cost)


def _swap(text: str, at: int, other: int) -> str:
    return put(put(text, at, text[other]), other, text[at])


# Why a Gogen has no solution, and which slips in copying would explain what was typed.

MOST_QUESTIONS = 6
MOST_WORDS_DOUBTED = 4
CONFLICT_WORK = WORK_PER_SECOND // 4
FIX_WORK = WORK_PER_SECOND // 2
ONE_SEARCH_WORK = DOUBT_WORK = WORK_PER_SECOND // 10
REPEAT_COST = 3  # of a fix that leads to the same grid as a likelier one


@dataclass(frozen=True)
class Diagnosis:
    conflict: tuple[str, ...]  # words that cannot all hold
    smallest: bool  # no fewer words conflict
    fixes: tuple[Fix, ...]
    thorough: bool  # the work limit cut no search for a fix short


class _Judge:
    """Finds solutions within a shared budget. One hard question may not use it all."""

    def __init__(self, work: int) -> None:
        self.budget, self.thorough = Budget(work), True

    def solutions(self, puzzle: Gogen, most: int) -> list[str] | None:
        own = Budget(min(ONE_SEARCH_WORK, self.budget.left))
        allowed = own.left
        try:
            return first_solutions(puzzle, most, own)
        except OutOfWorkError:
            self.thorough = False
            return None
        finally:
            # Working out the bonds is not part of the search, but takes time too.
            self.budget.spend(allowed - own.left + sum(map(len, puzzle.words)) // 2)

    def sound(self, fixes: Iterable[Fix]) -> dict[Fix, str]:
        """Those that leave one solution, each with it. The work limit cuts off the least likely."""
        found = {}
        with suppress(OutOfWorkError):
            for fix in sorted(map(weighed, fixes), key=lambda fix: fix.cost):
                if len(solutions := self.solutions(fix.puzzle, 2) or []) == 1:
                    found[fix] = solutions[0]
        return found


def diagnose(puzzle: Gogen) -> Diagnosis:
    """The puzzle must have no solution."""
    conflict, smallest, suspects = _conflict(puzzle)
    # No puzzle with many suspects is a slip away from being right, and listing their fixes is slow.
    of_words = [
        fix for word in suspects[: len(CELLS)] for fix in (*dropped(puzzle, word), *respelled(puzzle, word))
    ]
    judge = _Judge(FIX_WORK)
    found = judge.sound([*of_words, *regiven(puzzle)])
    if is_of_words(puzzle):
        found = {fix: grid for fix, grid in found.items() if not fix.spells_nonsense} or found
    return Diagnosis(tuple(conflict), smallest, _ranked(found), judge.thorough and judge.budget.left >= 0)


def doubts(puzzle: Gogen, verdict: Verdict) -> tuple[Fix, ...]:
    """A slip can leave a solution. It shows as an odd word among real ones, or one given out of its place."""
    if not is_of_words(puzzle):
        return ()
    odd = [word for word in puzzle.words if not is_word(word)][:MOST_WORDS_DOUBTED]
    spellings = [fix for word in odd for fix in respelled(puzzle, word, only_words=True)]
    found = _Judge(DOUBT_WORK).sound([*spellings, *(fix for fix in moved(puzzle) if not fix.cost)])

    def is_worth_saying(fix: Fix) -> bool:
        """Givens may stand anywhere, and a word that alone has some letter is likelier rare than wrong."""
        is_plain_typo = fix.cell is None and len(fix.puzzle.unused) <= len(puzzle.unused)
        return is_plain_typo or (found[fix],) != verdict.solutions

    return _ranked({fix: grid for fix, grid in found.items() if is_worth_saying(fix)})


def questions(fixes: Sequence[Fix]) -> list[list[Fix]]:
    """Each fix alone, except that all the letters that would do for one given are one question."""
    asked: dict[object, list[Fix]] = {}
    for fix in fixes:
        asked.setdefault(fix.cell if fix.change is Change.REPLACE_GIVEN else fix, []).append(fix)
    return list(asked.values())


def _conflict(puzzle: Gogen) -> tuple[list[str], bool, list[str]]:
    """A conflict, whether it is a smallest one, and the words whose mending alone could help."""
    judge = _Judge(CONFLICT_WORK)

    def clash(words: Iterable[str]) -> bool:
        return judge.solutions(Gogen(puzzle.givens, tuple(words)), 1) == []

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


def _ranked(found: dict[Fix, str]) -> tuple[Fix, ...]:
    """`found` has the cheapest first."""
    likeliest = {grid: fix for fix, grid in reversed(found.items())}
    fixes = sorted(found, key=lambda fix: fix.cost + REPEAT_COST * (likeliest[found[fix]] is not fix))
    kept = {fix for question in questions(fixes)[:MOST_QUESTIONS] for fix in question}
    return tuple(fix for fix in fixes if fix in kept)
