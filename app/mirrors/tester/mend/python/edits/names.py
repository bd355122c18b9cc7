"""Edits that put one name or attribute for another, or two things in each other's place."""

from __future__ import annotations

import ast
import builtins
import difflib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from app.mirrors.tester.mend.edit import Edit, Splice
from app.mirrors.tester.mend.python.scopes import Module, fields_of, sorts_of
from app.mirrors.tester.mend.python.source import is_read, parts_of, prints

# The functions and attributes in each group are mistaken for one another.
ALIKE = [
    group.split()
    for group in (
        *("min max sum len", "max argmax", "any all", "sum count_nonzero", "int abs round", "real imag"),
        *("append extend", "add append", "add update", "add discard remove", "pop popleft"),
        *("keys values items", "union intersection update", "list set tuple", "copy deepcopy"),
        *("strip rstrip lstrip", "split splitlines", "read readline readlines", "find rfind index"),
        *("bisect bisect_left bisect_right", "zeros ones empty", "size shape", "name value"),
    )
]
OPPOSITES = ({"/", "\\"}, {"|", "-"}, {"real", "imag"})
LIBRARIES = ("builtins", "numpy", "collections", "pathlib")
LONGEST_ROW = 8


def _alike(name: str) -> list[str]:
    return [other for group in ALIKE if name in group for other in group]


def other_names(module: Module) -> Iterator[Edit]:
    functions = {node.name: len(node.args.args) for node in module.every(ast.FunctionDef) if not prints(node)}
    defined = {getattr(node, "name", None) for node in ast.walk(module.tree)} | set(vars(builtins))
    for node in module.every(ast.Name):
        parent, visible = module.parents[node], module.names_at(node)
        others: dict[str, float] = {}
        if node.id in visible and not module.is_called(node):
            if is_read(node) or isinstance(parent, (ast.Assign, ast.AugAssign)):
                rarity = 0 if is_read(node) else 0.8
                others = {name: cost + rarity for name in visible if (cost := _name_cost(module, node, name))}
            if is_read(node) and isinstance(parent, (ast.Tuple, ast.Call)) and module.may_be(node, int):
                others["0"] = 3.5
        elif node.id in functions:
            others = {name: 3 for name, arguments in functions.items() if arguments == functions[node.id]}
        elif node.id in defined or module.values(node):
            others = {name: 1.5 for name in _alike(node.id) if name in defined}
        else:
            likely = difflib.get_close_matches(node.id, [*visible, *functions])
            others = {name: 0.5 if name in likely else 3 for name in (*visible, *likely)}
        yield from (module.replace(node, name, cost) for name, cost in others.items() if name != node.id)


def _name_cost(module: Module, node: ast.Name, other: str) -> float | None:
    """Return the cost of putting another variable in a node's place, or None if it is not worth trying."""
    mine, theirs = (sorts_of(module.values_of(name, node)) for name in (node.id, other))
    short, long = sorted((node.id, other), key=len)
    is_spelt_alike = short in long or (
        len(short) == len(long) and sum(map(str.__ne__, short, long)) < min(len(short), 2)
    )
    is_partner = is_spelt_alike or module.are_partners(short, long) or (short.isupper() and long.isupper())
    if mine and theirs and not mine & theirs:
        return 4.5 if is_partner else None
    return (2 if is_partner else 3.6) + (0 if mine & theirs else 1.2)


def other_attributes(module: Module) -> Iterator[Edit]:
    used = defaultdict(list)
    for node in module.every(ast.Attribute):
        used[module.of(node.value)].append(node.attr)
    for node in module.every(ast.Attribute):
        owner, owners = module.of(node.value), module.values(node.value)
        # The order in which beams are taken from a list can hide a fault, but it is never the cause.
        if node.attr in ("pop", "popleft") and all(hasattr(value, node.attr) for value in owners):
            continue
        names = [*used[owner], *(name for value in owners for name in _attributes_of(value))]
        others = {name: _attribute_cost(module, node, name) for name in names}
        others |= dict.fromkeys(_alike(node.attr), 1.1)
        end = module.span(node).end
        for name, cost in others.items():
            if name != node.attr:
                says = f"{module.quote(node)} stood where {module.quote(f'{owner}.{name}')} belongs"
                yield module.edit(node, cost, says, Splice(end - len(node.attr), end, name))


