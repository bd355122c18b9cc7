"""The mender in a terminal. In the copy, the command puts a call of `main` in place of the main file.

So the user's own command starts it, whatever that is, with their interpreter, arguments and packages.
"""

from __future__ import annotations

import _thread
import io
import json
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import cache, partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from tokenize import detect_encoding
from types import CodeType, ModuleType
from typing import Any, NoReturn

from app.mirrors.tester.mend.python.copies import Compiler, mend_in

WATCH_SECONDS = 0.001
SLOWEST_SHARE = 0.2  # A run is taken to have had at least this share of a core, even if it only waits.
MODULE_FIELDS = ("__file__", "__package__", "__spec__", "__loader__", "__cached__")
get_code, sleep, leave = SourceFileLoader.get_code, time.sleep, os._exit


def main(orders_file: str, namespace: dict[str, Any]) -> None:
    """Follow the command's orders. `namespace` is that of the main file, as Python has just set it up."""
    orders = json.loads(Path(orders_file).read_bytes())
    Path(orders["main"]).write_bytes(Path(orders["main_kept"]).read_bytes())
    time.sleep, os._exit = lambda seconds: None, partial(_exit, os.getpid())
    if "fork" in multiprocessing.get_all_start_methods():
        # Any other sort of child would read the program from its file, without the edits.
        multiprocessing.set_start_method("fork")
    with Path(orders["messages"]).open("a", buffering=1, encoding="utf-8") as messages:
        mend_in(Process(orders, namespace), orders, partial(print, file=messages))
    leave(0)  # The copies may have left functions to call at exit.


def _exit(mender: int, status: int) -> NoReturn:
    """Stand in for os._exit, which in the mender's own process must end only the run."""
    if os.getpid() == mender:
        raise SystemExit(status)
    leave(status)


class Process:
    def __init__(self, orders: dict[str, Any], namespace: dict[str, Any]) -> None:
        self._copy, self._main = Path(orders["copy"]), orders["main"]
        self._fields = {name: namespace[name] for name in MODULE_FIELDS if name in namespace}
        # Under confinement it is slow to open a file for writing, so these stay open.
        self._inputs = [Path(path).open("r+b", buffering=0) for path in orders["inputs"]]  # noqa: SIM115
        self._leftovers = list(map(Path, orders["leftovers"]))
        self._limit = math.inf, 0.0, 0.0
        if sys.platform == "win32":
            threading.Thread(target=self._watch, daemon=True).start()
        else:
            signal.signal(signal.SIGALRM, self._check_time)
        self._threads = threading.active_count()
        # `python -m` has already imported the main file's packages.
        loaded = {name: getattr(module, "__file__", None) for name, module in sys.modules.items()}
        self._modules = [name for name, file in loaded.items() if _own_file(self._copy, file)]
        self._namespace: dict[str, Any] = {}

    def prepare(self, text: str) -> None:
        # This closes the files that the last run left open, before their descriptors are used again.
        self._namespace.clear()
        while self._modules:
            sys.modules.pop(self._modules.pop(), None)
        if threading.active_count() > self._threads:
            leave(1)  # Nothing else can stop a thread. The command starts the mender again.
        for child in multiprocessing.active_children():
            child.kill()
        for path in self._leftovers:
            path.unlink(missing_ok=True)
        for file in self._inputs:
            file.seek(0)
            file.write(text.encode())
            file.truncate()
        with suppress(OSError):
            os.close(0)
        os.open(self._inputs[0].name, os.O_RDONLY)  # The lowest free descriptor is 0.
        sys.stdin = open(0, closefd=False, newline=None if os.name == "nt" else "\n")  # noqa: SIM115

    def execute(self, compiler: Compiler) -> None:
        def get_edited_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            if file := _own_file(self._copy, loader.path):
                self._modules.append(name)
                return compiler(file, _text_of(file))
            return get_code(loader, name)

        SourceFileLoader.get_code = get_edited_code  # type: ignore[assignment, method-assign]
        sys.modules["__main__"] = module = ModuleType("__main__")
        self._namespace = vars(module)
        self._namespace.update(self._fields)
        exec(compiler(self._main, _text_of(self._main)), self._namespace)
        # Python waits for a program's threads. Some programs do all their work in one, for its larger stack.
        for thread in threading.enumerate():
            while thread.is_alive() and not thread.daemon and thread is not threading.current_thread():
                thread.join(WATCH_SECONDS)

    def interrupt_after(self, seconds: float) -> None:
        self._limit = seconds, time.process_time(), time.monotonic()
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_REAL, 0 if seconds == math.inf else seconds, WATCH_SECONDS)

    def _check_time(self, *_: object) -> None:
        """Count the processor's time where possible, so that a busy machine does not stop a right copy."""
        seconds, worked, began = self._limit
        if max(time.process_time() - worked, SLOWEST_SHARE * (time.monotonic() - began)) > seconds:
            _thread.interrupt_main()

    def _watch(self) -> None:
        """Windows has no timer signal, so there a thread keeps the time."""
        while True:
            sleep(WATCH_SECONDS)
            self._check_time()


@cache
def _own_file(copy: Path, file: str | None) -> str | None:
    """Return the real path of one of the program's own files, or None if this is a library's."""
    if not file or not file.endswith(".py"):
        return None
    path = Path(file).resolve()
    if copy not in path.parents or {"site-packages", "dist-packages"} & set(path.parts):
        return None
    # `pip install --target` puts libraries in any folder, and lists their files beside them.
    for folder in (folder for folder in path.parents if copy in folder.parents):
        listed = f"{path.relative_to(folder).as_posix()},"
        for record in folder.glob("*.dist-info/RECORD"):
            if any(line.startswith(listed) for line in record.read_text(errors="replace").splitlines()):
                return None
    return str(path)


@cache
def _text_of(file: str) -> str:
    """Decode a file as Python does, but keep its line ends."""
    data = Path(file).read_bytes()
    return data.decode(detect_encoding(io.BytesIO(data).readline)[0])
