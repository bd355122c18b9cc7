"""Edits of a number, a string, or an entry of a list."""

from __future__ import annotations

import ast
import difflib
from collections.abc import Iterable, Iterator
from itertools import combinations

from app.mirrors.tester.mend.edit import Edit, Splice
from app.mirrors.tester.mend.python.edits.operators import on_range
from app.mirrors.tester.mend.python.scopes import TILES, Module
from app.mirrors.tester.mend.python.source import called, integer, is_read, is_sum, parts_of

LONGEST_WORD = 12  # A longer string is a message, a path or a grid.
SMALLEST_SIZE = 9  # A number as large as this may be the example's size, or its last row.
TAKE_MESSAGES = ("print", "format", "input")
STEPS = ((0, 1), (0, -1), (1, 0), (-1, 0))


def numbers(module: Module) -> Iterator[Edit]:
    has_complex = any(isinstance(constant.value, complex) for constant in module.every(ast.Constant))
    for constant in module.every(ast.Constant):
        node: ast.AST = constant
        value, parent = constant.value, module.parents[constant]
        if isinstance(value, bool):
            yield module.replace(constant, str(not value), 1.5)
        if isinstance(value, bool) or not isinstance(value, (int, complex)):
            continue
        if isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.USub):
            node, parent, value = parent, module.parents[parent], -value
        others = dict.fromkeys(("1", "-1", "1j", "-1j") if has_complex and abs(value) <= 1 else (), 2.5)
        others |= (
            _other_integers(module, node, value) if isinstance(value, int) else {f"{-value.imag:g}j": 1.2}
        )
        for text, cost in others.items():
            # Other edits drop the term or change its operator, and do so more plainly.
            is_ugly = is_sum(parent) and parts_of(parent)[1] is node and text[0] in "0-"
            # The order in which beams are taken from a list can hide a fault, but it is never the cause.
            if text != module.of(node) and not is_ugly and called(parent) != "pop":
                change = int(text) - value if text.lstrip("-").isdigit() and isinstance(value, int) else 0
                says = on_range(module, node, change > 0, abs(change) == 1) if change else ""
                yield module.replace(node, text, cost, says)


def corners(module: Module) -> Iterator[Edit]:
    """A row and a column that are both one off, as when a grid has a border."""
    for row in map(parts_of, module.every((ast.Tuple, ast.Call))):
        for one, two in zip(row, row[1:]):
            if (value := integer(one)) is not None and value == integer(two):
                for new in str(value - 1), str(value + 1):
                    says = f"`{value}, {value}` stood where `{new}, {new}` belongs"
                    yield module.edit(one, 3, says, module.put(one, new), module.put(two, new))


def _other_integers(module: Module, node: ast.AST, value: int) -> dict[str, float]:
    """Return what may belong in place of a whole number, with the cost of each."""
    if called(module.enclosing(node, ast.Call)) == "setrecursionlimit":
        return {"100_000": 1.5}
    if module.of(node).startswith("0b"):
        width = len(module.of(node)) - 2
        masks = range(2 ** min(width, 4))
        return {f"0b{mask:0{width}b}": 1 + 0.4 * bin(mask ^ value).count("1") for mask in masks}
    others = dict.fromkeys(map(str, (-1, 0, 1, 2, 3, 4, 8, value - 2, value + 2)), 3.5)
    others |= {str(value - 1): 1.6, str(value + 1): 1.6, str(-value): 1.4}
    if value >= SMALLEST_SIZE:
        others |= {size + less: 2 for size in module.grid_lengths_at(node) for less in ("", " - 1")}
    elif value in (0, 1) and isinstance(module.parents[node], (ast.Tuple, ast.Call, ast.Compare)):
        others |= {name + less: 4.2 for name in module.integers_at(node) for less in ("", " - 1")}
    return others


def strings(module: Module) -> Iterator[Edit]:
    found = _words(module)
    words = list(dict.fromkeys(found.values()))
    for node, old in found.items():
        others = {word: _word_cost(old, word) for word in words if _is_tiles(word) == _is_tiles(old)}
        letters = [*TILES] if _is_tiles(old) else [word for word in others if len(word) == 1]
        if _is_tiles(old) and len(old) == 1:
            others |= dict.fromkeys(TILES, 2.0)
        # A string may be a list of tiles or directions, as "|-" and "NS" are.
        has_lists = any(len(word) > 1 and set(word) <= set(letters) for word in words)
        if set(old) <= set(letters) and (has_lists or isinstance(module.parents[node], ast.Compare)):
            others = dict.fromkeys(_respellings(old, letters), 3.2) | others
        if old in ("\\\\", "\\n"):
            others["\\" if old == "\\\\" else "\n"] = 1
        prefix, mark = "b" if isinstance(node.value, bytes) else "", module.of(node)[-1]
        for word, cost in others.items():
            if word != old:
                yield module.replace(node, f"{prefix}{mark}{repr(word)[1:-1]}{mark}", cost)