def fields_for_names(module: Module) -> Iterator[Edit]:
    """An attribute where a variable belongs, or the reverse, as with `self.heading` and `heading`."""
    for node in filter(is_read, module.every((ast.Name, ast.Attribute))):
        sorts, word = sorts_of(module.values(node)), module.of(node).rpartition(".")[2]
        for name in module.names_at(node) if not module.is_called(node) else ():
            held = {name: module.values_of(name, node)}
            if isinstance(node, ast.Name):
                owners = held.pop(name)
                held = {
                    f"{name}.{field}": [value]
                    for owner in owners
                    for field, value in fields_of(owner).items()
                }
            for text, values in held.items():
                if text.rpartition(".")[2] == word:
                    yield module.replace(node, text, 1.8)
                elif sorts & sorts_of(values):
                    yield module.replace(node, text, 4)


def _attributes_of(value: Any) -> list[str]:
    """Return the attributes that the program gave a value or its class."""
    kind = value if isinstance(value, type) else type(value)
    if kind.__module__.partition(".")[0] in LIBRARIES:
        return []
    names = [*fields_of(value), *vars(kind), *getattr(kind, "__members__", ())]
    return [name for name in names if not name.startswith("_")]


def _attribute_cost(module: Module, node: ast.Attribute, name: str) -> float:
    held = [fields_of(owner)[name] for owner in module.values(node.value) if name in fields_of(owner)]
    mine, theirs = sorts_of(module.values(node)), sorts_of(held)
    if (mine and theirs and not mine & theirs) or node.attr.isupper() != name.isupper():
        return 5
    return 3.5 if module.is_called(node) else 2


def swaps(module: Module) -> Iterator[Edit]:
    """Two entries, arguments or indexes in each other's place."""
    rows: list[Sequence[ast.AST]] = [node.values for node in module.every(ast.Dict)]
    rows += [parts_of(node) for node in module.every((ast.Tuple, ast.List, ast.Call)) if not prints(node)]
    rows += [node.args.args for node in module.every(ast.FunctionDef)]
    rows += [[node.body, node.orelse] for node in module.every(ast.IfExp)]
    rows += [vars(node)["patterns"] for node in module.every(ast.AST) if "patterns" in vars(node)]
    for row in rows:
        for one, two in combinations(range(min(len(row), LONGEST_ROW)), 2):
            yield from _swap(module, [row[one]], [row[two]], 2 if two == one + 1 else 3.2)
    for node in module.every(ast.BinOp):
        if isinstance(node.op, (ast.Sub, ast.Div, ast.LShift)):
            yield from _swap(module, [node.left], [node.right], 3.5)
    for item in module.every(ast.Subscript):
        if isinstance(item.value, ast.Subscript):
            yield from _swap(module, [item.value.slice], [item.slice], 1.5)


def swaps_throughout(module: Module) -> Iterator[Edit]:
    """Two names that are mixed up all through a statement, or two tiles all through a block."""
    for statement in module.every(ast.stmt):
        uses: dict[object, list[ast.AST]] = defaultdict(list)
        for node in module.every((ast.Name, ast.Attribute, ast.Constant), statement):
            if isinstance(node, ast.Constant):
                uses[node.value].append(node)
            elif is_read(node) and module.statement(node) is statement:
                uses[module.of(node)].append(node)
        for one, two in combinations((word for word in uses if isinstance(word, str)), 2):
            (owner, _, first), (other_owner, _, second) = one.rpartition("."), two.rpartition(".")
            if owner == other_owner and ({first, second} in OPPOSITES or module.are_partners(first, second)):
                yield from _swap(module, uses[one], uses[two], 2.6)


def _swap(module: Module, ones: Sequence[ast.AST], twos: Sequence[ast.AST], cost: float) -> Iterator[Edit]:
    one, two = module.of(ones[0]), module.of(twos[0])
    if one != two:
        splices = [
            Splice(*module.span(node), text) for nodes, text in ((ones, two), (twos, one)) for node in nodes
        ]
        says = f"{module.quote(one)} and {module.quote(two)} were in each other's place"
        mine, theirs = sorts_of(module.values(ones[0])), sorts_of(module.values(twos[0]))
        yield module.edit(ones[0], cost + (2 if mine and theirs and not mine & theirs else 0), says, *splices)


MAKERS = (other_names, other_attributes, fields_for_names, swaps, swaps_throughout)
