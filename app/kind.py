"""What a kind of puzzle offers to the rest of the app. Each puzzle fills one in, in its own kind.py."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from app.settings import Settings
from app.text import Line, Notes


class AnyPuzzle(Protocol):
    @property
    def text(self) -> str:
        """The clean text, which is the same however the puzzle was pasted."""


P = TypeVar("P", bound=AnyPuzzle)


class Parts(Flag):
    """Which parts of a puzzle a text holds, whether or not they are valid."""

    GRID = auto()
    CLUES = auto()
    WHOLE = GRID | CLUES


class Example(NamedTuple):
    """A puzzle on the home page."""

    path: Path  # The file holds its clean text.
    title: str
    caption: str
    to_play: bool = False  # Its card opens it unsolved.

    @property
    def name(self) -> str:
        """Its name in URLs, which no two kinds may share."""
        return self.path.stem

    @property
    def text(self) -> str:
        return self.path.read_text(encoding="utf-8")


# show(text, query, tell) serves a clean text, opens it in a browser, and passes the link to `tell`.
Show = Callable[[str, str, Callable[[str], None]], None]


class Command(NamedTuple):
    """A subcommand of `gridlight` that only one puzzle has."""

    name: str
    help: str
    add_arguments: Callable[[ArgumentParser], None]  # It must import nothing slow, since --help calls it.
    run: Callable[[Namespace, Settings, Show], int]  # It returns the exit status.


@dataclass(frozen=True)
class Kind(Generic[P]):
    name: str
    label: str
    parse: Callable[[list[Line], Notes, Settings], P]  # Reads a user's lines.
    load: Callable[[str], P]  # Reads a stored clean text, whatever today's limits are.
    is_heavy: Callable[[P], bool]  # Whether solving it takes much time or memory.
    answer: Callable[[P], dict[str, Any]]
    as_text: Callable[[dict[str, Any]], str]
    play_suffix: str  # What the Play button adds to the puzzle's link.
    check_suffix: str = ""  # What the link gains when the user wants to check an answer without seeing ours.
    # A claim is 0 if the text is not this kind, and 1 or more if it surely is. The highest claim wins.
    claim: Callable[[list[Line]], float] = lambda lines: 0
    # If a text has this kind's clues and reads as no other kind, this kind gets to say what is wrong with it.
    has_clues: Callable[[list[Line]], bool] = lambda lines: False
    shape: str = ""  # A sentence on what its text looks like, shown when no kind claims a text.
    noun: str = ""  # The label as it is written inside a sentence, if that differs.
    about: str = ""  # A phrase that follows the noun on the home page.
    examples: tuple[Example, ...] = ()
    thumbnail: Callable[[P], str] | None = None  # returns an SVG file
    web_module: str | None = None  # Its `blueprint` must have this kind's name, and a `page` route.
    commands: tuple[Command, ...] = ()
    answer_spoils: bool = False  # If so, an upload waits for the user to press Play or Solve.
    # Raises if a pasted text has a better use, as a program does. It also gets the puzzle read, if any.
    refuse: Callable[[str, AnyPuzzle | None], None] = lambda text, puzzle: None
    parts_in: Callable[[list[Line], Settings], Parts] = lambda lines, settings: Parts.WHOLE
    from_picture: Callable[[bytes, Notes, Settings], P] | None = None

    @property
    def in_sentence(self) -> str:
        return self.noun or self.label

    @property
    def plural(self) -> str:
        return f"{self.label}s"


class OnDemand:
    """A module that is imported when it is first used, so that listing the kinds loads no solver."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)
