"""The user's command, set up to get a grid in each of the three ways, inside the scratch copy."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from app.mirrors.grid import Grid
from app.mirrors.testing.errors import CannotTestError
from app.mirrors.testing.process import Run, execute
from app.mirrors.testing.scratch import Scratch, is_virtual_environment

PACKAGE_RUNNERS = {"npm", "npx", "pnpm", "yarn", "bun", "bunx"}  # these would download what is left out
PROJECT_PATHS = ("PYTHONPATH", "NODE_PATH", "CLASSPATH", "PERL5LIB", "RUBYLIB", "PWD")
BUILD_FOLDERS = ("CARGO_TARGET_DIR", "UV_PROJECT_ENVIRONMENT")


class Program:
    def __init__(self, words: Sequence[str], input_name: str, model: bytes, root: Path) -> None:
        """Test grids end their lines as `model` does, which is the user's own file."""
        self.input_name, self.shown = input_name, shlex.join(words)
        self.line_end = "\r\n" if b"\r\n" in model else "\n"
        self.ends_last_line = not model or model.endswith(b"\n")
        self._folder = Path.cwd()
        self._input = self._absolute(input_name)
        self.scratch = Scratch(root, self._folder)
        self.environment = self._environment()
        self._words = self._command(words)

    def run(self, grid: Grid | None, seconds: float) -> Run:
        """With None, there is no input file, and nothing on standard input."""
        text = "" if grid is None else grid.text if self.ends_last_line else grid.text[:-1]
        data, stdin = text.replace("\n", self.line_end).encode(), self.scratch.root / "stdin"
        try:
            self.scratch.put(self._input, data or None)
            stdin.write_bytes(data)
            run = execute(self._words, self.scratch.twin(self._folder), self.environment, stdin, seconds)
        except OSError as error:
            hint = " Give the command as separate words, or after `sh -c`." if " " in self._words[0] else ""
            raise CannotTestError(f"Cannot run {self.shown}: {error.strerror}.{hint}") from error
        # Errors should name the user's files, and not their twins.
        inside, top = self.scratch.twin(self._folder), self.scratch.twin(Path(self._folder.anchor))
        return run._replace(
            err=run.err.replace(f"file://{inside}/", "")
            .replace(f"{inside}{os.sep}", "")
            .replace(str(top), "")
        )

    def _absolute(self, name: str) -> Path:
        return Path(os.path.normpath(self._folder / name))

    def _command(self, words: Sequence[str]) -> list[str]:
        named = {part for word in words for part in (word, *re.split(r"""[\s=:;&|<>"']+""", word)) if part}
        if PACKAGE_RUNNERS & named or any("node_modules" in word for word in words):
            named.add("node_modules")
        for name in named:
            path = self._absolute(name)
            is_theirs = path.is_relative_to(self._folder) or not Path(name).is_absolute()
            is_whole = self._folder.is_relative_to(path)
            if is_theirs and not is_whole and os.access(path, os.F_OK) and not _is_installed(path):
                self.scratch.bring(path)
        grid_path = str(self.scratch.twin(self._input))
        first, *rest = (self._moved(word).replace("{}", grid_path) for word in words)
        if Path(words[0]).name == words[0]:
            # Windows would not find npm.cmd by itself.
            return [shutil.which(first) or first, *rest]
        path = self._absolute(words[0])
        is_copied = os.access(self.scratch.twin(path), os.F_OK) and not _is_installed(path)
        return [str(self.scratch.twin(path) if is_copied else path), *rest]

    def _moved(self, text: str) -> str:
        """With each absolute path to their folder or their input leading to its twin."""
        shell_folder = Path(os.environ.get("PWD", self._folder))
        theirs = {str(path): path for path in (self._input.resolve(), self._input, self._folder)}
        if shell_folder.resolve() == self._folder:
            theirs[str(shell_folder)] = self._folder
        pattern = "|".join(map(re.escape, sorted(theirs, key=len, reverse=True)))
        return re.sub(
            rf"(?<![\w./-])(?:{pattern})(?![\w.-])",
            lambda found: str(self.scratch.twin(theirs[found[0]])),
            text,
        )

    def _environment(self) -> dict[str, str]:
        return (
            dict(os.environ)
            | {name: self._moved(os.environ[name]) for name in PROJECT_PATHS if name in os.environ}
            | {name: str(self.scratch.root / name) for name in BUILD_FOLDERS if name in os.environ}
            | {"PWD": str(self.scratch.twin(self._folder)), "PYTHONDONTWRITEBYTECODE": "1"}
        )


def _is_installed(path: Path) -> bool:
    """A virtual environment's programs work only where they are."""
    return is_virtual_environment(path.parent.parent)
