"""Where the sandbox differs from Python on purpose: nothing waits, draws or reaches the network."""

import asyncio
import errno
import glob
import os
import re
import socket
import sys
import time
import types
import warnings
import zipimport
from pathlib import Path

from _page import EXAMPLE, lack, report

AOCD_FILE = "/lib/in/the/sandbox/aocd.py"  # it looks for the example three folders above its own
CLEARS_THE_SCREEN = re.compile(r"\s*(?:clear|cls|color|pause|)\s*")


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
    return 127 << 8  # as a shell says that it found no such command


def finding_the_grid(search, folder_of):
    """A search for files that would find none finds the grid, under a name that fits its pattern."""

    def searching(*given, **options):
        if next(iter(search(*given, **options)), None) is None:
            pattern = os.path.join(folder_of(options), *map(os.fsdecode, given[:2]))
            name = re.sub(r"\[(.).*?]", r"\1", pattern).replace("**/", "").replace("*", "input")
            os.path.exists(name.replace("?", "1"))  # asking makes it so: see inputs.js
        return search(*given, **options)

    return searching


def library_zip(path):
    """Any other missing entry of sys.path would be read as an archive, and so as an input."""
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
    glob.iglob = finding_the_grid(glob.iglob, lambda options: options.get("root_dir") or "")
    Path.glob = finding_the_grid(Path.glob, lambda options: "")
    sys.path_hooks[sys.path_hooks.index(zipimport.zipimporter)] = library_zip

    # Pyodide's loop belongs to the browser, and cannot be waited for.
    asyncio._set_running_loop(None)
    asyncio.events._set_event_loop_policy(LoopPolicy())
    asyncio.set_event_loop(Loop())
    asyncio.run = asyncio.runners.run

    tqdm = sys.modules["tqdm"] = sys.modules["tqdm.auto"] = types.ModuleType("tqdm")
    tqdm.auto, tqdm.tqdm, tqdm.trange = tqdm, Progress, lambda *bounds, **_: Progress(range(*bounds))

    os.environ["GRIDLIGHT_GRID"] = "/aoc/aocd.txt"
    example = Path(AOCD_FILE).parents[3] / "examples" / "day-16.txt"
    example.parent.mkdir()
    example.write_text(EXAMPLE)
