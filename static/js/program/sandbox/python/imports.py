"""The program's own modules. A pasted file has no folder, so each is found by its name alone."""

import linecache
import os
import re
from importlib.machinery import ModuleSpec
from types import ModuleType

from _page import AOCD

from .stand_ins import AOCD_FILE

PACKAGE = "_up._here"  # each file is in it, so that relative imports of one or two dots work


class OwnModules:
    """A finder and loader for the files, whatever packages an import puts them in, and for aocd."""

    def __init__(self, files, optimize):
        self.files, self.optimize = files, optimize
        self.sources = "\n".join(files.values())
        self.folder = os.getcwd()
        self.modules = []

    def find_spec(self, name, *_):
        leaves = "|".join(re.escape(file.removesuffix(".py")) for file in self.files)
        leads_to_a_file = re.search(
            rf"\b{re.escape(name)}(?:\.\w+)*(?:\.| import [\w, (]*\b)(?:{leaves})\b", self.sources
        )
        if self.file_of(name) in self.files or leads_to_a_file or name in ("aocd", "_up", PACKAGE):
            return ModuleSpec(name, self, is_package=True)
        return None

    def file_of(self, name):
        return name.rpartition(".")[2] + ".py"

    def create_module(self, spec):
        self.modules.append(module := ModuleType(spec.name))
        return module

    def exec_module(self, module, file=None):
        file = file or self.file_of(module.__name__)
        if module.__name__ == "aocd" and file not in self.files:
            module.__file__ = AOCD_FILE
            exec(AOCD, vars(module))
        elif source := self.files.get(file):
            module.__file__, module.__package__ = f"{self.folder}/{file}", PACKAGE
            linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
            exec(compile(source, file, "exec", optimize=self.optimize, dont_inherit=True), vars(module))
