"""The mender in a browser. The page sends its code with each job, and this lends it the sandbox."""

import json
import os
import sys
from types import ModuleType

from _page import lay_out, stop_after, tell

from .environment import OwnModules


class Sandbox:
    """Runs edited copies as run.py runs the program, but with no reset of the memory between them."""

    interrupt_after = staticmethod(stop_after)

    def __init__(self, job):
        self.main, self.finder = job["main"], OwnModules(job["files"], compiler=None)
        sys.meta_path.append(self.finder)
        sys.argv, sys.path[0] = [job["main"], *job["arguments"]], os.getcwd()

    def prepare(self, text):
        while self.finder.modules:
            names = vars(self.finder.modules.pop())
            sys.modules.pop(names.get("__name__"), None)
            names.clear()  # This closes the files that it left open, before their descriptors are used again.
        lay_out(text)
        sys.stdin = open(0, newline="\n", closefd=False)  # noqa: SIM115

    def execute(self, compiler):
        self.finder.compiler = compiler
        sys.modules["__main__"] = main = ModuleType("__main__")
        self.finder.modules.append(main)
        self.finder.exec_module(main, self.main)


def mend(sent, folder):
    job = json.loads(sent)
    sys.path.insert(0, folder)
    from app.mirrors.tester.mend.python.copies import mend_in

    sys.path.remove(folder)
    mend_in(Sandbox(job), json.loads(job["mending"]), tell)
    return "{}"
