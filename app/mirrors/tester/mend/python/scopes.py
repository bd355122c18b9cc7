"""Which names a node can see, and what they were seen to hold. That rules out many useless edits."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from itertools import islice
from numbers import Number
from typing import Any

from app.mirrors.tester.mend.python.source import COMPREHENSIONS, Source, called

TILES = "./\\|-"
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, *COMPREHENSIONS, ast.ClassDef, ast.Module)
USUAL_PARTNERS = (
    "width height, w h, rows cols, rows columns, row col, r c, x y, i j, n m, up down, left right"
)

# A few values of each variable, by the name of its function, or "<module>", and its own name.
Values = Mapping[tuple[str, str], Sequence[object]]


class Module(Source):
    """A file that has been run."""

    def __init__(self, file: str, text: str, reached: Collection[int], values: Values) -> None:
        super().__init__(file, text, reached)
        self._values = values
        self._bound: dict[ast.AST, dict[str, None]] = defaultdict(dict)
        for node in self.every(ast.AST):
            if isinstance(node, ast.arg):
                self._bound[self.scope(node)][node.arg] = None
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._bound[self.scope(node)][node.id] = None
        self.partners = self._find_partners()

    def _find_partners(self) -> set[frozenset[str]]:
        """Return the pairs of names that go together, as `x` and `y` do, or that are set side by side."""
        rows = [pair.split() for pair in USUAL_PARTNERS.split(",")]
        for node in self.every((ast.Tuple, ast.List)):
            rows.append([name.id for name in ast.iter_child_nodes(node) if isinstance(name, ast.Name)])
        rows += [
            [argument.arg for argument in function.args.args] for function in self.every(ast.FunctionDef)
        ]
        targets = [node.targets[0] for node in self.every(ast.Assign)]
        for one, two in zip(targets, targets[1:]):
            if two.lineno - one.lineno <= 1:
                rows.append([self.of(one), self.of(two)])
        return {frozenset(pair) for row in rows for pair in zip(row, row[1:])}

    def are_partners(self, one: str, two: str) -> bool:
        return frozenset((one, two)) in self.partners

    def scope(self, node: ast.AST) -> ast.AST:
        return next(ancestor for ancestor in self.ancestors(node) if isinstance(ancestor, SCOPES))

    def bound_in(self, scope: ast.AST) -> list[str]:
        return list(self._bound[scope])

    def names_at(self, node: ast.AST) -> list[str]:
        """Return the variables that a node can see, the nearest scope's first."""
        outer = (scope for scope in self.ancestors(node) if not isinstance(scope, ast.ClassDef))
        names = (name for scope in (self.scope(node), *outer) for name in self._bound.get(scope, ()))
        return list(dict.fromkeys(name for name in names if name != "_"))

    def integers_at(self, node: ast.AST) -> list[str]:
        return [name for name in self.names_at(node) if int in map(type, self.values_of(name, node))]

    def grid_lengths_at(self, node: ast.AST) -> list[str]:
        """Return expressions for the height and the width of each grid that a node can see."""
        grids = (name for name in self.names_at(node) if any(map(is_grid, self.values_of(name, node))))
        return [f"len({name}{row})" for name in grids for row in ("", "[0]")]

    def values_of(self, name: str, at: ast.AST) -> Sequence[object]:
        for scope in self.ancestors(at):
            if isinstance(scope, (ast.FunctionDef, ast.Module)):
                values = self._values.get((getattr(scope, "name", "<module>"), name), ())
                if values or name in self._bound[scope]:
                    return values
        return ()

    def values(self, node: ast.AST) -> Sequence[object]:
        """Return what a simple expression was seen to be, or nothing if that is not known."""
        if isinstance(node, ast.Name):
            return self.values_of(node.id, node)
        if isinstance(node, ast.Constant):
            return [node.value]
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            return self.values(node.operand)
        found: list[object] = [0] if called(node) in ("len", "sum", "int") else []
        if isinstance(node, ast.Attribute):
            for owner in self.values(node.value):
                with suppress(Exception):  # A property of the program's may raise anything.
                    found.append(getattr(owner, node.attr))
        elif isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
            for owner in self.values(node.value):
                if isinstance(owner, (list, tuple, str, dict)):
                    found += islice(owner.values() if isinstance(owner, dict) else owner, 3)
        return found

    def was(self, node: ast.AST, kinds: type | tuple[type, ...]) -> bool:
        return any(isinstance(value, kinds) for value in self.values(node))

    def may_be(self, node: ast.AST, kinds: type | tuple[type, ...]) -> bool:
        return self.was(node, kinds) or not self.values(node)


def sorts_of(values: Sequence[object]) -> set[object]:
    """Return something for each value that is equal for values that could stand in each other's place."""

    def sort(value: object) -> object:
        if isinstance(value, Number) and not isinstance(value, Enum):
            return Number
        if isinstance(value, tuple):
            return len(value)
        # Each run makes the program's classes anew, so they are compared by name.
        return Collection if isinstance(value, (list, set, dict, frozenset)) else type(value).__name__

    return set(map(sort, values))


def is_grid(value: object) -> bool:
    row = value[0] if isinstance(value, (list, tuple)) and value else None
    if not isinstance(row, (str, list)) or not row:
        return False
    return all(isinstance(tile, str) and tile in f"{TILES}\n" for tile in row)


def fields_of(value: Any) -> dict[str, object]:
    """Return the attributes of an object of the program's, such as a beam."""
    if callable(value) or isinstance(value, Enum):
        return {}
    names = getattr(value, "_fields", ()) or getattr(value, "__slots__", ()) or getattr(value, "__dict__", ())
    return {name: getattr(value, name, None) for name in names if not name.startswith("_")}
