"""Run a pasted program inside Pyodide, as `python main.py` would, and say how it ended and what it lacked.

Nothing here tidies up, because main.js puts the interpreter's memory back before each run. The module
`_page` also comes from main.js.
"""

import atexit
import builtins
import errno
import gc
import importlib
import json
import linecache
import math
import os
import random
import re
import sys
import termios
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from _page import REAL_NAMES, lack, stop_after

from .environment import PACKAGE, OwnModules, install

BUILTINS = vars(builtins)
CLEAN_BUILTINS = BUILTINS.copy()  # the program may replace builtins that this module needs afterwards
MONITOR_ID = 4  # one of the tool ids that sys.monitoring does not reserve
SUSPECTS = (AttributeError, ImportError, MemoryError, OSError, RuntimeError)
UNSUPPORTED = {errno.ENOSYS, errno.ENOTSUP, errno.ENOTTY, errno.ENOPROTOOPT, errno.EPROTONOSUPPORT}
NEEDS_PROCESSES = re.compile(r"^/lib/.*/(?:threading|multiprocessing|concurrent|subprocess)\b")
IMPORT = re.compile(r"\s*(?:from|import) +(?P<dots>\.*)(?P<module>[\w.]*)(?: +import +(?P<name>\w+))?")
STAND_INS = ("aocd", "tqdm")
# NumPy imports these only when they are first used, which would count towards the time of that run.
NUMPY_MODULES = ("numpy.fft", "numpy.ma", "numpy.random", "numpy.typing")
# A name that NumPy has dropped is no typo: it works on a machine with the NumPy of 2023.
ONLY_IN_OLD_NUMPY = re.compile(
    r"`np\.(\w+)` was removed|module 'numpy' has no attribute "
    r"'(chararray|cumproduct|float|in1d|int|object|product|row_stack|str|trapz)'"
)
IN_CPYTHON = frozenset(REAL_NAMES.split())

install()


def preload(names):
    for name in json.loads(names):
        with suppress(Exception):
            importlib.import_module(name)
    # After a freeze, the collector looks only at what a run has made.
    gc.collect()
    gc.freeze()


def install_numpy(wheel, folder):
    """Unpack and import NumPy. main.js copies the memory afterwards."""
    import ctypes
    import zipfile

    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if "/tests/" not in name])
    # Emscripten lists the loaded libraries in JavaScript, where no reset reaches. One that a run loaded would
    # stay on that list after its memory was gone, so load them all now.
    for library in Path(folder).rglob("*.so"):
        ctypes.CDLL(library)
    importlib.invalidate_caches()
    importlib.import_module("numpy")  # preload() would hide a failure
    preload(json.dumps(NUMPY_MODULES))


def run(sent):
    job = json.loads(sent)
    known = set(sys.modules)
    options = {"mode": "exec", "optimize": int(job["withoutAsserts"]), "dont_inherit": True}
    finder = OwnModules(job["files"], lambda file, text: compile(text, file, **options))
    sys.meta_path.append(finder)
    sys.modules["__main__"] = main = ModuleType("__main__")
    sys.argv, sys.path[0] = [job["main"], *job["arguments"]], os.getcwd()
    # Pyodide's own sys.stdin was opened on a device, and so refuses to seek.
    sys.stdin = sys.__stdin__ = open(0, newline="\n", closefd=False)  # noqa: SIM115
    random.seed()
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    watch_for_lacks(finder.files)
    # Take these before the program can patch json or sys.
    dumps, library = json.JSONEncoder().encode, sys.stdlib_module_names | {"numpy"}
    stop_after(job["seconds"])
    try:
        finder.exec_module(main, job["main"])
        reply = {"status": 0}
    except SystemExit as exit:
        is_message = not isinstance(exit.code, int | None)
        reply = {"status": 1, "error": str(exit.code)} if is_message else {"status": exit.code or 0}
    except BaseException as error:
        BUILTINS.update(CLEAN_BUILTINS)
        reply = describe_crash(error, job)
    with suppress(BaseException):
        shut_down([main, *finder.modules])
    stop_after(math.inf)
    BUILTINS.update(CLEAN_BUILTINS)
    reply["imported"] = [name for name in sys.modules if name not in known and name.split(".")[0] in library]
    return dumps(reply)


