"""All that the rest of the app needs from mirror grids."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.kind import Example, Kind, OnDemand
from app.mirrors.tester.terminal import TEST

if TYPE_CHECKING:
    from app.mirrors import answer as answers
    from app.mirrors import grid as grids
    from app.mirrors import parse, poster
    from app.mirrors.check import pasted
else:
    answers, grids = OnDemand("app.mirrors.answer"), OnDemand("app.mirrors.grid")
    parse, poster = OnDemand("app.mirrors.parse"), OnDemand("app.mirrors.poster")
    pasted = OnDemand("app.mirrors.check.pasted")

FOLDER = Path(__file__).with_name("examples")

MIRRORS: "Kind[grids.Grid]" = Kind(
    name="mirrors",
    label="Mirror grid",
    noun="mirror grid",
    about="the beam puzzle of Advent of Code 2023, day 16",
    shape="A mirror grid is rows of . / \\ | and -.",
    claim=lambda lines: parse.claim(lines),
    parse=lambda lines, notes, settings: parse.parse(lines, notes, settings),
    load=lambda text: grids.Grid(text),
    is_heavy=lambda grid: answers.is_heavy(grid),
    answer=lambda grid: answers.answer(grid),
    as_text=lambda answer: answers.as_text(answer),
    examples=(
        Example(FOLDER / "day-16.txt", "The day 16 example", "10 × 10, from Advent of Code"),
        Example(FOLDER / "spiral.txt", "Spiral", "21 × 21, one long way in"),
        Example(FOLDER / "full-size.txt", "Full size", "110 × 110, like a real input"),
    ),
    thumbnail=lambda grid: poster.thumbnail(grid),
    web_module="app.web.mirrors",
    play_suffix="?step=0",
    check_suffix="?tool=check&hide=answers",
    commands=(TEST,),
    refuse=lambda text, puzzle: pasted.refuse_if_program(text, puzzle),
)
