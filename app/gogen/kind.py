"""All that the rest of the app needs from Gogens."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.gogen.puzzle import Gogen
from app.kind import ExampleFile, Kind, OnDemand, Thumbnail

if TYPE_CHECKING:
    from app.gogen import answer as answers
    from app.gogen import parse
    from app.gogen.photo import asking
else:
    answers, parse = OnDemand("app.gogen.answer"), OnDemand("app.gogen.parse")
    asking = OnDemand("app.gogen.photo.asking")

FOLDER = Path(__file__).with_name("examples")


def unsolved_picture(puzzle: Gogen) -> Thumbnail:
    return Thumbnail("gogen/picture.svg", {"givens": puzzle.givens, "board": puzzle.givens, "path": None})


GOGEN = Kind(
    name="gogen",
    label="Gogen",
    about="the newspaper puzzle that fits A to Y into a 5\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}5 grid",
    shape="A Gogen needs five rows of five cells, such as W.V.X, then its words.",
    claim=lambda lines: parse.claim(lines),
    parse=lambda lines, notes, settings: parse.parse(lines, notes, settings),
    load=Gogen.from_text,
    is_heavy=lambda puzzle: answers.is_heavy(puzzle),
    answer=lambda puzzle: answers.answer(puzzle),
    as_text=lambda answer: answers.as_text(answer),
    examples=(
        ExampleFile(FOLDER / "newspaper.txt", "Newspaper style", "Nine letters given"),
        ExampleFile(FOLDER / "typo.txt", "With a typo", "No solution, and why"),
    ),
    thumbnail=unsolved_picture,
    web_module="app.web.gogen",
    play_suffix="/play",
    answer_spoils=True,
    from_picture=lambda picture, notes, settings: asking.puzzle_in(picture, notes, settings),
)
