"""Runs a pasted program inside Pyodide, with fresh globals and fresh modules of its own each time.

python.js supplies `write`, `stop_after`, `AOCD` and `EXAMPLE`.
"""

import builtins
import io
import json
import linecache
import os
import re
import sys
import time
import traceback
import types
import warnings
from importlib.machinery import ModuleSpec
from pathlib import Path

ROOT, GRID = "/aoc", "/tmp/grid.txt"
FOLDER = f"{ROOT}/2023/day16"  # deep enough for paths and imports that climb
STANDARD_INPUT = (0, "/dev/stdin")
NEEDS_PROCESSES = re.compile(r"/(?:threading|multiprocessing|concurrent|subprocess)\b")
real_open, real_exists, real_isfile = io.open, os.path.exists, os.path.isfile


def opened(file, mode="r", *arguments, **options):
    """Any file that is read and is not there is the grid."""
    is_path = isinstance(file, str | os.PathLike)
    if file in STANDARD_INPUT:
        file = GRID if real_exists(GRID) else os.devnull
    elif is_path and "r" not in mode:
        os.makedirs(os.path.dirname(os.path.abspath(file)), exist_ok=True)
    elif is_path and not real_exists(file) and real_exists(GRID):
        file = GRID
    return real_open(file, mode, *arguments, **options)


def exists(path):
    """Not a translation, though, or argparse would read the grid as one."""
    return real_exists(path) or (real_exists(GRID) and not str(path).endswith(".mo"))


builtins.open = io.open = opened
os.path.exists = exists
os.path.isfile = lambda path: real_isfile(path) or (not real_exists(path) and real_exists(GRID))
os.makedirs = lambda name, *_, **__: Path(name).mkdir(parents=True, exist_ok=True)  # it asks what exists
os.system = lambda command: 0  # it is there to clear the screen
time.sleep = lambda seconds: None
os.environ["GRIDLIGHT_GRID"] = GRID
warnings.simplefilter("ignore")  # a warning would quote the source
os.makedirs("/examples")
with real_open("/examples/day-16.txt", "w") as example:  # where the stand-in for aocd looks
    example.write(EXAMPLE)


class Stream(io.RawIOBase):
    def __init__(self, name):
        self.name = name

    def writable(self):
        return True

    def write(self, data):
        write(self.name, bytes(data).decode(errors="replace"))
        return len(data)


class Progress:
    """Stands in for tqdm, which is often the only package that part 2 imports. It draws nothing."""

    n = 0
    write = staticmethod(print)

    def __init__(self, iterable=(), *_, **__):
        self.iterable = iterable

    def __iter__(self):
        return iter(self.iterable)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        return False

    def __getattr__(self, name):
        return lambda *_, **__: None


tqdm = sys.modules["tqdm"] = sys.modules["tqdm.auto"] = types.ModuleType("tqdm")
tqdm.auto, tqdm.tqdm, tqdm.trange = tqdm, Progress, lambda *bounds, **_: Progress(range(*bounds))


class OwnModules:
    """Finds each file by its name alone, whatever packages the import puts it in."""

    def __init__(self, files, optimize):
        self.files, self.optimize = files, optimize
        self.sources = "\n".join(files.values())

    def find_spec(self, name, *_):
        leaves = "|".join(re.escape(file.removesuffix(".py")) for file in self.files)
        leads_to_a_file = re.search(
            rf"\b{re.escape(name)}(?:\.\w+)*(?:\.| import [\w, (]*\b)(?:{leaves})\b", self.sources
        )
        if self.file_of(name) in self.files or leads_to_a_file or name in ("aocd", "_up", "_up._here"):
            return ModuleSpec(name, self, is_package=True)
        return None

    def file_of(self, name):
        return name.rpartition(".")[2] + ".py"

    def create_module(self, spec):
        return None

    def exec_module(self, module, file=None):
        file = file or self.file_of(module.__name__)
        if module.__name__ == "aocd" and file not in self.files:
            module.__file__ = "/in/the/sandbox/aocd.py"
            exec(AOCD, vars(module))
        elif source := self.files.get(file):
            module.__file__, module.__package__ = f"{FOLDER}/{file}", "_up._here"
            linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
            exec(compile(source, file, "exec", optimize=self.optimize), vars(module))


