"""Why a Gogen has no solution, and which slips in copying would explain what was typed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from app.gogen import slips
from app.gogen.dictionary import is_word
from app.gogen.puzzle import CELLS, Gogen
from app.gogen.slips import Change, Fix
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, Verdict, first_solutions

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
            for fix in sorted(map(slips.weighed, fixes), key=lambda fix: fix.cost):
                if len(solutions := self.solutions(fix.puzzle, 2) or []) == 1:
                    found[fix] = solutions[0]
        return found


def diagnose(puzzle: Gogen) -> Diagnosis:
    """The puzzle must have no solution."""
    conflict, smallest, suspects = _conflict(puzzle)
    # No puzzle with many suspects is a slip away from being right, and listing their fixes is slow.
    of_words = [
        fix
        for word in suspects[: len(CELLS)]
        for fix in (*slips.dropped(puzzle, word), *slips.respelled(puzzle, word))
    ]
    judge = _Judge(FIX_WORK)
    found = judge.sound([*of_words, *slips.regiven(puzzle)])
    if slips.is_of_words(puzzle):
        found = {fix: grid for fix, grid in found.items() if not fix.spells_nonsense} or found
    return Diagnosis(tuple(conflict), smallest, _ranked(found), judge.thorough and judge.budget.left >= 0)


def doubts(puzzle: Gogen, verdict: Verdict) -> tuple[Fix, ...]:
    """A slip can leave a solution. It shows as an odd word among real ones, or one given out of its place."""
    if not slips.is_of_words(puzzle):
        return ()
    odd = [word for word in puzzle.words if not is_word(word)][:MOST_WORDS_DOUBTED]
    respelled = [fix for word in odd for fix in slips.respelled(puzzle, word, only_words=True)]
    found = _Judge(DOUBT_WORK).sound([*respelled, *(fix for fix in slips.moved(puzzle) if not fix.cost)])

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
