"""What a program finds around it, where that differs from real Python on purpose.

Its own modules are found by name alone, tqdm and aocd have stand-ins, and nothing waits, draws or reaches
the network.
"""

import asyncio
import errno
import glob
import linecache
import os
import re
import socket
import sys
import time
import warnings
import zipimport
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from _page import AOCD, EXAMPLE, lack, report

PACKAGE = "_up._here"  # every file is put in this package, so that relative imports of one or two dots work
AOCD_FILE = "/lib/in/the/sandbox/aocd.py"  # the stand-in looks for the example three folders above its own
CLEARS_THE_SCREEN = re.compile(r"\s*(?:clear|cls|color|pause|)\s*")


class OwnModules:
    """Finds and loads aocd and the program's files, whatever package an import says that they are in."""

    def __init__(self, files, compiler):
        """Given a file's name and text, `compiler` returns its code."""
        self.files = {name: text for name, text in files.items() if name.endswith(".py")}
        self.compiler = compiler
        self.sources = "\n".join(self.files.values())
        self.folder = os.getcwd()
        self.modules = []

    def find_spec(self, name, *_):
        stems = "|".join(re.escape(file.removesuffix(".py")) for file in self.files)
        # A package exists if the source imports one of the files through it, as in `from lib import grid`.
        leads_to_a_file = re.search(
            rf"\b{re.escape(name)}(?:\.\w+)*(?:\.| import [\w, (]*\b)(?:{stems})\b", self.sources
        )
        if self.file_of(name) in self.files or leads_to_a_file or name in ("aocd", "_up", PACKAGE):
            return ModuleSpec(name, self, is_package=True)
        return None

    def file_of(self, name):
        return name.rpartition(".")[2] + ".py"

    def create_module(self, spec):
        self.modules.append(ModuleType(spec.name))
        return self.modules[-1]

    def exec_module(self, module, file=None):
        file = file or self.file_of(module.__name__)
        if module.__name__ == "aocd" and file not in self.files:
            module.__file__ = AOCD_FILE
            exec(AOCD, vars(module))
        elif source := self.files.get(file):
            module.__file__, module.__package__ = f"{self.folder}/{file}", PACKAGE
            linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
            exec(self.compiler(file, source), vars(module))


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


class Loop(asyncio.BaseEventLoop):
    """Python's own event loop, with no sockets, and a clock that jumps to the next timer."""

    def __init__(self):
        super().__init__()
        self._selector, self._now = self, 0.0

    def time(self):
        return self._now

    def select(self, timeout):
        self._now += timeout or 0

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass


class LoopPolicy(asyncio.events._BaseDefaultEventLoopPolicy):
    _loop_factory = Loop


def refuse_network(*_, **__):
    report("refused", "use the network")
    raise OSError(errno.ENETUNREACH, "Network is unreachable")


def system(command):
    if CLEARS_THE_SCREEN.fullmatch(command):
        return 0
    lack("fork")
    return 127 << 8  # the wait status of a shell that found no such command


def with_grid_as_match(search):
    """Wrap a glob function. Where nothing matches, it finds the grid, under a name that fits the pattern."""

    def wrapped(*args, **options):
        if next(iter(search(*args, **options)), None) is None:
            pattern = os.path.join(options.get("root_dir") or "", *map(os.fsdecode, args[:2]))
            name = re.sub(r"\[(.).*?]", r"\1", pattern).replace("**/", "").replace("*", "input")
            os.path.exists(name.replace("?", "1"))  # inputs.js creates any file that is asked about
        return search(*args, **options)

    return wrapped


def import_library_zip(path):
    """Open archives only under /lib. Any other entry of sys.path would be lent the grid, as an input."""
    if not path.startswith("/lib/"):
        raise ImportError(path)
    return zipimport.zipimporter(path)


def install():
    warnings.simplefilter("ignore")  # the page never shows them, and their numbers are no answers
    time.sleep = lambda seconds: None
    os.system, os._exit = system, sys.exit
    socket.getaddrinfo = socket.gethostbyname = refuse_network
    socket.socket.connect = socket.socket.connect_ex = socket.socket.sendto = refuse_network
    socket.socket.bind = refuse_network
    glob.iglob = with_grid_as_match(glob.iglob)
    Path.glob = with_grid_as_match(Path.glob)
    sys.path_hooks[sys.path_hooks.index(zipimport.zipimporter)] = import_library_zip

    # Pyodide's loop belongs to the browser, and cannot be waited for.
    asyncio._set_running_loop(None)
    asyncio.events._set_event_loop_policy(LoopPolicy())
    asyncio.set_event_loop(Loop())
    asyncio.run = asyncio.runners.run

    tqdm = sys.modules["tqdm"] = sys.modules["tqdm.auto"] = ModuleType("tqdm")
    tqdm.auto, tqdm.tqdm = tqdm, Progress
    tqdm.trange = lambda *bounds, **_: Progress(range(*bounds))

    os.environ["GRIDLIGHT_GRID"] = "/aoc/aocd.txt"
    example = Path(AOCD_FILE).parents[3] / "examples" / "day-16.txt"
    example.parent.mkdir()
    example.write_text(EXAMPLE)
