"""The blueprint that all Gogen pages share, and the filters that their templates call."""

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

blueprint = Blueprint("gogen", __name__, url_prefix="/gogen")
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(STYLES=STYLES, LEVELS=LEVELS))
for function in (
    bond_lines,
    cell_name,
    cells_in,
    doubling_rule,
    level_on,
    questions,
    small_letters,
    unplaced,
):
    blueprint.add_app_template_filter(function)


@blueprint.app_template_filter()
def by_words(puzzle: Gogen) -> str:
    """Name a puzzle by its first words."""
    named = [shorten(word, 12) for word in puzzle.words[:WORDS_IN_A_NAME]]
    return ", ".join(named) + ("…" if len(puzzle.words) > len(named) else "")


@blueprint.app_template_filter()
def by_rows(givens: str) -> str:
    rows = [row.replace(BLANK, "") for row in rows_of(givens)]
    return " / ".join(" ".join(row) for row in rows if row)


@blueprint.app_template_filter()
def in_words(day: date, with_year: bool = True) -> str:
    return f"{day.day} {day:%B} {day.year}" if with_year else f"{day.day} {day:%B}"


@blueprint.app_template_filter()
def qr_code(link: str) -> Markup:
    return Markup(
        segno.make_qr(link, error="L").svg_inline(border=0, omitsize=True, svgclass="qr", lineclass=None)
    )
