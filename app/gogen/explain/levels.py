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
# Past days' puzzles are made again by these limits, so a new technique must not move them.
HARDEST_TO_SET = {"easy": Technique.TOUCH, "medium": Technique.CHAIN, "hard": Technique.PAIR}


def level(steps: list[Step]) -> str:
    hardest = max((step.technique for step in steps if not step.chosen), default=Technique.TOUCH)
    return LEVEL_OF_TECHNIQUE[hardest]


def level_by_logic(puzzle: Gogen) -> str | None:
    """The level of a puzzle that has a solution, or None if logic alone does not finish it."""
    board, reached = placed_by_logic(puzzle)
    return None if BLANK in board else reached


def placed_by_logic(puzzle: Gogen, at_most: str = "hard") -> tuple[str, str]:
    """The board as far as that level's logic fills it, and the level that this took."""
    board, hardest = puzzle.givens, Technique.TOUCH
    while BLANK in board:
        deduction, _ = Position(puzzle, board).deduce()
        if not deduction or deduction.technique > HARDEST_TO_SET[at_most]:
            break
        if deduction.placement.letter is None or deduction.placement.cell is None:
            break
        board = put(board, deduction.placement.cell, deduction.placement.letter)
        hardest = max(hardest, deduction.technique)
    return board, LEVEL_OF_TECHNIQUE[hardest]