def _words(module: Module) -> dict[ast.Constant, str]:
    """Return the strings that may be tiles or directions."""
    words = {}
    for node in module.every(ast.Constant):
        word, parent = node.value, module.parents[node]
        if isinstance(word, bytes):
            word = word.decode("latin-1")
        is_message = called(parent) in TAKE_MESSAGES or isinstance(parent, ast.Expr)
        if isinstance(word, str) and 0 < len(word) <= LONGEST_WORD and word != "__main__" and not is_message:
            words[node] = word
    return words


def _is_tiles(word: str) -> bool:
    return set(word) <= set(TILES)


def _word_cost(old: str, new: str) -> float:
    is_typo = len(old) > 3 and difflib.SequenceMatcher(None, old, new).ratio() > 0.75
    if is_typo or old.lower() == new.lower():
        return 1
    if (old.isalpha(), old.isupper(), len(old) < 3) != (new.isalpha(), new.isupper(), len(new) < 3):
        return 5.5
    return 2.2 if len(old) == len(new) or len(old) > 2 else 3.5


def _respellings(old: str, letters: list[str]) -> Iterator[str]:
    yield from (old + letter for letter in letters if letter not in old)
    if len(old) > 1:
        for at in range(len(old)):
            yield from (old[:at] + letter + old[at + 1 :] for letter in ("", *letters))
        for one, two in combinations(range(len(old)), 2):
            yield old[:one] + old[two] + old[one + 1 : two] + old[one] + old[two + 1 :]


def entries(module: Module) -> Iterator[Edit]:
    """An entry of a list that is one too many, or is missing, and a step in the wrong direction."""
    for node in module.every((ast.Tuple, ast.List, ast.Set)):
        parts = parts_of(node)
        if not parts or not is_read(node) or module.of(node)[0] not in "([{":
            continue
        spans, is_tuple = list(map(module.span, parts)), isinstance(node, ast.Tuple)
        if len(spans) > (2 if is_tuple else 1):
            gaps = [Splice(spans[0].start, spans[1].start, "")]
            gaps += [Splice(before.end, span.end, "") for before, span in zip(spans, spans[1:])]
            for part, gap in zip(parts, gaps):
                yield module.edit(
                    node, 4, f"{module.quote(part)} does not belong in {module.quote(node)}", gap
                )
        # A longer tuple is a record, unless something is looked for in it or a loop goes through it.
        if (
            not is_tuple
            or len(parts) == 1
            or isinstance(module.parents[node], (ast.Compare, ast.For, ast.comprehension))
        ):
            for text in others_like(module, parts[-1]):
                if text not in map(module.of, parts):
                    added = Splice(spans[-1].end, spans[-1].end, f", {text}")
                    yield module.edit(node, 3.4, f"{module.quote(node)} lacked {module.quote(text)}", added)
        if len(parts) > 1 and not isinstance(node, ast.Set):
            inside = module.of(node)[1:-1]
            yield module.replace(node, f"[{inside}]" if is_tuple else f"({inside})", 4 if is_tuple else 2.5)
        if _is_step(node):
            yield from (module.replace(node, text, 2.8) for text in others_like(module, node))


def _is_step(node: ast.AST) -> bool:
    return isinstance(node, ast.Tuple) and len(node.elts) == 2 and None not in map(integer, node.elts)


def others_like(module: Module, node: ast.AST) -> list[str]:
    """Return other things of a node's sort, such as the other directions."""
    others: Iterable[str] = ()
    if _is_step(node):
        others = map(str, STEPS)
    elif isinstance(node, ast.Attribute):
        owner = module.of(node.value)
        others = (
            module.of(other) for other in module.every(ast.Attribute) if module.of(other.value) == owner
        )
    elif isinstance(node, ast.Name):
        others = [
            *(name for name in module.names_at(node) if name.isupper() and node.id.isupper()),
            f"-{node.id}",
        ]
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        others = (
            module.of(other) for other, word in _words(module).items() if _word_cost(node.value, word) < 3
        )
    elif isinstance(node, (ast.Constant, ast.UnaryOp)):
        others = ("1", "-1", "1j", "-1j") if "j" in module.of(node) else ("0", "1", "2", "3", "-1")
    return [other for other in dict.fromkeys(others) if other != module.of(node)]


MAKERS = (numbers, corners, strings, entries)
