"""A terminal for a program to run at, where the grid has been typed and then Enter is pressed many times."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import IO, Any

if sys.platform != "win32":
    import fcntl
    import termios

CTRL_D = b"\x04"
MOST_PRESSES = 500
ROWS_AND_COLUMNS = 150, 250  # room to draw a real input


@contextmanager
def typed_at(text: bytes) -> Iterator[tuple[dict[str, Any], IO[bytes]]]:
    """Yields Popen's options, and the screen for the caller to read and close."""
    assert sys.platform != "win32"
    ours, theirs = os.openpty()
    try:
        modes = termios.tcgetattr(theirs)
        modes[0] &= ~termios.ICRNL
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(theirs, termios.TCSANOW, modes)
        termios.tcsetwinsize(theirs, ROWS_AND_COLUMNS)
        # After half a line, the first Ctrl-D only sends that.
        keys = text + CTRL_D * (1 if text.endswith(b"\n") else 2)
        # With Ctrl-D after them, a program that reads all its input a second time does not seem to wait.
        keys += b"\n" * MOST_PRESSES + CTRL_D
        # A terminal holds few keys, so a large grid is typed while the program reads.
        Thread(target=_type, args=(os.dup(ours), keys), daemon=True).start()
        # Curses wants the terminal on standard output too, and /dev/tty is the controlling terminal.
        options = {"stdin": theirs, "stdout": theirs, "preexec_fn": lambda: fcntl.ioctl(0, termios.TIOCSCTTY)}
        yield options, os.fdopen(ours, "rb", buffering=0)
    finally:
        os.close(theirs)


def _type(terminal: int, keys: bytes) -> None:
    with suppress(OSError), os.fdopen(terminal, "wb") as keyboard:  # The program may end without reading.
        keyboard.write(keys)
