"""Edits that put in something small that was left out: a call, a term, a `strip` or a copy."""

from __future__ import annotations

import ast
import builtins
import re
from collections import deque
from collections.abc import Iterator
from enum import Enum
from numbers import Number
from types import MethodType

from app.mirrors.tester.mend.edit import Edit, Splice
from app.mirrors.tester.mend.python.scopes import Module, sorts_of
from app.mirrors.tester.mend.python.source import (
    called,
    integer,
    is_read,
    parts_of,
    prints,
    receiver,
)

SETS, LONGEST_GRAFT = (set, frozenset), 30
UNCHANGING = (Number, str, tuple, Enum, type(None))
HOLD_ON = (ast.Assign, ast.AnnAssign, ast.For, ast.keyword, ast.Return, ast.Tuple, ast.List)


def _variables(module: Module) -> Iterator[ast.expr]:
    """Return the names, attributes and items whose whole values are used."""
    return filter(module.is_used_whole, module.every((ast.Name, ast.Attribute, ast.Subscript)))


def lookups(module: Module) -> Iterator[Edit]:
    """A container or a method, where something in it or its result was meant."""
    for node in _variables(module):
        text = module.of(node)
        if module.was(node, MethodType) or isinstance(module.parents[node], ast.Expr):
            yield module.replace(node, f"{text}()", 1.2, f"{module.quote(node)} was never called")
        if module.was(node, dict):
            yield from (module.replace(node, f"{text}.{view}()", 2.5) for view in ("values", "items"))
        if module.was(node, Enum):
            yield module.replace(node, f"{text}.value", 3)
        if (
            isinstance(node, ast.Subscript)
            and integer(node.slice) in (0, -1)
            and module.was(node.value, (list, deque))
        ):
            yield from _ends_of_lists(module, node)
        if isinstance(module.parents[node], ast.Return):
            yield module.replace(node, f"[{text}]", 3)
        if isinstance(node, ast.Subscript) and getattr(module.parents[node], "test", None) is node:
            for name in module.bound_in(module.scope(node)):
                yield module.replace(node, f"{name} in {text}", 3.2)
                yield module.replace(node, f"{text}[{name}]", 3.6)
    for given in module.every((ast.Yield, ast.YieldFrom)):
        word = "yield from" if isinstance(given, ast.Yield) else "yield"
        yield from (module.replace(given, f"{word} {module.of(value)}", 1.5) for value in parts_of(given))


def _ends_of_lists(module: Module, item: ast.Subscript) -> Iterator[Edit]:
    """The first or last of a list is looked at but never taken out, or is looked at when there is none."""
    name, is_first = module.of(item.value), integer(item.slice) == 0
    taker = "pop()" if not is_first else "popleft()" if module.was(item.value, deque) else "pop(0)"
    if isinstance(module.parents[item], ast.Assign):
        yield module.replace(item, f"{name}.{taker}", 1.8, f"{module.quote(item)} left its beam in the list")
    if test := module.enclosing(item, ast.Compare):
        yield module.replace(test, f"{name} and {module.of(test)}", 2.5, f"`{name}` could be empty")


def axes(module: Module) -> Iterator[Edit]:
    """A NumPy array with a layer for each direction, which is counted as if it had one."""
    for node in filter(is_read, module.every((ast.Name, ast.Attribute))):
        if any(getattr(value, "ndim", None) == 3 for value in module.values(node)) and not isinstance(
            module.parents[node], ast.Subscript
        ):
            for axis in 0, -1:
                says = f"{module.quote(node)} counted a tile once for each direction"
                yield module.replace(node, f"{module.of(node)}.any(axis={axis})", 2, says)


