"""A puzzle's level is that of the hardest technique that it needs."""

from app.gogen.explain.logic import Position, Technique
from app.gogen.explain.steps import Step
from app.gogen.puzzle import BLANK, Gogen, put

LEVEL_OF_TECHNIQUE = {
    Technique.TOUCH: "easy",
    Technique.CHAIN: "medium",
    Technique.ONLY_LETTER: "hard",
    Technique.ROOM: "hard",
    Technique.PAIR: "hard",
    Technique.TRIAL: "fiendish",
}


def level(steps: list[Step]) -> str:
    hardest = max((step.technique for step in steps if not step.chosen), default=Technique.TOUCH)
    return LEVEL_OF_TECHNIQUE[hardest]


def level_by_logic(puzzle: Gogen) -> str | None:
    """The level of a puzzle that has a solution, or None if logic alone does not finish it."""
    board, hardest = puzzle.givens, Technique.TOUCH
    while BLANK in board:
        deduction, _ = Position(puzzle, board).deduce()
        if not deduction or deduction.finding.letter is None or deduction.finding.cell is None:
            return None
        board = put(board, deduction.finding.cell, deduction.finding.letter)
        hardest = max(hardest, deduction.technique)
    return LEVEL_OF_TECHNIQUE[hardest]
