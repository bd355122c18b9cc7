"""Asking what to do with a file or a picture, when that is not certain. Nothing changes until the answer."""

from collections.abc import Mapping
from enum import StrEnum

from app.text import PuzzleError
from app.web import query


class Take(StrEnum):
    """The answers, as the field `take` sends them."""

    ALL = "all"  # in place of everything
    PART = "part"  # in place of the grid, or of the words
    MORE = "more"  # added to what is there
    BOTH = "both"  # two pictures' words are one list
    NOTHING = "nothing"
    UNDO = "undo"


class Question(PuzzleError):  # noqa: N818
    """It is shown in its form, as a refusal is, with a button for each choice and one for none.

    The server keeps nothing, so the `carried` fields bring back what was read. `to_open` is a text that the
    home page's box could take instead.
    """

    def __init__(
        self, message: str, choices: Mapping[Take, str], carried: Mapping[str, str], to_open: str = ""
    ) -> None:
        super().__init__(message)
        self.choices, self.carried, self.to_open = choices, carried, to_open


def answer() -> Take | None:
    chosen = query.choice("take", list(Take), None)
    return Take(chosen) if chosen else None
