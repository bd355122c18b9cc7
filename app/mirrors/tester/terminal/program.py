"""The runner for the user's command. It runs in the scratch copy, and gets each grid in every way at once."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from app.mirrors.tester.runs import CannotTestError, LineEnds, Request, Run
from app.mirrors.tester.terminal import STAND_INS
from app.mirrors.tester.terminal.confinement import Confinement
from app.mirrors.tester.terminal.inputs import Input, Inputs, absolute, named_in
from app.mirrors.tester.terminal.process import Launch, execute, has_terminals
from app.mirrors.tester.terminal.report import Progress
from app.mirrors.tester.terminal.scratch import Scratch, is_installed, real_path

PACKAGE_RUNNERS = {"npm", "npx", "pnpm", "yarn", "bun", "bunx"}  # These would download what was left out.
PROJECT_PATHS = ("PYTHONPATH", "NODE_PATH", "CLASSPATH", "PERL5LIB", "RUBYLIB")
MOST_BUILD_ROUNDS = 8
MOST_LEFTOVERS = 5  # A build makes more files than a log and a cache or two.
MISSING = re.compile(r"(?i)not ?found|no such|no module|(?:cannot|can't|could not) (?:find|locate|open|load)")
SMALL_GRID, QUICK_SECONDS = 30 * 30, 2  # A crash is tried at a terminal only if it is small or quick.


class Program:
    def __init__(
        self,
        words: Sequence[str],
        inputs: Inputs,
        root: Path,
        progress: Progress,
        confinement: Confinement | None,
    ) -> None:
        self.words, self.inputs, self.runs = words, inputs, 0
        self.begin, self._progress, self._confinement = progress.begin, progress, confinement
        self._folder, self._has_worked = Path.cwd(), False
        self.scratch = Scratch(root, self._folder)
        self._grid_file = self.scratch.root / "grid.txt"
        self._environment, self._command = self._make_environment(), self._make_command()
        self.leftovers: set[Path] = set()
        self._wants_key: dict[str, bool] = {}  # by kind of error

    @property
    def is_confined(self) -> bool:
        return self._confinement is not None

    @property
    def grid_files(self) -> list[Path]:
        """The files in the copy that hold each test grid. The first is standard input."""
        return [self._grid_file, *(self.scratch.twin(real_path(file.path)) for file in self.inputs.real)]

    def pause(self) -> None:
        """Do nothing, since only a signal interrupts a search in a terminal."""

    def run(self, request: Request) -> Run:
        run = self.run_once(request) if self._has_worked else self._run_until_working(request)
        if not request.grid or not run.status or run.refused or not _numbers(run):
            return run
        # It printed numbers and then crashed, perhaps at "Press Enter". Each kind of error is tried once.
        kind = repr(run.error_kind)
        is_cheap = request.grid.tiles.size <= SMALL_GRID or run.seconds < QUICK_SECONDS
        if kind not in self._wants_key and is_cheap and has_terminals():
            self._wants_key[kind] = self._survives_at_terminal(run, request)
        return run._replace(wants_key=self._wants_key.get(kind, False))

    def run_once(self, request: Request, without: Input | None = None, at_terminal: bool = False) -> Run:
        """Run the command on the request's grid. The file `without` is missing from the copy meanwhile."""
        inside, prepare = self.scratch.twin(self._folder), partial(self._prepare_run, request, without)
        environment = self._environment | ({"PYTHONOPTIMIZE": "1"} if request.without_asserts else {})
        launch = Launch(
            self._command,
            inside,
            environment,
            request.seconds,
            self._grid_file,
            request.is_enough,
            at_terminal,
        )
        try:
            prepare()
            run = self._confinement.execute(launch, prepare) if self._confinement else execute(launch)
        except OSError as error:
            hint = " Give the command as separate words, or after `sh -c`." if " " in self._command[0] else ""
            raise CannotTestError(f"Cannot run {shlex.join(self.words)}: {error.strerror}.{hint}") from error
        # Errors should name the user's files, and not their twins.
        top = self.scratch.twin(Path(self._folder.anchor))
        err = run.err.replace(f"file://{inside}/", "").replace(f"{inside}{os.sep}", "").replace(str(top), "")
        return run._replace(err=err)

    def _prepare_run(self, request: Request, without: Input | None) -> None:
        """Count the run, and put its grid in place of each input."""
        grid, data = request.grid, self._as_file(request)
        self.runs += 1
        self._progress.show(f"run {self.runs}, {grid.rows}×{grid.columns}" if grid else "")
        # A program that saves its answers would otherwise give the last grid's answers for this one.
        for path in self.leftovers:
            path.unlink(missing_ok=True)
        for file in self.inputs.real:
            self.scratch.put(file.path, data if grid and file != without else None)
        for file in self.inputs.examples:
            self.scratch.put(file.path, file.data if grid and file != without else None)
        self._grid_file.write_bytes(data)

    def _as_file(self, request: Request) -> bytes:
        """Return the grid's bytes. The user's own grid is their exact file, if the line ends are the same."""
        if not request.grid:
            return b""
        for file in self.inputs.real:
            if file.grid == request.grid and LineEnds.of(file.data) == request.ends:
                return file.data
        return request.ends.written(request.grid).encode()

    def _run_until_working(self, request: Request) -> Run:
        """Run it again for as long as it seems to be building, or to lack files that the copy left out."""
        for _ in range(MOST_BUILD_ROUNDS * 4):
            run = self.run_once(request)
            made = self.scratch.take_new_files() - {self._grid_file}
            has_built = len(made) > MOST_LEFTOVERS
            if not has_built and not any(os.access(path, os.X_OK) for path in made):
                self.leftovers |= made
            self._has_worked = run.status == 0 or run.is_idle
            if self._has_worked or not request.grid:
                break
            if run.status is None:
                may_work = has_built and self.runs < MOST_BUILD_ROUNDS
            else:
                may_work = bool(MISSING.search(run.err) or self.runs > 2) and self.scratch.bring_more(run.err)
            if not may_work:
                break
        return run

    def _survives_at_terminal(self, crash: Run, request: Request) -> bool:
        """Return whether the program gives the same answer without crashing when it has a keyboard."""
        # Before this time, it may only be sleeping on its way to the same crash.
        past_crash = 1.5 * crash.seconds + 0.5
        # At a terminal it may do something else, such as print its usage. A 1 or a 2 may only name a part.
        answers = _numbers(crash) - {"1", "2"} or _numbers(crash)

        def is_waiting(run: Run) -> bool:
            return run.is_idle and run.seconds > past_crash and bool(_numbers(run) & answers)

        request = request._replace(seconds=2 * past_crash + 2, is_enough=is_waiting)
        run = self.run_once(request, at_terminal=True)
        return is_waiting(run) or (run.status == 0 and bool(_numbers(run) & answers))

    def _make_command(self) -> list[str]:
        """Copy the files that the user's command names, and return the command with their twins' paths."""
        named = set(named_in(self.words))
        if PACKAGE_RUNNERS & named or any("node_modules" in word for word in self.words):
            named.add("node_modules")
        for name in named:
            path = absolute(name)
            is_theirs = path.is_relative_to(self.scratch.top) or not Path(name).is_absolute()
            holds_folder = self._folder.is_relative_to(path)
            if is_theirs and not holds_folder and os.access(path, os.F_OK) and not is_installed(path):
                self.scratch.bring(path)
        first, *rest = (self._moved(word).replace("{}", str(self._grid_file)) for word in self.words)
        if Path(self.words[0]).name == self.words[0]:
            # Windows would not find npm.cmd by itself.
            return [shutil.which(first) or first, *rest]
        path = absolute(self.words[0])
        is_copied = os.access(self.scratch.twin(path), os.F_OK) and not is_installed(path)
        return [str(self.scratch.twin(path) if is_copied else path), *rest]

    def _make_environment(self) -> dict[str, str]:
        theirs = {name: self._moved(os.environ[name]) for name in PROJECT_PATHS if name in os.environ}
        crates = [path for path in (self._folder, *self._folder.parents) if (path / "Cargo.toml").exists()]
        target = str(self.scratch.twin(crates[-1] if crates else self._folder) / "target")
        ours = {
            "PWD": str(self.scratch.twin(self._folder)),
            "PYTHONPATH": os.pathsep.join(filter(None, [str(STAND_INS), theirs.get("PYTHONPATH")])),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONUNBUFFERED": "1",  # Its answers must be seen even if it then waits.
            "GRIDLIGHT_GRID": str(self._grid_file),
            # If the real aocd is imported after all, it can neither submit nor touch its cache.
            "AOC_SESSION": "none",
            "AOCD_DIR": str(self.scratch.root / "aocd"),
            # These overrule Cargo's configuration, which may lead back to the real folder.
            "CARGO_TARGET_DIR": target,
            "CARGO_BUILD_BUILD_DIR": target,
        }
        if "UV_PROJECT_ENVIRONMENT" in os.environ:
            ours["UV_PROJECT_ENVIRONMENT"] = str(self.scratch.root / "environment")
        return dict(os.environ) | theirs | ours

    def _moved(self, text: str) -> str:
        """Return the text with each absolute path into the project, or to an input, leading to its twin."""
        inputs = [path for file in self.inputs.real for path in (file.path, file.path.resolve())]
        # The shell may know this folder by a path that goes through a link.
        shell_folder = Path(os.environ.get("PWD", self._folder))
        if shell_folder.resolve() == self._folder:
            whole_path = rf"(?<![\w./-]){re.escape(str(shell_folder))}(?![\w.-])"
            text = re.sub(whole_path, lambda _: str(self._folder), text)
        return self.scratch.moved(text, [self.scratch.top, *inputs])


def _numbers(run: Run) -> set[str]:
    return set(re.findall(r"\d+", run.out))
