"""What a Gogen's templates can call."""

from datetime import date

from flask import Blueprint

from app.gogen.daily import level_on
from app.gogen.explain.drawing import bond_lines, small_letters
from app.gogen.puzzle import Gogen, cell_name, cells_in, unplaced
from app.gogen.repair import questions
from app.text import shorten

WORDS_IN_A_NAME = 3


def by_words(puzzle: Gogen) -> str:
    """A name for a puzzle, from its first words."""
    named = [shorten(word, 12) for word in puzzle.words[:WORDS_IN_A_NAME]]
    return ", ".join(named) + "…" * (len(puzzle.words) > len(named))


def in_words(day: date, with_year: bool = True) -> str:
    return f"{day.day} {day:%B}" + f" {day.year}" * with_year


def install(blueprint: Blueprint) -> None:
    for each in (
        bond_lines,
        by_words,
        cell_name,
        cells_in,
        in_words,
        level_on,
        questions,
        small_letters,
        unplaced,
    ):
        blueprint.add_app_template_filter(each)