def grafts(module: Module) -> Iterator[Edit]:
    """A bare name, where the code nearby uses it in a larger expression, as with `1 << heading`."""
    for larger in module.every((ast.BinOp, ast.Call, ast.Subscript)):
        text = module.as_operand(larger)
        if not is_read(larger) or len(text) > LONGEST_GRAFT or prints(larger):
            continue
        for node in module.every(ast.Name, module.enclosing(larger, ast.FunctionDef)):
            if (
                module.is_used_whole(node)
                and node.id in map(module.of, parts_of(larger))
                and module.parents[node] is not larger
            ):
                is_operand = isinstance(module.parents[node], (ast.BinOp, ast.UnaryOp))
                yield module.replace(node, text if is_operand else module.of(larger), 4)


def terms(module: Module) -> Iterator[Edit]:
    for node in _variables(module):
        if not isinstance(module.parents[node], (ast.Assign, ast.Tuple, ast.Call)):
            continue
        text, sorts = module.of(node), sorts_of(module.values(node))
        signs, cost = ("-|", 2.5) if module.was(node, SETS) else ("+-" if sorts == {Number} else "", 4.6)
        for sign in signs:
            for name in module.names_at(node):
                if name != text and sorts & sorts_of(module.values_of(name, node)):
                    says = f"{module.quote(node)} lacked its `{sign} {name}`"
                    yield module.replace(node, f"{text} {sign} {name}", cost, says)
    for made in module.every((ast.ListComp, ast.SetComp, ast.Call)):
        if isinstance(module.parents[made], (ast.Assign, ast.Call, ast.Return)) and not module.is_called(
            made
        ):
            for name in module.names_at(made):
                for value in module.values_of(name, made):
                    is_list = isinstance(value, list) and isinstance(made, ast.ListComp)
                    if is_list or (isinstance(value, SETS) and not isinstance(made, ast.ListComp)):
                        term = f"{'+' if is_list else '-'} {name}"
                        yield module.replace(
                            made,
                            f"{module.of(made)} {term}",
                            3.4,
                            f"{module.quote(made)} lacked its `{term}`",
                        )
    for call in module.every(ast.Call):
        if module.of(call.func) == "max" and call.args and not call.keywords:
            start = module.span(call.args[0]).start
            star = "*" if len(call.args) == 1 and not isinstance(call.args[0], ast.Starred) else ""
            for name in module.integers_at(call):
                says = f"{module.quote(call)} left out `{name}`"
                yield module.edit(call, 2, says, Splice(start, start, f"{name}, {star}"))
    for either in module.every(ast.BoolOp):
        for test, bare in zip(either.values, either.values[1:]):
            if isinstance(test, ast.Compare) and isinstance(bare, (ast.Constant, ast.Name, ast.Attribute)):
                lead = module.text[module.span(test).start : module.span(test.comparators[0]).start]
                says = (
                    f"{module.quote(bare)} stood alone, and was not compared with {module.quote(test.left)}"
                )
                yield module.replace(bare, lead + module.of(bare), 1, says)


def decorators(module: Module) -> Iterator[Edit]:
    uncalled = {node.attr for node in module.every(ast.Attribute) if not module.is_called(node)}
    for kind in module.every(ast.ClassDef):
        for method in module.every(ast.FunctionDef, kind):
            if method.name in uncalled and not method.decorator_list:
                says = f"`{method.name}` was used as a property, and was not one"
                yield module.edit(method, 1, says, module.put_before(method, "@property"))
        for decorator in kind.decorator_list:
            if module.of(decorator).endswith("dataclass"):
                says = f"`{kind.name}` was not frozen, and so could not go in a set"
                yield module.replace(decorator, f"{module.of(decorator)}(frozen=True)", 2, says)


