"""A Gogen's answer, for pages, for scripts and for the terminal."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from app.gogen.dictionary import is_word
from app.gogen.explain import level, placed_by_logic, walk_through
from app.gogen.puzzle import BLANK, USUAL_GIVENS, Gogen, rows_of, with_doubled_letter
from app.gogen.repair import Diagnosis, Fix, diagnose, doubts, is_of_words
from app.gogen.solve import WORK_PER_SECOND, Verdict, solve
from app.text import listed

QUICK_WORK = WORK_PER_SECOND // 100
MOST_LISTED = 7


@dataclass(frozen=True)
class Outcome:
    puzzle: Gogen
    verdict: Verdict
    level: str | None
    diagnosis: Diagnosis | None
    doubts: tuple[Fix, ...] = ()  # likely slips in a puzzle that is not proved to have no solution
    is_as_set: bool = False  # it was set here and not copied, so nothing in it is a slip

    @property
    def fixes(self) -> tuple[Fix, ...]:
        return self.diagnosis.fixes if self.diagnosis else self.doubts

    @property
    def odd_words(self) -> list[str]:
        """Those that the dictionary lacks, in a list that is mostly of words."""
        return [word for word in self.puzzle.words if not is_word(word)] if is_of_words(self.puzzle) else []

    @property
    def queried_cells(self) -> list[int]:
        """The givens that the likeliest fix changes."""
        mended = self._mended.givens
        return [cell for cell, given in enumerate(self.puzzle.givens) if given not in (BLANK, mended[cell])]

    @property
    def queried_words(self) -> list[str]:
        """The words that the likeliest fix changes."""
        return [word for word in self.puzzle.words if word not in self._mended.words]

    @property
    def _mended(self) -> Gogen:
        return self.fixes[0].puzzle if self.fixes else self.puzzle

    @property
    def doubt(self) -> str:
        """What looks like a slip, in a sentence or two."""
        odd = list(dict.fromkeys(fix.before for fix in self.doubts if fix.cell is None))
        said = [f"{listed(odd)} {'is' if len(odd) == 1 else 'are'} not in our dictionary."] if odd else []
        said += [
            f"{fix.before} is one cell from a usual place." for fix in self.doubts if fix.cell is not None
        ]
        return " ".join([*said, "That may be a slip in copying."]) if said else ""

    @property
    def remark(self) -> str:
        if self.is_as_set or not (unused := self.puzzle.unused):
            return ""
        letters = listed(unused, "or") if len(unused) <= MOST_LISTED else f"any of {len(unused)} letters"
        return f"No word has {letters}. A word may be missing, though some Gogens leave letters out."

    @property
    def headline(self) -> str:
        verdict = self.verdict
        if verdict.status == "multiple":
            qualifier = "More than " if verdict.more else "" if verdict.exact else "At least "
            return f"{qualifier}{len(verdict.solutions)} solutions"
        return {"unique": "One solution", "none": "No solution", "undecided": "Undecided"}[verdict.status]

    @property
    def notes(self) -> list[str]:
        doubled = with_doubled_letter(self.puzzle.words)
        return [f"A doubled letter stays on its cell, in {listed(doubled)}."] if doubled else []


def is_heavy(puzzle: Gogen) -> bool:
    """A quick search settles any newspaper puzzle. With fewer givens, even looking for a typo is slow."""
    verdict = solve(puzzle, QUICK_WORK)
    sparse = len(set(puzzle.givens) - {BLANK}) < len(USUAL_GIVENS)
    return not (verdict.exact or verdict.more) or (sparse and verdict.status == "none")


def work_out(puzzle: Gogen) -> Outcome:
    verdict = solve(puzzle)
    if verdict.status == "none":
        return Outcome(puzzle, verdict, None, diagnose(puzzle))
    # Without all the solutions there is no telling a choice from a trial.
    rated = level(walk_through(puzzle, verdict, verdict.solutions[0])) if verdict.exact else None
    return Outcome(puzzle, verdict, rated, None, doubts(puzzle, verdict))


def as_json(outcome: Outcome) -> dict[str, Any]:
    verdict, diagnosis = outcome.verdict, outcome.diagnosis
    return {
        "kind": "gogen",
        "grid": rows_of(outcome.puzzle.givens),
        "words": list(outcome.puzzle.words),
        "status": verdict.status,
        "verdict": outcome.headline,
        "count": len(verdict.solutions),
        "count_exact": verdict.exact,
        "solutions": [rows_of(solution) for solution in verdict.solutions],
        "level": outcome.level,
        "conflict": list(diagnosis.conflict) if diagnosis else [],
        "fixes": [
            {"from": fix.before, "to": fix.after, "how": fix.how, "text": fix.puzzle.text}
            for fix in outcome.fixes
        ],
        "notes": [*outcome.notes, *filter(None, [outcome.doubt, outcome.remark])],
    }


def answer(puzzle: Gogen) -> dict[str, Any]:
    return as_json(work_out(puzzle))


def as_text(answer: dict[str, Any]) -> str:
    lines = [answer["verdict"]]
    if answer["solutions"]:
        lines += ["", *(" ".join(row) for row in answer["solutions"][0])]
    if answer["conflict"]:
        lines.append(f"Cannot all hold: {', '.join(answer['conflict'])}")
    lines += [f"Fix: {fix['from']} -> {fix['to'] or 'nothing'} ({fix['how']})" for fix in answer["fixes"]]
    return "\n".join(lines)


# What a sheet needs to know of each of its puzzles. It has many, so each gets only a short search.

SEARCH_WORK = WORK_PER_SECOND // 10
WARNINGS = {
    "none": "This puzzle has no solution as it stands.",
    "multiple": "This puzzle has more than one solution.",
    "undecided": "This puzzle may not have exactly one solution.",
}


class Summary(NamedTuple):
    level: str | None
    solution: str | None
    warning: str = ""


def summary_of(puzzle: Gogen) -> Summary:
    verdict = solve(puzzle, SEARCH_WORK)
    if verdict.status != "unique":
        return Summary(None, next(iter(verdict.solutions), None), WARNINGS[verdict.status])
    board, level = placed_by_logic(puzzle)
    return Summary("fiendish" if BLANK in board else level, verdict.solutions[0])