def put(path, text):
    with real_open(path, "w", encoding="utf-8", errors="replace") as file:
        file.write(text)


def forget_last_run():
    """The standard library stays loaded, and these modules remember."""
    if logging := sys.modules.get("logging"):
        logging.root.handlers.clear()
        logging.root.manager.loggerDict.clear()
        logging.root.setLevel(logging.WARNING)
        logging.disable(logging.NOTSET)
    if fileinput := sys.modules.get("fileinput"):
        fileinput.close()


def prepare(job):
    forget_last_run()
    os.chdir("/")
    for folder, _, names in os.walk(ROOT):
        for name in names:
            os.remove(f"{folder}/{name}")
    os.makedirs(FOLDER)
    os.chdir(FOLDER)
    for name, text in job["files"].items():
        if not name.endswith(".py") or name == job["main"]:
            put(name, "" if name == job["main"] else text)
    put(GRID, job["text"] or "")
    sys.stdin = real_open(GRID)
    if job["text"] is None:
        os.remove(GRID)
    sys.stdout, sys.stderr = (io.TextIOWrapper(Stream(name), write_through=True) for name in ("out", "err"))
    sys.argv = [job["main"], *job["arguments"]]
    sys.setrecursionlimit(1000)


def crashed(error, job):
    """`trace` quotes the source, so it stays in the browser. `error` is what the server may see."""
    everywhere = traceback.extract_tb(error.__traceback__)
    frames = [each for each in everywhere if each.filename in job["files"]]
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
    }
    if isinstance(error, SyntaxError) and error.filename in job["files"]:
        return reply | {
            "cannot": "parse",
            "line": error.lineno if error.filename == job["main"] else reply["line"],
        }
    if any(NEEDS_PROCESSES.search(each.filename) for each in everywhere) and not isinstance(
        error, LookupError
    ):
        return reply | {"cannot": "fork"}
    if isinstance(error, ImportError) and frames:
        written = re.match(r"(?:from|import) +(\.*)([\w.]*)(?: +import +(\w+))?", frames[-1].line or "")
        name = (error.name or "").removeprefix("_up").removeprefix("._here").lstrip(".")
        if written and (written[1] or name.partition(".")[0] in written[2]):
            name = written[2] or written[3]
        is_standard = name.partition(".")[0] in sys.stdlib_module_names
        if isinstance(error, ModuleNotFoundError) or (written and not written[2]):
            return reply | {"cannot": "have" if is_standard else "import", "name": name}
    return reply


def run(sent):
    job = json.loads(sent)
    prepare(job)
    sources = {name: text for name, text in job["files"].items() if name.endswith(".py")}
    finder, path = OwnModules(sources, int(job["withoutAsserts"])), sys.path.copy()
    sys.meta_path.append(finder)
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    try:
        try:
            stop_after(job["seconds"])
            finder.exec_module(main, job["main"])
        finally:
            stop_after(float("inf"))
        reply = {"status": 0}
    except KeyboardInterrupt:
        reply = {"status": None}
    except SystemExit as exit:
        is_message = not isinstance(exit.code, int | None)
        reply = {"status": 1, "error": str(exit.code)} if is_message else {"status": exit.code or 0}
    except BaseException as error:
        stop_after(float("inf"))
        reply = crashed(error, job)
    stop_after(float("inf"))
    sys.meta_path.remove(finder)
    sys.path[:] = path
    for name, module in list(sys.modules.items()):
        if getattr(getattr(module, "__spec__", None), "loader", None) is finder:
            del sys.modules[name]
    return json.dumps(reply)