def line_ends(module: Module) -> Iterator[Edit]:
    """A newline that is taken for a tile, or for one more row."""
    for call in module.every(ast.Call):
        if owner := receiver(call):
            if called(call) == "split" and call.args:
                says = f"{module.quote(call)} made more rows or columns than the grid has"
                yield module.replace(call, f"{module.of(owner)}.splitlines()", 0.8, says)
            elif called(call) == "readlines":
                says = "`readlines` left a newline on each row"
                yield module.replace(call, f"{module.of(owner)}.read().splitlines()", 0.9, says)
    for node in filter(is_read, module.every((ast.Name, ast.Call, ast.Subscript))):
        is_line = any(isinstance(value, str) and value.endswith("\n") for value in module.values(node))
        if is_line or called(node) in ("read", "read_text"):
            says = f"{module.quote(node)} still had its newline"
            yield module.replace(node, f"{module.of(node)}.strip()", 1, says)
        elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            yield module.replace(
                node, f"{module.of(node.value)}.strip()", 2 if module.may_be(node.value, str) else 6
            )
    for lines in _gone_through(module):
        is_file = any(hasattr(value, "readlines") for value in module.values(lines))
        if is_file or called(lines) == "open" or module.of(lines) == "sys.stdin":
            says = f"each row from {module.quote(lines)} still had its newline"
            yield module.replace(lines, f"{module.of(lines)}.read().splitlines()", 1.1, says)


def _gone_through(module: Module) -> Iterator[ast.expr]:
    yield from (loop.iter for loop in module.every(ast.For))
    yield from (loop.iter for loop in module.comprehension_loops())
    for call in module.every(ast.Call):
        if called(call) in ("list", "enumerate", "map"):
            yield from call.args[-1:]


def copies(module: Module) -> Iterator[Edit]:
    """One object that is shared, where each user needs its own."""
    for product in module.every(ast.BinOp):
        entries = product.left.elts if isinstance(product.left, ast.List) else []
        if (
            isinstance(product.op, ast.Mult)
            and len(entries) == 1
            and not isinstance(entries[0], ast.Constant)
        ):
            new = f"[{module.of(entries[0])} for _ in range({module.of(product.right)})]"
            yield module.replace(
                product, new, 0.8, f"{module.quote(product)} repeated one and the same object"
            )
    for node in filter(is_read, module.every((ast.Name, ast.Attribute, ast.Call, ast.Subscript))):
        parent, original = module.parents[node], _copied_by(module, node) or node
        is_passed_on = called(parent) not in ("", *vars(builtins)) and not module.is_called(node)
        if is_passed_on or isinstance(parent, HOLD_ON):
            for value in module.values(original):
                if not isinstance(value, UNCHANGING) and not callable(value):
                    yield from _copies_of(module, node, original, value)


def _copied_by(module: Module, node: ast.AST) -> ast.expr | None:
    """If a node makes a shallow copy, return the original."""
    if called(node) in ("copy", "list"):
        return parts_of(node)[0] if parts_of(node) else receiver(node)
    return node.value if isinstance(node, ast.Subscript) and module.of(node).endswith("[:]") else None


def _copies_of(module: Module, node: ast.AST, original: ast.AST, value: object) -> Iterator[Edit]:
    text, says = module.of(original), f"{module.quote(original)} was shared, where a copy was needed"
    if node is not original:
        says = f"{module.quote(node)} was a shallow copy, which still shared its contents"
    elif isinstance(module.parents[node], ast.For):
        says = f"{module.quote(node)} was changed while the loop went through it"
        yield module.replace(node, f"list({text})", 1.5, says)
        return
    elif hasattr(value, "copy"):
        yield module.replace(node, f"{text}.copy()", 2.2, says)
    if isinstance(value, list) and value and isinstance(value[0], list):
        yield module.replace(node, f"[row[:] for row in {text}]", 2.4, says)
    if re.search(r"(?m)^from copy import .*\bdeepcopy\b", module.text):
        yield module.replace(node, f"deepcopy({text})", 2.3, says)
    else:
        yield module.edit(
            node, 3, says, module.put(node, f"copy.deepcopy({text})"), module.put_import("copy")
        )


MAKERS = (lookups, axes, grafts, terms, decorators, line_ends, copies)
