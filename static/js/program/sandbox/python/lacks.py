"""Seeing a program ask for what Pyodide does not have, even if it then catches the error.

Each exception is looked at as it reaches the program's own code. One that the standard library raises and
handles by itself never does.
"""

import errno
import linecache
import re
import sys
import traceback
from types import ModuleType

from _page import REAL_NAMES, lack

from .imports import PACKAGE

TOOL = 4  # one of the ids that sys.monitoring keeps for no one
SUSPECTS = (AttributeError, ImportError, MemoryError, OSError, RuntimeError)
UNSUPPORTED = {errno.ENOSYS, errno.ENOTSUP, errno.ENOTTY, errno.ENOPROTOOPT, errno.EPROTONOSUPPORT}
NEEDS_PROCESSES = re.compile(r"^/lib/.*/(?:threading|multiprocessing|concurrent|subprocess)\b")
IMPORT = re.compile(r"\s*(?:from|import) +(\.*)([\w.]*)(?: +import +(\w+))?")
STAND_INS = ("aocd", "tqdm")
IN_CPYTHON = frozenset(REAL_NAMES.split())


def watch(own_files):
    def raised(code, offset, error, suspects=SUSPECTS, is_a=isinstance):
        # A program may raise millions of its own, so those are let go quickly.
        if is_a(error, suspects) and code.co_filename in own_files and not is_a(error, RecursionError):
            line = linecache.getline(code.co_filename, sys._getframe(1).f_lineno)
            if not hasattr(error, "_was_seen") and (found := lack_in(error, line, own_files)):
                lack(*found)
            error._was_seen = True

    sys.monitoring.use_tool_id(TOOL, "gridlight")
    sys.monitoring.register_callback(TOOL, sys.monitoring.events.RAISE, raised)
    sys.monitoring.set_events(TOOL, sys.monitoring.events.RAISE)


def lack_in(error, line, own_files):
    """What the sandbox cannot do, and the name of what it lacks. None if the error is the program's own."""
    if isinstance(error, AttributeError):
        owner = error.obj.__name__ if isinstance(error.obj, ModuleType) else type(error.obj).__module__
        return _missing_name(owner, error.name)
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    if any(map(NEEDS_PROCESSES.match, files)) or str(error) == "can't start new thread":
        return "fork", ""
    if isinstance(error, ImportError):
        return _missing_import(error, IMPORT.match(line))
    if isinstance(error, MemoryError):
        return "have", "Enough memory"
    is_unwritten = isinstance(error, NotImplementedError) and files and files[-1] not in own_files
    if is_unwritten or getattr(error, "errno", None) in UNSUPPORTED:
        return "call", ""
    return None


def _missing_name(module, name):
    """A name that CPython lacks too is a typo."""
    is_real = f"{module}.{name}" in IN_CPYTHON or module in STAND_INS
    return ("have", f"{module}.{name}") if is_real else None


def _missing_import(error, written):
    if not isinstance(error, ModuleNotFoundError) and not (written and not written[2]):
        return _missing_name(error.name, error.name_from)
    name = (error.name or "").removeprefix(PACKAGE).removeprefix("_up").lstrip(".")
    if written and (written[1] or name.partition(".")[0] in written[2]):
        name = written[2] or written[3]
    is_known = name.partition(".")[0] in (*sys.stdlib_module_names, *STAND_INS)
    return "have" if is_known else "import", name
