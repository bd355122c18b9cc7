"""What a kind of puzzle offers to the rest of the app. Each puzzle fills one in, in its own kind.py."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line


class Puzzle(Protocol):
    @property
    def text(self) -> str:
        """The clean text: the same however the puzzle was pasted."""


P = TypeVar("P", bound=Puzzle)


class Parts(Flag):
    """What a text holds, whether or not it is sound."""

    GRID = auto()
    CLUES = auto()
    WHOLE = GRID | CLUES


class ExampleFile(NamedTuple):
    path: Path  # of its clean text; the stem is its name in URLs, so no two kinds may share one
    title: str
    caption: str
    to_play: bool = False  # its card opens it unsolved


class Thumbnail(NamedTuple):
    template: str  # of an SVG
    values: dict[str, Any]


# Serves a clean text and opens it, with a query, in a browser. The last argument is told the link.
Show = Callable[[str, str, Callable[[str], None]], None]


class Command(NamedTuple):
    """A subcommand of `gridlight` that only one puzzle has."""

    name: str
    help: str
    add_arguments: Callable[[ArgumentParser], None]  # --help calls it, so it imports nothing slow
    run: Callable[[Namespace, Settings, Show], int]  # returns the exit status


@dataclass(frozen=True)
class Kind(Generic[P]):
    name: str
    label: str
    parse: Callable[[list[Line], Notes, Settings], P]  # from a user's lines
    load: Callable[[str], P]  # from its own clean text, whatever today's limits are
    is_heavy: Callable[[P], bool]  # it takes much time or memory
    answer: Callable[[P], dict[str, Any]]
    as_text: Callable[[dict[str, Any]], str]
    play_suffix: str  # what the Play button adds to its link
    check_suffix: str = ""  # the same, for someone who wants to check their answer before they see ours
    claim: Callable[[list[Line]], float] = lambda lines: 0  # on a text: 0 is none, and 1 or more a sure one
    # Whether the text has this kind's clues. If it reads as no other kind, this one then says what is wrong.
    has_clues: Callable[[list[Line]], bool] = lambda lines: False
    shape: str = ""  # a sentence on what its text looks like, for when no kind claims a text
    noun: str = ""  # the label as it stands inside a sentence, where that differs
    about: str = ""  # follows the noun on the home page
    examples: tuple[ExampleFile, ...] = ()
    thumbnail: Callable[[P], Thumbnail] | None = None
    web_module: str | None = None  # its `blueprint` has this kind's name, and a `page` route
    commands: tuple[Command, ...] = ()
    answer_spoils: bool = False  # so an upload waits for Play or Solve
    # Given a pasted text and what it was read as, or None: raises if the text has a better use.
    refuse: Callable[[str, Puzzle | None], None] = lambda text, puzzle: None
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
