"""Running the mender in the scratch copy, and turning its fix into a diff of the user's own files."""

import json
import os
import re
import time
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from app.mirrors.tester.finding import Finding
from app.mirrors.tester.mend.edit import LineMatcher
from app.mirrors.tester.mend.trial import Ending
from app.mirrors.tester.mending import job_for, mender_modules
from app.mirrors.tester.runs import Request, Run, RunVerdict
from app.mirrors.tester.terminal.inputs import MOST_SOURCE_BYTES, absolute, named_in
from app.mirrors.tester.terminal.program import Program
from app.mirrors.tester.terminal.report import Mended, Progress
from app.mirrors.tester.terminal.scratch import is_installed, real_path

GRACE_SECONDS = 2
TIMES_ITS_LIMIT = 5  # The mender counts the processor's time, and a busy machine may give it a fifth of that.
# The file's opening comments stay above this, since they may name its interpreter and its packages.
STARTER = """
import sys
sys.modules.pop("app", None)  # The program may be in a package of that name.
sys.path.insert(0, {folder!a})
from app.mirrors.tester.mend.python.process import main
del sys.path[0]
main({orders!a}, globals())
"""
OPENING_COMMENTS = re.compile(rb"(?:\xef\xbb\xbf)?(?:[ \t]*(?:#[^\r\n]*)?[\r\n])*")
MODULE = re.compile(r"(?:^|\s)-[A-Za-z]*m\s*([\w.]+)")
PYTHON_SCRIPT = re.compile(rb"#![^\n]*(?:python|pypy|uv )")
STOPPED = "The search for a fix was stopped."
NOT_FOUND = "No small edit that was tried mends it."
DID_NOT_START = "No fix was looked for. That needs Python 3.9 or later, and a command that runs {}."
DID_NOT_HOLD = "No fix is offered. An edit seemed to mend it, but not when your own command was run on it."


def main_file(words: Sequence[str]) -> Path | None:
    """Return the Python file that a command runs: one that it names, or that its script or Makefile names."""
    scripts = filter(_is_source, map(absolute, named_in([*words, "Makefile"] if "make" in words else words)))
    texts = (script.read_text(errors="replace") for script in scripts)
    for command in [words, *(text.split() for text in texts if text.startswith("#!") or "make" in words)]:
        paths = list(map(absolute, named_in(command)))
        for module in MODULE.findall(" ".join(command)):
            for folder in (".", *os.environ.get("PYTHONPATH", "").split(os.pathsep), "src"):
                stem = absolute(folder).joinpath(*module.split("."))
                paths[:0] = [stem / "__main__.py", Path(f"{stem}.py")]
        for path in filter(_is_source, paths):
            if path.suffix == ".py" or PYTHON_SCRIPT.match(path.read_bytes()):
                return real_path(path)
    return None


def _is_source(path: Path) -> bool:
    with suppress(OSError, ValueError):
        is_small_file = path.is_file() and path.stat().st_size < MOST_SOURCE_BYTES
        return is_small_file and os.access(path, os.R_OK) and not is_installed(path)
    return False


