"""The runner for the user's command: it gets each grid in every way at once, inside the scratch copy."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from app.mirrors.tester.runs import CannotTestError, LineEnds, Request, Run
from app.mirrors.tester.terminal import STAND_INS
from app.mirrors.tester.terminal.confinement import Confinement
from app.mirrors.tester.terminal.inputs import Input, Inputs, absolute, named_in
from app.mirrors.tester.terminal.keyboard import Keyboard
from app.mirrors.tester.terminal.process import Launch, execute
from app.mirrors.tester.terminal.progress import Progress
from app.mirrors.tester.terminal.scratch import Scratch, is_virtual_environment

PACKAGE_RUNNERS = {"npm", "npx", "pnpm", "yarn", "bun", "bunx"}  # these would download what is left out
PROJECT_PATHS = ("PYTHONPATH", "NODE_PATH", "CLASSPATH", "PERL5LIB", "RUBYLIB")
NO_ASSERTS = "PYTHONOPTIMIZE"
MOST_BUILD_ROUNDS = 8
MOST_LEFTOVERS = 5  # a build makes more files than a log and a cache or two
MISSING = re.compile(r"(?i)not ?found|no such|no module|(?:cannot|can't|could not) (?:find|locate|open|load)")


class Program:
    def __init__(
        self,
        words: Sequence[str],
        inputs: Inputs,
        root: Path,
        progress: Progress,
        confinement: Confinement | None,
    ) -> None:
        self.inputs, self.shown, self.begin = inputs, shlex.join(words), progress.begin
        self.runs, self.notes = 0, list[str]()
        self._progress, self._folder, self._has_worked = progress, Path.cwd(), False
        self.scratch = Scratch(root, self._folder)
        self._grid_file = self.scratch.root / "grid.txt"
        self._environment = self._make_environment()
        self._words = self._command(words)
        self._confinement = confinement
        self._leftovers: set[Path] = set()
        self._keyboard = Keyboard(lambda request: self.run_once(request, at_terminal=True))

    def pause(self) -> None:
        """Only a signal interrupts this search."""

    def run(self, request: Request) -> Run:
        """Until it has worked once, it gets more time to build, and what it lacks."""
        for _ in range(MOST_BUILD_ROUNDS * 4):
            before = None if self._has_worked else self.scratch.files()
            run = self.run_once(request)
            made = set() if before is None else self._made_since(before)
            if len(made) <= MOST_LEFTOVERS and not any(os.access(path, os.X_OK) for path in made):
                self._leftovers |= made
            self._has_worked |= run.status == 0 or run.is_idle
            if self._has_worked or not request.grid or not self._mend(run, len(made) > MOST_LEFTOVERS):
                break
        return self._keyboard.explain(run, request)

    def run_once(self, request: Request, without: Input | None = None, at_terminal: bool = False) -> Run:
        grid = request.grid
        data = self._as_file(request)
        environment = self._environment | ({NO_ASSERTS: "1"} if request.without_asserts else {})
        self.runs += 1
        self._progress.show(f"run {self.runs}, {grid.rows}×{grid.columns}" if grid else "")
        inside = self.scratch.twin(self._folder)
        try:
            # A program that saves its answers would give the last grid's for this one.
            for path in self._leftovers:
                path.unlink(missing_ok=True)
            for each in self.inputs.real:
                self.scratch.put(each.path, data if grid and each != without else None)
            for each in self.inputs.examples:
                self.scratch.put(each.path, each.data if grid and each != without else None)
            self._grid_file.write_bytes(data)
            launch = Launch(self._words, inside, environment, self._grid_file, at_terminal)
            run = (self._confinement.execute if self._confinement else execute)(launch, request)
        except OSError as error:
            hint = " Give the command as separate words, or after `sh -c`." if " " in self._words[0] else ""
            raise CannotTestError(f"Cannot run {self.shown}: {error.strerror}.{hint}") from error
        if self._confinement and self._confinement.deserves_rerun:
            return self.run_once(request, without, at_terminal)
        # Errors should name the user's files, and not their twins.
        top = self.scratch.twin(Path(self._folder.anchor))
        err = run.err.replace(f"file://{inside}/", "").replace(f"{inside}{os.sep}", "").replace(str(top), "")
        return run._replace(err=err)

    def _made_since(self, before: set[Path]) -> set[Path]:
        inputs = {self.scratch.twin(Path(os.path.realpath(each.path))) for each in chain(*self.inputs)}
        made = self.scratch.files() - before - inputs - {self._grid_file}
        return {path for path in made if not path.is_symlink()}

    def _as_file(self, request: Request) -> bytes:
        """Their own grid is their own file, byte for byte, unless other line ends are being tried."""
        for each in self.inputs.real:
            if each.grid and each.grid == request.grid and LineEnds.of(each.data) == request.ends:
                return each.data
        return request.ends.written(request.grid).encode() if request.grid else b""

    def _mend(self, run: Run, has_built: bool) -> bool:
        """Change something that may have kept the program from working."""
        if run.status is None:
            return has_built and self.runs < MOST_BUILD_ROUNDS
        return bool(MISSING.search(run.err) or self.runs > 2) and self.scratch.bring_more(run.err)

    def _command(self, words: Sequence[str]) -> list[str]:
        named = set(named_in(words))
        if PACKAGE_RUNNERS & named or any("node_modules" in word for word in words):
            named.add("node_modules")
        for name in named:
            path = absolute(name)
            is_theirs = path.is_relative_to(self.scratch.top) or not Path(name).is_absolute()
            is_whole = self._folder.is_relative_to(path)
            if is_theirs and not is_whole and os.access(path, os.F_OK) and not _is_installed(path):
                self.scratch.bring(path)
        first, *rest = (self._moved(word).replace("{}", str(self._grid_file)) for word in words)
        if Path(words[0]).name == words[0]:
            # Windows would not find npm.cmd by itself.
            return [shutil.which(first) or first, *rest]
        path = absolute(words[0])
        is_copied = os.access(self.scratch.twin(path), os.F_OK) and not _is_installed(path)
        return [str(self.scratch.twin(path) if is_copied else path), *rest]

    def _moved(self, text: str) -> str:
        inputs = [path for each in self.inputs.real for path in (each.path, each.path.resolve())]
        shell_folder = Path(os.environ.get("PWD", self._folder))
        if shell_folder.resolve() == self._folder:
            text = re.sub(
                rf"(?<![\w./-]){re.escape(str(shell_folder))}(?![\w.-])", lambda _: str(self._folder), text
            )
        return self.scratch.moved(text, [self.scratch.top, *inputs])

    def _make_environment(self) -> dict[str, str]:
        scratch, theirs = (
            self.scratch,
            {name: self._moved(os.environ[name]) for name in PROJECT_PATHS if name in os.environ},
        )
        crates = [each for each in (self._folder, *self._folder.parents) if (each / "Cargo.toml").exists()]
        # These overrule Cargo's configuration, which may lead back to the real folder.
        target = str(scratch.twin(crates[-1] if crates else self._folder) / "target")
        own = {
            "PWD": str(scratch.twin(self._folder)),
            "PYTHONPATH": os.pathsep.join(filter(None, [str(STAND_INS), theirs.get("PYTHONPATH")])),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONUNBUFFERED": "1",  # so that its answers are seen if it then waits
            "GRIDLIGHT_GRID": str(self._grid_file),
            # If the real aocd is imported after all, it can neither submit nor touch its cache.
            "AOC_SESSION": "none",
            "AOCD_DIR": str(scratch.root / "aocd"),
            "CARGO_TARGET_DIR": target,
            "CARGO_BUILD_BUILD_DIR": target,
        }
        if "UV_PROJECT_ENVIRONMENT" in os.environ:
            own["UV_PROJECT_ENVIRONMENT"] = str(scratch.root / "environment")
        return dict(os.environ) | theirs | own


def _is_installed(path: Path) -> bool:
    """A virtual environment's programs work only where they are."""
    return is_virtual_environment(path.parent.parent)
