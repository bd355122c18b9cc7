"""What a Gogen's templates can call."""

from datetime import date

import segno
from flask import Blueprint
from markupsafe import Markup

from app.gogen.picture import bond_lines, small_letters
from app.gogen.puzzle import BLANK, STYLES, Gogen, cell_name, cells_in, doubling_rule, rows_of, unplaced
from app.gogen.repair import questions
from app.gogen.setting.daily import level_on
from app.gogen.setting.generate import LEVELS
from app.text import shorten

WORDS_IN_A_NAME = 3


def by_words(puzzle: Gogen) -> str:
    """A name for a puzzle, from its first words."""
    named = [shorten(word, 12) for word in puzzle.words[:WORDS_IN_A_NAME]]
    return ", ".join(named) + ("…" if len(puzzle.words) > len(named) else "")


def by_rows(givens: str) -> str:
    return " / ".join(filter(None, (" ".join(row.replace(BLANK, "")) for row in rows_of(givens))))


def in_words(day: date, with_year: bool = True) -> str:
    return f"{day.day} {day:%B} {day.year}" if with_year else f"{day.day} {day:%B}"


def qr_code(link: str) -> Markup:
    return Markup(
        segno.make_qr(link, error="L").svg_inline(border=0, omitsize=True, svgclass="qr", lineclass=None)
    )


def install(blueprint: Blueprint) -> None:
    blueprint.record_once(lambda state: state.app.jinja_env.globals.update(STYLES=STYLES, LEVELS=LEVELS))
    for each in (
        bond_lines,
        by_rows,
        by_words,
        cell_name,
        cells_in,
        doubling_rule,
        in_words,
        level_on,
        qr_code,
        questions,
        small_letters,
        unplaced,
    ):
        blueprint.add_app_template_filter(each)
