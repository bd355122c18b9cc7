"""A Gogen's answer: in full for pages, scripts and the terminal, and in brief for a printed sheet."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from app.gogen.dictionary import is_word
from app.gogen.explain import level, walk_through
from app.gogen.explain.logic import level_by_logic
from app.gogen.puzzle import BLANK, USUAL_GIVENS, Gogen, rows_of, with_doubled_letter
from app.gogen.repair import Diagnosis, Fix, diagnose, doubts, has_real_words
from app.gogen.solve import WORK_PER_SECOND, Verdict, solve
from app.text import listed

QUICK_WORK = WORK_PER_SECOND // 100
SUMMARY_WORK = WORK_PER_SECOND // 10  # A sheet has many puzzles, so each gets only a short search.
MOST_LETTERS_NAMED = 7
HEADLINES = {"unique": "One solution", "none": "No solution", "undecided": "Undecided"}
WARNINGS = {
    "none": "This puzzle has no solution as it stands.",
    "multiple": "This puzzle has more than one solution.",
    "undecided": "This puzzle may not have exactly one solution.",
}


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
        """The words that the dictionary lacks, if it has most of the others."""
        if not has_real_words(self.puzzle):
            return []
        return [word for word in self.puzzle.words if not is_word(word)]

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
        moved = [fix.before for fix in self.doubts if fix.cell is not None]
        said += [f"{letter} is one cell from a usual place." for letter in moved]
        return " ".join([*said, "That may be a slip in copying."]) if said else ""

    @property
    def remark(self) -> str:
        unused = self.puzzle.unused
        if self.is_as_set or not unused:
            return ""
        letters = (
            f"any of {len(unused)} letters" if len(unused) > MOST_LETTERS_NAMED else listed(unused, "or")
        )
        return f"No word has {letters}. A word may be missing, though some Gogens leave letters out."

    @property
    def headline(self) -> str:
        verdict = self.verdict
        if verdict.status != "multiple":
            return HEADLINES[verdict.status]
        count = f"{len(verdict.solutions)} solutions"
        if verdict.more:
            return f"More than {count}"
        return count if verdict.exact else f"At least {count}"

    @property
    def notes(self) -> list[str]:
        doubled = with_doubled_letter(self.puzzle.words)
        return [f"A doubled letter stays on its cell, in {listed(doubled)}."] if doubled else []


def is_heavy(puzzle: Gogen) -> bool:
    """Say whether the answer may be slow to work out. A quick search settles any newspaper puzzle."""
    verdict = solve(puzzle, QUICK_WORK)
    # With fewer givens than a newspaper's, even looking for a typo is slow.
    sparse = puzzle.given_count < len(USUAL_GIVENS)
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


class Summary(NamedTuple):
    """What a sheet needs to know of one of its puzzles."""

    level: str | None
    solution: str | None
    warning: str = ""


def summary_of(puzzle: Gogen) -> Summary:
    verdict = solve(puzzle, SUMMARY_WORK)
    if verdict.status != "unique":
        return Summary(None, next(iter(verdict.solutions), None), WARNINGS[verdict.status])
    return Summary(level_by_logic(puzzle) or "fiendish", verdict.solutions[0])
