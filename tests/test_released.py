"""What has been released keeps its import path and its arguments.

released.txt has a name a line, and for what can be called its parameters, with = after those that have a
default. Lines are only ever added to it.
"""

import inspect
import pkgutil
from pathlib import Path

import pytest

from app.mirrors.grid import Grid
from app.web.mirrors.result import Result
from app.web.mirrors.view import View
from tests.samples import DAY_16

RELEASED = Path(__file__).with_name("released.txt").read_text().splitlines()


def parameters_of(function):
    """As released.txt spells them."""
    marks = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [
        marks.get(each.kind, "") + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
    ]


def still_takes(now, released):
    """A parameter may gain a default, and new ones that have defaults may follow."""
    kept, added = now[: len(released)], now[len(released) :]
    return (
        len(kept) == len(released)
        and all(new in (old, f"{old}=") for old, new in zip(released, kept, strict=True))
        and all(new.endswith("=") or new.startswith("*") for new in added)
    )


@pytest.mark.parametrize("line", RELEASED)
def test_a_released_name_still_works(line):
    name, callable_with, parameters = line.removesuffix(")").partition("(")
    found = pkgutil.resolve_name(name)
    assert not callable_with or still_takes(parameters_of(found), parameters.replace(",", " ").split())


@pytest.mark.parametrize(
    ("now", "fits"),
    [("a b=", True), ("a= b= c=", True), ("a b= c", False), ("a b", False), ("b= a", False), ("a", False)],
)
def test_which_changes_keep_a_call_working(now, fits):
    assert still_takes(now.split(), ["a", "b="]) == fits


@pytest.mark.parametrize(("view", "gives"), [(View(), 47), (View(part="2"), 52)])
def test_a_result_still_lists_what_each_mistake_gives(client, view, gives):
    with client.application.test_request_context():
        mistakes = Result("", Grid(DAY_16), view).mistakes()
    assert {each.name: each.gives for each in mistakes}["start-counted"] == gives
