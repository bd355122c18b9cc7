"""A stored Gogen in one view: which solution, which word, which step."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from flask import request, url_for
from propcache.api import cached_property

from app.gogen.answer import Outcome
from app.gogen.explain import Inference, Step
from app.gogen.picture import WordPath, word_path
from app.kinds import GOGEN
from app.web import query
from app.web.gogen.caption import Caption
from app.web.gogen.jobs import outcome_of, steps_to
from app.web.links import load

__all__ = ["Result", "outcome_of"]


@dataclass(frozen=True)
class Result:
    id: str
    outcome: Outcome
    number: int  # of the solution shown, from 1
    word: str | None
    step_number: int | None = None  # 0 is the puzzle as given; None is the answer, with no walk-through
    part: int = 1  # which of the step's inferences
    caption: Caption = field(default_factory=Caption)  # every link from the page hands it on

    @classmethod
    def from_request(cls, id: str, *, with_step: bool = True) -> Self:
        """Refuses any bad value in the query, so that nothing can be refused later."""
        puzzle = load(GOGEN, id)
        word = request.args.get("word", "").upper() or None
        if word and word not in puzzle.words:
            query.refuse("word", "one of this puzzle's words")
        outcome = outcome_of(id, puzzle)
        number = query.number("solution", 1, max(len(outcome.verdict.solutions), 1)) or 1
        result = cls(id, outcome, number, word)
        if with_step and request.args.get("step"):
            result = replace(result, step_number=query.number("step", 0, len(result.steps)))
            return replace(result, part=query.number("part", 1, result._parts_of(result.step_number)) or 1)
        return result

    @property
    def solution(self) -> str | None:
        solutions = self.outcome.verdict.solutions
        return solutions[self.number - 1] if solutions else None

    @cached_property
    def steps(self) -> list[Step]:
        return steps_to(self.id, self.outcome, self.solution) if self.solution else []

    @property
    def step(self) -> Step | None:
        return self.steps[self.step_number - 1] if self.step_number else None

    @property
    def inference(self) -> Inference | None:
        return self.step.inferences[self.part - 1] if self.step else None

    def before(self) -> str | None:
        """The address of the inference before this one."""
        if not self.step_number:
            return None
        if self.part > 1:
            return self.url(part=self.part - 1)
        return self.url(step=self.step_number - 1, part=self._parts_of(self.step_number - 1))

    def after(self) -> str | None:
        if self.step_number is None:
            return None
        if self.part < self._parts_of(self.step_number):
            return self.url(part=self.part + 1)
        return self.url(step=self.step_number + 1) if self.step_number < len(self.steps) else None

    def _parts_of(self, step_number: int | None) -> int:
        return len(self.steps[step_number - 1].inferences) if step_number else 1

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
        part = 1 if "step" in changes else self.part
        values = {
            "solution": self.number,
            "word": self.word,
            "step": self.step_number,
            "part": part,
        } | changes
        values |= {name: None for name in ("solution", "part") if values[name] == 1}
        return query.with_query(url_for(f"gogen.{endpoint}", id=self.id), **self.caption.query, **values)
