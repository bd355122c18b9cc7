"""What a link says that its puzzle is called. None of it is part of the puzzle, or changes its id."""

import re
from dataclasses import dataclass
from datetime import date

from flask import request

from app.gogen.puzzle import CLASSIC, STYLES
from app.text import PuzzleError, shorten
from app.web import query
from app.web.gogen.filters import in_words

CAPTION_NAMES = ("day", "style", "title")  # as a link's query has them
LONGEST_TITLE = 60
LONGEST_TYPED = 1000  # A longer title is refused as it is, without the work of tidying it.
SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


@dataclass(frozen=True)
class Caption:
    day: date | None = None
    style: str = CLASSIC
    title: str = ""

    @property
    def query(self) -> dict[str, str | None]:
        style = None if self.style == CLASSIC else self.style
        return {
            "day": self.day.isoformat() if self.day else None,
            "style": style,
            "title": self.title or None,
        }

    @property
    def name(self) -> str:
        kind = "Gogen" if self.style == CLASSIC else f"{self.style.capitalize()} Gogen"
        return self.title or (f"{kind} for {in_words(self.day)}" if self.day else kind)


def sent_caption() -> Caption:
    """What the link claims. `caption_of` keeps only as much as is true."""
    return Caption(query.day("day"), sent_style(), sent_title())


def sent_style() -> str:
    return query.choice("style", STYLES, CLASSIC)


def sent_title() -> str:
    return as_title(request.values.get("title", ""))


def as_title(typed: str) -> str:
    """On one line, and with no control characters."""
    title = SPACES.sub(" ", typed).strip() if len(typed) <= LONGEST_TYPED else typed
    if len(title) > LONGEST_TITLE:
        raise PuzzleError(
            f"The title '{shorten(title)}' has {len(title):,} characters, and the limit is {LONGEST_TITLE}."
        )
    return title
