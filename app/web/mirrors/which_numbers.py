"""Check's question of which printed numbers are the answers: one tap for part 1, and one for part 2.

Each choice is a button of Check's own form, so the text is sent again with it, and is stored nowhere.
"""

import re
from dataclasses import dataclass
from typing import Self

from flask import request
from werkzeug.wrappers import Response

from app.mirrors.check.numbers import Printed, plain, value_of
from app.web import query
from app.web.links import as_cookie, hand_on, take_handed_on

NONE = "none"
CHOSEN = re.compile(rf"(?:(?:\d{{1,15}}|{NONE})(?: |\Z)){{0,2}}", re.ASCII)
MOST_LINES, LONGEST_LINE = 60, 200
PRINTED_COOKIE, COOKIE_ROOM = "printed", 2000


@dataclass(frozen=True)
class Question:
    lines: list[list[tuple[str, int | None]]]  # each piece of the text, with its value if it is a choice
    chosen: list[int | None]  # for the parts before this one

    @classmethod
    def about(cls, text: str, right: tuple[int, int], chosen: list[int | None]) -> Self:
        spelling = Printed(text).spelling(right)
        return cls([_pieces(line, spelling) for line in _last_lines(text)], chosen)

    @property
    def part(self) -> int:
        return len(self.chosen) + 1

    def with_choice(self, number: int | None) -> str:
        return " ".join(NONE if each is None else str(each) for each in [*self.chosen, number])


def _last_lines(text: str) -> list[str]:
    """Of a long text, only those with a digit."""
    lines = [line.rstrip()[-LONGEST_LINE:] for line in plain(text).split("\n") if line.strip()]
    return [line for line in lines if len(lines) <= MOST_LINES or re.search(r"\d", line)][-MOST_LINES:]


def _pieces(line: str, spelling: re.Pattern[str]) -> list[tuple[str, int | None]]:
    pieces: list[tuple[str, int | None]] = []
    end = 0
    for token in spelling.finditer(line):
        if (value := value_of(token)) is not None and value >= 0:
            pieces += [(line[end : token.start()], None), (token[0], value)]
            end = token.end()
    return [*pieces, (line[end:], None)]


def chosen_so_far() -> list[int | None] | None:
    """None if the user has neither chosen nor asked to."""
    if (sent := request.form.get("chosen")) is None:
        return None
    if not CHOSEN.fullmatch(sent):
        query.refuse("chosen", f"a number or {NONE} for each part, with a space between them", "choice")
    return [None if each == NONE else int(each) for each in sent.split()]


def keep_printed(response: Response, link: str, text: str) -> Response:
    """Without a script to keep the box's text, the verdict's page needs its end to choose others from."""
    lines = _last_lines(text)
    while len(as_cookie(lines)) > COOKIE_ROOM:
        del lines[0]
    return hand_on(response, link, PRINTED_COOKIE, lines)


def take_printed() -> str:
    return "\n".join(take_handed_on(PRINTED_COOKIE))
