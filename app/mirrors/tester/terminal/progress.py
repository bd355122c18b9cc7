"""What is going on, on standard error: one line that changes in a terminal, and a line a stage elsewhere."""

import shutil
import sys
import time


class Progress:
    def __init__(self) -> None:
        self._stage, self._is_live = "", sys.stderr.isatty()
        self._began, self._begun = time.monotonic(), set[str]()

    def begin(self, stage: str) -> None:
        if stage not in self._begun and not self._is_live:
            print(f"{stage}...", file=sys.stderr, flush=True)
        self._stage = stage
        self._begun.add(stage)
        self.show("")

    def show(self, detail: str) -> None:
        self._draw(f"{self._stage}... {detail} {time.monotonic() - self._began:.0f} s")

    def clear(self) -> None:
        self._draw("")

    def _draw(self, line: str) -> None:
        if self._is_live:
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{line[:width]:{width}}\r", end="", file=sys.stderr, flush=True)
