"""A stored Gogen in one view: which solution, which word, which step."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from flask import request, url_for

from app.gogen.answer import Outcome, work_out
from app.gogen.explain import Step, walk_through
from app.gogen.picture import WordPath, word_path
from app.gogen.puzzle import Gogen
from app.kinds import GOGEN
from app.web import query
from app.web.links import load, wait_if_heavy
from app.web.services import services


def outcome_of(id: str, puzzle: Gogen) -> Outcome:
    def compute() -> Outcome:
        wait_if_heavy(GOGEN, puzzle)
        return work_out(puzzle)

    return services().cache.get(("outcome", id), compute)


@dataclass(frozen=True)
class Result:
    id: str
    outcome: Outcome
    number: int  # of the solution shown, from 1
    word: str | None

    @classmethod
    def from_request(cls, id: str) -> Self:
        puzzle = load(GOGEN, id)
        word = request.args.get("word", "").upper() or None
        if word and word not in puzzle.words:
            query.refuse("word", "one of this puzzle's words")
        outcome = outcome_of(id, puzzle)
        return cls(
            id, outcome, query.number("solution", 1, max(len(outcome.verdict.solutions), 1)) or 1, word
        )

    @property
    def solution(self) -> str | None:
        solutions = self.outcome.verdict.solutions
        return solutions[self.number - 1] if solutions else None

    @cached_property
    def steps(self) -> list[Step]:
        outcome, solution = self.outcome, self.solution
        if not solution:
            return []
        key = ("steps", self.id, self.number)
        return services().cache.get(key, lambda: walk_through(outcome.puzzle, outcome.verdict, solution))

    @cached_property
    def step_number(self) -> int | None:
        """Step 0 is the puzzle as it was given. None is the answer, and not the walk-through."""
        return query.number("step", 0, len(self.steps)) if request.args.get("step") else None

    @property
    def step(self) -> Step | None:
        return self.steps[self.step_number - 1] if self.step_number else None

    @property
    def board(self) -> str:
        if self.step:
            return self.step.board
        return self.solution if self.solution and self.step_number is None else self.outcome.puzzle.givens

    def paths(self) -> dict[str, WordPath]:
        if not self.solution or self.step_number is not None:
            return {}
        return {word: word_path(self.solution, word) for word in self.outcome.puzzle.words}

    def url(self, endpoint: str = "page", **changes: Any) -> str:
        values = {"solution": self.number, "word": self.word, "step": self.step_number} | changes
        if values["solution"] == 1:
            del values["solution"]
        return query.with_query(url_for(f"gogen.{endpoint}", id=self.id), **values)