def shut_down(modules):
    """Do what Python does as it exits. Dropping the program's globals flushes the files that it left open."""
    atexit._run_exitfuncs()
    for stream in sys.stdout, sys.stderr:
        with suppress(Exception):
            stream.flush()
    for module in modules:
        names = vars(module)
        for name in reversed([*names]):
            names[name] = None
    gc.collect()


def describe_crash(error, job):
    """Return the reply. Its `trace` quotes the source and stays in the browser; `error` may be posted."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in job["files"]]
    heading = "Traceback (most recent call last):\n"
    message = f"{type(error).__name__}: {error}".removesuffix(": ")
    places = [f'  File "{frame.filename}", line {frame.lineno}\n' for frame in frames[-2:]]
    quoted = traceback.StackSummary.from_list(frames[-6:]).format()
    reply = {
        "status": 1,
        "error": "".join([heading, *places, message]),
        "trace": "".join([heading, *quoted, *traceback.format_exception_only(error)]),
        "line": next((frame.lineno for frame in reversed(frames) if frame.filename == job["main"]), None),
        "wantsKey": wants_key(error),
    }
    if isinstance(error, SyntaxError) and error.filename in job["files"]:
        reply["cannot"] = "parse"
        if error.filename == job["main"]:
            reply["line"] = error.lineno
    return reply


def wants_key(error):
    # Pickle and others raise EOFError too, but only input() and getpass() have these messages.
    is_from_input = isinstance(error, EOFError) and str(error) in ("EOF when reading a line", "")
    return is_from_input or isinstance(error, termios.error)


def watch_for_lacks(own_files):
    """Report whatever the program asks for that Pyodide does not have, even if the program catches the error.

    An exception is examined when it reaches the program's own code, so one that the standard library raises
    and handles by itself is ignored.
    """

    def on_raise(code, offset, error, suspects=SUSPECTS, is_a=isinstance):
        # A program may raise millions of its own exceptions, so this test must be quick.
        if is_a(error, suspects) and code.co_filename in own_files and not is_a(error, RecursionError):
            line = linecache.getline(code.co_filename, sys._getframe(1).f_lineno)
            if not hasattr(error, "_was_seen"):
                report_lack(error, line, own_files)
            error._was_seen = True

    sys.monitoring.use_tool_id(MONITOR_ID, "gridlight")
    sys.monitoring.register_callback(MONITOR_ID, sys.monitoring.events.RAISE, on_raise)
    sys.monitoring.set_events(MONITOR_ID, sys.monitoring.events.RAISE)


def report_lack(error, line, own_files):
    """Report what the sandbox lacks, unless the error is the program's own fault."""
    if isinstance(error, AttributeError) and (old := ONLY_IN_OLD_NUMPY.match(str(error))):
        lack("have", f"numpy.{old[1] or old[2]}")
        return
    if isinstance(error, AttributeError):
        module = error.obj.__name__ if isinstance(error.obj, ModuleType) else type(error.obj).__module__
        report_missing_name(module, error.name)
        return
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    is_unimplemented = isinstance(error, NotImplementedError) and files and files[-1] not in own_files
    if any(map(NEEDS_PROCESSES.match, files)) or str(error) == "can't start new thread":
        lack("fork")
    elif isinstance(error, ImportError):
        report_missing_import(error, IMPORT.match(line))
    elif isinstance(error, MemoryError):
        lack("have", "Enough memory")
    elif is_unimplemented or getattr(error, "errno", None) in UNSUPPORTED:
        lack("call")


def report_missing_name(module, name):
    # A name that CPython lacks too is the program's typo.
    if f"{module}.{name}" in IN_CPYTHON or module in STAND_INS:
        lack("have", f"{module}.{name}")


def report_missing_import(error, statement):
    is_from_dot = statement and not statement["module"]  # `from . import grid` raises a plain ImportError
    if not isinstance(error, ModuleNotFoundError) and not is_from_dot:
        report_missing_name(error.name, error.name_from)
        return
    name = (error.name or "").removeprefix(PACKAGE).removeprefix("_up").lstrip(".")
    if statement and (statement["dots"] or name.partition(".")[0] in statement["module"]):
        name = statement["module"] or statement["name"]
    if name.startswith("numpy.") and "numpy" in sys.modules:
        return  # All of NumPy is here, so this is the program's typo.
    is_known = name.partition(".")[0] in (*sys.stdlib_module_names, *STAND_INS)
    lack("have" if is_known else "import", name)
