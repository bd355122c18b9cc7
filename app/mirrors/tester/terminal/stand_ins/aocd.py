"""A stand-in for the advent-of-code-data package, which serves the test grid and submits nothing.

It is imported by someone else's program, so it must run on any Python 3, and import nothing of Gridlight's.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

# This one module serves as the package and as each of its submodules.
__path__: list[str] = []
models = post = get = transforms = exceptions = sys.modules[__name__]
for _name in ("models", "post", "get", "transforms", "exceptions"):
    sys.modules["aocd." + _name] = models


class AocdError(Exception):
    pass


def get_data(*_: Any, **__: Any) -> str:
    return Path(os.environ["GRIDLIGHT_GRID"]).read_text().rstrip("\n")


def submit(answer: Any, part: str | None = None, *_: Any, **__: Any) -> None:
    """Print the answer, since some programs show it in no other way."""
    print(f"Submitted for part {part}: {answer}" if part else f"Submitted: {answer}")


class Puzzle:
    example_data = (Path(__file__).parents[3] / "examples" / "day-16.txt").read_text().rstrip()
    examples = (SimpleNamespace(input_data=example_data, answer_a="46", answer_b="51", extra=None),)
    answered_a = answered_b = False
    title = "The Floor Will Be Lava"
    input_data = property(get_data)
    answer_a = property(lambda _: None, lambda _, answer: submit(answer, "a"))
    answer_b = property(lambda _: None, lambda _, answer: submit(answer, "b"))

    def __init__(self, year: int = 2023, day: int = 16, user: Any = None) -> None:
        self.year, self.day = year, day


def __getattr__(name: str) -> Any:
    made = {"data": get_data, "lines": lambda: get_data().splitlines(), "puzzle": Puzzle}
    if name not in made:
        raise AttributeError(f"Gridlight's stand-in for aocd has no {name}")
    return made[name]()  # type: ignore[operator]