class Mender:
    """Starts the mender by the user's own command, and again if an edited copy kills it or freezes it."""

    def __init__(self, program: Program, finding: Finding, main: Path, progress: Progress) -> None:
        assert finding.fault
        self._program, self._finding, self._fault, self._progress = program, finding, finding.fault, progress
        self._main, self._copy = program.scratch.twin(main), program.scratch.twin(Path(main.anchor))
        self._anchor, self._folder = Path(main.anchor), program.scratch.root / "mender"
        self._messages: list[dict[str, Any]] = []
        self._bytes_heard, self._frozen_at = 0, 0.0

    def search(self, seconds: float) -> None:
        if not self._main.is_file():
            return  # It lies outside the copy.
        self._progress.begin("Looking for a fix")
        deadline = time.monotonic() + seconds
        for name, text in mender_modules().items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / name).write_text(text, encoding="utf-8")
        job = job_for(self._finding, seconds)
        while (left := deadline - time.monotonic()) > 0:
            heard = len(self._messages)
            self._start(job | {"seconds": left})
            if len(self._messages) == heard or "done" in self._messages[-1]:
                return
            self._messages.append({"died": Ending.CRASHED.value})

    def _start(self, job: dict[str, Any]) -> None:
        """Run the user's command with the mender's starter in place of its main file."""
        source, orders, kept = self._main.read_bytes(), self._folder / "orders.json", self._folder / "main"
        kept.write_bytes(source)
        places = {
            "copy": self._copy,
            "main": self._main,
            "main_kept": kept,
            "messages": self._folder / "messages",
            "inputs": self._program.grid_files,
            "leftovers": list(self._program.leftovers),
        }
        orders.write_text(json.dumps({**places, "job": job, "earlier": self._messages}, default=str))
        opening = next(OPENING_COMMENTS.finditer(source))[0]
        starter = opening + STARTER.format(folder=str(self._folder), orders=str(orders)).encode()
        seconds = job["seconds"] + GRACE_SECONDS
        self._frozen_at = time.monotonic() + seconds
        with _holding({self._main: starter}):
            self._program.run_once(Request(self._fault.grid, seconds, is_enough=self._is_frozen))
        self._listen()

    def _is_frozen(self, _: Run) -> bool:
        self._listen()
        return time.monotonic() > self._frozen_at

    def _listen(self) -> None:
        with suppress(FileNotFoundError), (self._folder / "messages").open("rb") as file:
            file.seek(self._bytes_heard)
            for line in file.read().split(b"\n")[:-1]:
                self._bytes_heard += len(line) + 1
                self._messages.append(message := json.loads(line))
                if "seconds" in message:
                    self._frozen_at = time.monotonic() + TIMES_ITS_LIMIT * message["seconds"] + GRACE_SECONDS
                if "stage" in message:
                    tried = f"{message['tried']:,} edits," if "tried" in message else ""
                    self._progress.begin(message["stage"], tried)

    def outcome(self, was_stopped: bool) -> Mended:
        """Return what the search came to. A fix must also hold when the user's command runs its files."""
        self._listen()
        outcome = next(
            (message["outcome"] for message in reversed(self._messages) if "outcome" in message), None
        )
        if not outcome and was_stopped:
            return Mended(STOPPED)
        if not outcome:
            return Mended(NOT_FOUND if self._messages else DID_NOT_START.format(self._main.name))
        if "files" not in outcome:
            return Mended(outcome["said"])
        edited = {Path(twin): _encoded(text, Path(twin)) for twin, text in outcome["files"].items()}
        if not self._holds(edited, outcome["only_part"]):
            return Mended(DID_NOT_HOLD)
        diff = b"".join(_diff(self._name_of(twin), twin.read_bytes(), data) for twin, data in edited.items())
        places = [
            (self._name_of(Path(hunk["file"])), line) for hunk in outcome["hunks"] for line in hunk["lines"]
        ]
        return Mended(outcome["said"], outcome["causes"], places, diff, outcome["only_part"])

    def _name_of(self, twin: Path) -> str:
        """Return the path of the user's own file, from the folder where the command ran."""
        return Path(os.path.relpath(self._anchor / twin.relative_to(self._copy))).as_posix()

    def _holds(self, edited: Mapping[Path, bytes], only_part: int | None) -> bool:
        runs, fault = self._finding.runs, self._fault
        with _holding(edited):
            outcome = runs.aside(
                fault.grid, runs.fair_seconds(fault) + GRACE_SECONDS, ends=self._finding.usual_ends
            )
        if only_part:
            return only_part not in outcome.wrong_parts
        # The tester may have taken a lone answer for the wrong part's.
        is_other_part = len(runs.selectors) == 1 and outcome.got(outcome.part) in outcome.right
        return outcome.verdict is RunVerdict.RIGHT or (outcome.has_ended_well and is_other_part)


@contextmanager
def _holding(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """Give some files of the copy other contents for a while."""
    before = {path: path.read_bytes() for path in contents}
    try:
        for path, data in contents.items():
            path.chmod(path.stat().st_mode | 0o200)
            path.write_bytes(data)
        yield
    finally:
        for path, data in before.items():
            path.write_bytes(data)


def _encoded(text: str, file: Path) -> bytes:
    """Return a Python file's new text in the encoding that it has, with any byte-order mark."""
    return text.encode(tokenize.detect_encoding(BytesIO(file.read_bytes()).readline)[0])


def _diff(name: str, old: bytes, new: bytes) -> bytes:
    """Return a unified diff. Without git's own header, `git apply` takes its paths from this folder."""
    path = os.fsencode(f"{name}\t" if " " in name else name)
    before, after = BytesIO(old).readlines(), BytesIO(new).readlines()
    lines = [b"--- a/%b\n" % path, b"+++ b/%b\n" % path]
    for group in LineMatcher(before, after).get_grouped_opcodes():
        (_, first, _, start, _), (_, _, last, _, end) = group[0], group[-1]
        lines.append(b"@@ -%d,%d +%d,%d @@\n" % (first + 1, last - first, start + 1, end - start))
        for kind, first, last, start, end in group:
            lines += [(b" " if kind == "equal" else b"-") + line for line in before[first:last]]
            if kind != "equal":
                lines += [b"+" + line for line in after[start:end]]
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
    )
