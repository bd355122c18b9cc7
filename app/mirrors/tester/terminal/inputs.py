"""Finding their input. A mirror grid is known by what it holds, whatever its name."""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from app.mirrors.grid import Grid
from app.mirrors.parse import parse
from app.mirrors.tester.runs import CannotTestError
from app.mirrors.tester.terminal import USUAL_INPUT
from app.mirrors.tester.terminal.scratch import is_bulky, top_of
from app.reading import decode, unwrap
from app.settings import Settings
from app.text import Notes, PuzzleError

MOST_FILES = 30_000
LARGEST_EXAMPLE, USUAL_EXAMPLE = 30, 10  # tiles a side
MOST_SOURCE_BYTES = 300_000
BEGINS_WITH_A_ROW = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe)?\s*[./\\|\0-]{2,}(?:[\r\n]|\Z)")
SAYS_EXAMPLE = re.compile(r"(?i)example|sample|test|demo")
QUOTED_PATH = re.compile(r"""["'`]((?:[A-Za-z]:[\\/]|[~/]|\.\.)[^"'`\n]{1,300})["'`]""")
ROWS_IN_SOURCE = re.compile(r"(?:[./\\|-]{8,}+[^./\\|-]{1,20}+){6}")


class Input(NamedTuple):
    path: Path
    data: bytes = b""
    grid: Grid | None = None
    trouble: str = ""  # why it is not a grid

    @property
    def name(self) -> str:
        return os.path.relpath(self.path) if self.path.is_relative_to(top_of(Path.cwd())) else str(self.path)


class Inputs(NamedTuple):
    """The likeliest of each come first."""

    real: list[Input]
    examples: list[Input]


def absolute(name: str) -> Path:
    return Path(os.path.normpath(Path.cwd() / name))


def named_in(words: Sequence[str]) -> list[str]:
    """All that may be a file's name, even inside `sh -c`."""
    return [
        *dict.fromkeys(it for word in words for it in (word, *re.split(r"""[\s=:;&|<>"']+""", word)) if it)
    ]


def find_inputs(words: Sequence[str], chosen: str | None, settings: Settings) -> Inputs:
    if chosen:
        try:
            return Inputs([_read(absolute(chosen), settings)], [])
        except OSError as error:
            raise CannotTestError(f"Cannot read {chosen}: {error.strerror}.") from error
    found = named = _grids_among(map(absolute, named_in(words)), settings)
    if not found:
        source = source_of(words)
        above = [absolute(each) for each in QUOTED_PATH.findall(source) if each.startswith("..")]
        found = _grids_among(iter(dict.fromkeys([*above, *islice(_nearby(), MOST_FILES)])), settings)
        found.sort(key=lambda each: each.path.name not in source)
    usual = Input(absolute(USUAL_INPUT))
    with suppress(OSError):
        usual = _read(usual.path, settings)
    if usual.grid and usual not in found:
        found.append(usual)
    largest = max((each.grid.rows for each in found if each.grid), default=0)
    small = [each for each in found if each.grid and each.grid.rows <= LARGEST_EXAMPLE]
    real = [each for each in found if each not in small or (each.grid and each.grid.rows == largest)]
    # An example that is all that the program reads is found out by running it.
    real = [each for each in real if each not in small or each == usual or not _is_example(each)] or named
    # A program that opens the usual name gets the grid even if there is no such file.
    return Inputs(real + ([] if usual.grid else [usual]), [each for each in found if each not in real])


def _is_example(small: Input) -> bool:
    return bool(SAYS_EXAMPLE.search(small.path.name) or (small.grid and small.grid.rows == USUAL_EXAMPLE))


def cached_by_aocd(settings: Settings) -> Input | None:
    folder = Path(os.environ.get("AOCD_DIR", "~/.config/aocd")).expanduser()
    return next(iter(_grids_among(folder.glob("*/2023_16_input.txt"), settings)), None)


def grid_at_absolute_path(words: Sequence[str], settings: Settings) -> Input | None:
    paths = [Path(os.path.expanduser(each)) for each in QUOTED_PATH.findall(source_of(words))]  # noqa: PTH111
    return next(iter(_grids_among((each for each in paths if each.is_absolute()), settings)), None)


def fixed_input(words: Sequence[str], settings: Settings) -> str | None:
    """What the source shows of why the program does not read the test grid."""
    if fixed := grid_at_absolute_path(words, settings):
        return f"It names {fixed.path} by an absolute path, which leads out of the copy. Make that relative."
    if any(len(set(rows) & set("./\\|")) > 2 for rows in ROWS_IN_SOURCE.findall(source_of(words))):
        return (
            "It has a grid in its source. If that is the one it solves, have it read a file. "
            "If it stops at a check on that grid, take the check out while you test."
        )
    return None


def source_of(words: Sequence[str]) -> str:
    texts = list(words)
    for path in map(absolute, named_in(words)):
        with suppress(OSError):
            if path.is_file() and path.stat().st_size < MOST_SOURCE_BYTES:
                texts.append(path.read_text(errors="replace"))
    return "\n".join(texts)


def _nearby() -> Iterator[Path]:
    """The files in this folder, and then in each above it up to the root of the repository."""
    here = Path.cwd()
    done: set[Path] = set()
    for start in (each for each in (here, *here.parents) if each.is_relative_to(top_of(here))):
        folders = deque([start])
        while folders:
            with suppress(OSError):
                for path in sorted(folders.popleft().iterdir()):
                    if not path.is_dir():
                        yield path
                    elif (real := path.resolve()) not in done and not is_bulky(path):
                        done.add(real)
                        folders.append(path)
        done.add(start)


def _grids_among(paths: Iterator[Path], settings: Settings) -> list[Input]:
    found = []
    for path in paths:
        with suppress(OSError):
            if path.is_file() and path.stat().st_size:
                with path.open("rb") as file:
                    if BEGINS_WITH_A_ROW.match(file.read(256)):
                        found.append(_read(path, settings))
    return [each for each in found if each.grid and each.grid.rows > 1 and len(set(each.grid.text)) > 2]


def _read(path: Path, settings: Settings) -> Input:
    with path.open("rb") as file:
        data = file.read(settings.max_request_bytes)
    notes = Notes()
    try:
        return Input(path, data, parse(unwrap(decode(data, notes), notes, settings), notes, settings))
    except PuzzleError as error:
        return Input(path, trouble=str(error) if data.strip() else "")
