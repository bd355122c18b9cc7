"""Runs a pasted program inside Pyodide, as `python main.py` would.

Nothing here tidies up, because main.js puts the interpreter's memory back before each run. It also supplies
the module `_page`.
"""

import atexit
import builtins
import gc
import importlib
import json
import math
import os
import random
import sys
import termios
import traceback
import types
from contextlib import suppress

from _page import stop_after

from . import lacks, stand_ins
from .imports import OwnModules

BUILTINS = vars(builtins)
CLEAN_BUILTINS = BUILTINS.copy()  # the program may change those that its ending is reported with

stand_ins.install()


def preload(names):
    for name in json.loads(names):
        with suppress(Exception):
            importlib.import_module(name)
    # The collector then looks only at what a run has made.
    gc.collect()
    gc.freeze()


def run(sent):
    job = json.loads(sent)
    known = set(sys.modules)
    sources = {name: text for name, text in job["files"].items() if name.endswith(".py")}
    finder = OwnModules(sources, int(job["withoutAsserts"]))
    sys.meta_path.append(finder)
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    sys.argv, sys.path[0] = [job["main"], *job["arguments"]], os.getcwd()
    # Pyodide's was opened on a device, and so believes that it cannot seek.
    sys.stdin = sys.__stdin__ = open(0, newline="\n", closefd=False)  # noqa: SIM115
    random.seed()
    lacks.watch(sources)
    # The program may patch any module that it shares with this one.
    dumps, standard = json.JSONEncoder().encode, sys.stdlib_module_names
    stop_after(job["seconds"])
    try:
        finder.exec_module(main, job["main"])
        reply = {"status": 0}
    except SystemExit as exit:
        is_message = not isinstance(exit.code, int | None)
        reply = {"status": 1, "error": str(exit.code)} if is_message else {"status": exit.code or 0}
    except BaseException as error:
        BUILTINS.update(CLEAN_BUILTINS)
        reply = crashed(error, job)
    with suppress(BaseException):
        shut_down([main, *finder.modules])
    stop_after(math.inf)
    BUILTINS.update(CLEAN_BUILTINS)
    reply["imported"] = [name for name in sys.modules if name not in known and name.split(".")[0] in standard]
    return dumps(reply)


def shut_down(modules):
    """What Python does as it exits. Dropping the program's globals flushes the files that it left open."""
    atexit._run_exitfuncs()
    for stream in sys.stdout, sys.stderr:
        with suppress(Exception):
            stream.flush()
    for module in modules:
        names = vars(module)
        for name in reversed([*names]):
            names[name] = None
    gc.collect()


def crashed(error, job):
    """`trace` quotes the source, so it stays in the browser. `error` is what the server may see."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename in job["files"]]
    said = f"{type(error).__name__}: {error}".removesuffix(": ")
    quoted = traceback.StackSummary.from_list(frames[-6:]).format()
    reply = {
        "status": 1,
        "error": "Traceback (most recent call last):\n"
        + "".join(f'  File "{each.filename}", line {each.lineno}\n' for each in frames[-2:])
        + said,
        "trace": "".join(
            ["Traceback (most recent call last):\n", *quoted, *traceback.format_exception_only(error)]
        ),
        "line": next((each.lineno for each in reversed(frames) if each.filename == job["main"]), None),
        "wantsKey": wants_key(error),
    }
    if isinstance(error, SyntaxError) and error.filename in job["files"]:
        reply["cannot"] = "parse"
        if error.filename == job["main"]:
            reply["line"] = error.lineno
    return reply


def wants_key(error):
    """Pickle and others raise EOFError too, but only input() and getpass() have these messages."""
    is_from_input = isinstance(error, EOFError) and str(error) in ("EOF when reading a line", "")
    return is_from_input or isinstance(error, termios.error)
