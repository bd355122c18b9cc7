"""All that the rest of the app needs from Gogens."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.gogen.puzzle import Gogen
from app.kind import Example, Kind, OnDemand

if TYPE_CHECKING:
    from app.gogen import answer as answers
    from app.gogen import parse, parts, photo, poster
    from app.gogen.parse import entries
else:
    answers, parse = OnDemand("app.gogen.answer"), OnDemand("app.gogen.parse")
    entries, poster = OnDemand("app.gogen.parse.entries"), OnDemand("app.gogen.poster")
    photo, parts = OnDemand("app.gogen.photo"), OnDemand("app.gogen.parts")

FOLDER = Path(__file__).with_name("examples")


GOGEN = Kind(
    name="gogen",
    label="Gogen",
    about="the newspaper puzzle that fits A to Y into a 5\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}5 grid",
    shape="A Gogen needs five rows of five cells, such as W.V.X, then its words.",
    claim=lambda lines: parse.claim(lines),
    has_clues=lambda lines: entries.has_list(lines),
    parse=lambda lines, notes, settings: parse.parse(lines, notes, settings),
    load=Gogen.from_text,
    is_heavy=lambda puzzle: answers.is_heavy(puzzle),
    answer=lambda puzzle: answers.answer(puzzle),
    as_text=lambda answer: answers.as_text(answer),
    examples=(
        Example(FOLDER / "newspaper.txt", "Newspaper style", "Nine letters given", to_play=True),
        Example(FOLDER / "typo.txt", "With a typo", "No solution, and why"),
    ),
    thumbnail=lambda puzzle: poster.thumbnail(puzzle),
    web_module="app.web.gogen",
    play_suffix="/play",
    answer_spoils=True,
    parts_in=lambda lines, settings: parts.parts_in(lines, settings),
    from_picture=lambda picture, notes, settings: photo.puzzle_in(picture, notes, settings),
)
