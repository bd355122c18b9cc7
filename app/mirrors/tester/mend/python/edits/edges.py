"""Edits at the grid's edges: its bounds, the starts that are left out, and where each start lies."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import combinations, dropwhile, islice, product
from numbers import Number

from app.mirrors.tester.mend.edit import Edit, Splice, spliced
from app.mirrors.tester.mend.python.edits.literals import others_like
from app.mirrors.tester.mend.python.edits.statements import first_statement
from app.mirrors.tester.mend.python.edits.visited import assigned, exits
from app.mirrors.tester.mend.python.scopes import Module
from app.mirrors.tester.mend.python.source import (
    COMPREHENSIONS,
    called,
    integer,
    is_read,
    is_sum,
    names_in,
    parts_of,
    prints,
)

ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
MOST_SIZES, MOST_LEAVES, MOST_RENAMINGS, MOST_STATEMENTS_BACK = 4, 7, 12, 6
STEPS_FIRST = "the beam began on its first tile, and stepped before it looked"
WORD_OR_AXIS = re.compile(r"((?<!\w)[A-Za-z_]\w*|(?<=\[)[01](?=]))")


def _sizes(module: Module, at: ast.AST) -> list[str]:
    """Return the expressions in sight that may be the grid's height or width."""
    nodes = [call.args[-1] for call in module.every(ast.Call) if called(call) == "range" and call.args]
    nodes += [
        node.comparators[-1]
        for node in module.every(ast.Compare)
        if isinstance(node.ops[-1], (ast.Lt, ast.GtE))
    ]
    visible = {*module.names_at(at), "len"}
    plain = (node for node in nodes if integer(node) is None and not isinstance(node, ast.BinOp))
    sizes = [module.of(node) for node in plain if visible.issuperset(names_in(node))]
    sizes += module.grid_lengths_at(at)
    return list(dict.fromkeys(sizes))[:MOST_SIZES]


def one_sided_bounds(module: Module) -> Iterator[Edit]:
    """A coordinate that is checked against only one of its two edges."""
    for node in module.every(ast.Compare):
        if (
            len(node.ops) > 1
            or not isinstance(node.ops[0], (*ORDERINGS, ast.Eq))
            or not module.may_be(node.left, Number)
        ):
            continue
        text, left, right = module.of(node), module.of(node.left), module.of(node.comparators[0])
        is_less = isinstance(node.ops[0], (ast.Lt, ast.LtE))
        if {left, right} & {"0", "-1"}:
            value = left if right in ("0", "-1") else right
            is_inside = is_less == (value == right)
            for size in _sizes(module, node) if isinstance(node.ops[0], ORDERINGS) else ():
                new = f"0 <= {value} < {size}" if is_inside else f"{text} or {value} >= {size}"
                yield module.replace(node, new, 2.2, f"{module.quote(node)} let `{value}` reach `{size}`")
        elif not isinstance(node.comparators[0], ast.Constant):
            new = f"0 <= {text}" if is_less else f"{left} < 0 or {text}"
            yield module.replace(node, new, 1.8, f"{module.quote(node)} let `{left}` go below 0")


def unchecked_axes(module: Module) -> Iterator[Edit]:
    """A condition on one coordinate that is needed for the other too."""
    partners = module.partners | {frozenset(("real", "imag")), frozenset("01")}
    used = set(WORD_OR_AXIS.findall(module.text))
    for node in module.every(ast.Compare):
        if "\n" in module.of(node) or not any(isinstance(operator, ORDERINGS) for operator in node.ops):
            continue
        parent, pieces = module.parents[node], WORD_OR_AXIS.split(module.of(node))
        choices = [
            [piece, *sorted(other for other in used if {piece, other} in partners and other != piece)]
            for piece in pieces
        ]
        joins = [type(parent.op).__name__.lower()] if isinstance(parent, ast.BoolOp) else ["and", "or"]
        needs_brackets = isinstance(parent, ast.UnaryOp) and module.text[module.span(node).start - 1] != "("
        for words, join in product(islice(product(*choices), 1, MOST_RENAMINGS), joins):
            twin = "".join(words)
            if twin not in module.of(module.statement(node)):
                new, changed = f"{module.of(node)} {join} {twin}", sum(map(str.__ne__, words, pieces))
                says = f"beside {module.quote(node)}, {module.quote(twin)} was missing"
                yield module.replace(node, f"({new})" if needs_brackets else new, 3.4 - 0.2 * changed, says)


def missing_bounds(module: Module) -> Iterator[Edit]:
    """No check at all before a tile is read. Python takes -1 for the last row, and raises no error."""
    for item in filter(is_read, module.every(ast.Subscript)):
        reader = module.statement(item)
        while module.is_elif(reader) or isinstance(module.parents[reader], ast.Try):
            reader = module.statement(module.parents[reader])
        # The check must come before the beam's tile is marked, which may be some statements earlier.
        block = module.block(reader)
        places = block[block.index(reader) :: -1][:MOST_STATEMENTS_BACK]
        says = f"nothing stopped a beam that had left the grid before {module.quote(item)} was read"
        for test, place in product(_tests_for_outside(module, item), filter(module.stands_alone, places)):
            for word in exits(module, place):
                check = module.put_before(place, f"if {test}:", module.step + word)
                yield module.edit(place, 3.4 + 0.2 * places.index(place), says, check)


def _tests_for_outside(module: Module, item: ast.Subscript) -> list[str]:
    grid, indexes = item.value, item.slice.elts if isinstance(item.slice, ast.Tuple) else [item.slice]
    if module.was(grid, dict):
        is_constant = isinstance(item.slice, ast.Constant)
        return [] if is_constant else [f"{module.as_operand(item.slice)} not in {module.of(grid)}"]
    if isinstance(item.value, ast.Subscript):
        grid, indexes = item.value.value, [item.value.slice, item.slice]
    if (
        len(indexes) != 2
        or module.was(grid, dict)
        or any(isinstance(index, (ast.Constant, ast.Slice)) for index in indexes)
    ):
        return []
    name, row, column = map(module.of, (grid, *indexes))
    return [
        f"{row} < 0 or {column} < 0",
        f"not (0 <= {row} < len({name}) and 0 <= {column} < len({name}[0]))",
    ]


def missing_twins(module: Module) -> Iterator[Edit]:
    """A side's starts, or one of a splitter's beams, that are left out. Each is like its opposite."""
    for model in _models(module):
        for twin, cost in _twins(module, model):
            if twin in module.text:
                continue
            says = f"beside {module.quote(model)}, {module.quote(twin)} was missing"
            if isinstance(model, ast.stmt):
                yield module.edit(model, cost, says, module.put_after(model, twin))
            else:
                join = " + " if isinstance(model, ast.ListComp) else ", "
                yield module.replace(model, f"{module.of(model)}{join}{twin}", cost, says)


def _models(module: Module) -> Iterator[ast.AST]:
    """Yield the statements and expressions that may each add one start or one beam."""
    for statement in filter(module.stands_alone, module.every(ast.stmt)):
        keeps_best = isinstance(statement, ast.Assign) and called(statement.value) == "max"
        if (keeps_best or isinstance(statement, (ast.Expr, ast.AugAssign))) and not prints(statement):
            yield statement
    for node in module.every((ast.List, ast.Tuple, ast.Set, ast.Call)):
        if not isinstance(node, ast.Call) or (called(node) == "max" and len(node.args) > 1):
            yield from (part for part in parts_of(node) if isinstance(part, (ast.Tuple, ast.Call)))
    yield from (node for node in module.every(ast.ListComp) if isinstance(node.elt, (ast.Tuple, ast.Call)))


def _twins(module: Module, model: ast.AST) -> Iterator[tuple[str, float]]:
    """Yield the model with one or two leaves changed: a direction to another, or an edge to the far one."""
    text, start = module.of(model), module.span(model).start
    is_repeated = module.enclosing(model, (ast.For, *COMPREHENSIONS)) or " for " in text
    sizes = _sizes(module, model) if is_repeated and not module.enclosing(model, ast.While) else []
    leaves = []
    for node in module.every((ast.Constant, ast.UnaryOp, ast.BinOp, ast.Name, ast.Attribute), model):
        if opposites := _opposites(module, node, sizes):
            leaves.append([Splice(*module.span(node), opposite) for opposite in opposites])
    if len(leaves) > MOST_LEAVES or "\n" in text:
        return
    # A start on another side differs in both its place and its direction. A beam may differ in just one.
    for count, cost in ((1, 4.0), (2, 3.6)) if sizes else ((1, 3.4), (2, 3.8)):
        for splices in (splices for chosen in combinations(leaves, count) for splices in product(*chosen)):
            if count == 1 or splices[0].end <= splices[1].start:
                yield spliced(text, splices, start), cost


def _opposites(module: Module, node: ast.AST, sizes: Sequence[str]) -> list[str]:
    """Return what a leaf would be in the opposite start or beam. Only a start has `sizes`."""
    text, parent = module.of(node), module.parents[node]
    if (
        isinstance(parent, (ast.UnaryOp, ast.Attribute))
        or called(parent) in ("range", "len")
        or module.is_called(node)
    ):
        return []
    if isinstance(node, ast.BinOp):
        left, sign = module.of(node.left), "-" if isinstance(node.op, ast.Add) else "+"
        return (
            ["0" if left in sizes else f"{left} {sign} {module.as_operand(node.right)}"]
            if is_sum(node)
            else []
        )
    if isinstance(node, ast.UnaryOp):
        return [text[1:], *(sizes[:2] if text == "-1" else [])] if text[0] == "-" else []
    if isinstance(node, ast.Constant) and isinstance(node.value, Number):
        if is_sum(parent) or isinstance(parent, ast.Subscript):
            return []
        others = [f"{size} - 1" for size in sizes[:2]] if text == "0" else [f"-{text}"]
        # Where directions are numbered round the compass, the opposite one is two further on.
        return [*others, str(int(text) ^ 2)] if text in "0123" else others
    if text in sizes:
        return [] if isinstance(parent, ast.BinOp) else ["-1"]
    if isinstance(node, ast.Constant) or text.rpartition(".")[2].isupper():
        return others_like(module, node)[:5]
    return [f"-{text}"] if not sizes and module.may_be(node, Number) and not is_sum(parent) else []


def first_tiles(module: Module) -> Iterator[Edit]:
    """A beam that steps before it looks must start outside the grid, and one that looks first, inside."""
    positions = (_position_of(module, node) for node in module.every((ast.Tuple, ast.List, ast.Call)))
    starts = [position for position in positions if position]
    corners = [position for position in starts if None not in map(integer, position)]
    groups = [
        starts,
        [start for start in starts if start not in corners],
        corners,
        *([corner] for corner in corners),
    ]
    emptyings = dict(_emptyings(module))
    for group, axis, is_outwards in product(groups, (0, 1), (True, False)):
        splices: list[Splice] = []
        for position in group:
            # At a corner, either coordinate may be the one to move.
            nodes = [position[axis]] if position in corners else position
            splices += islice(filter(None, (_stepped(module, node, is_outwards) for node in nodes)), 1)
        if splices and is_outwards:
            yield module.edit(group[0][0], 2.4, STEPS_FIRST, *splices)
            yield from (
                module.edit(group[0][0], 2.6, STEPS_FIRST, *splices, splice) for splice in emptyings.values()
            )
        elif splices:
            yield module.edit(group[0][0], 2.4, "the beam began outside the grid", *splices)
    for node, splice in emptyings.items():
        yield module.edit(
            node, 2.5, f"{module.quote(node)} marked the start before the beam had set out", splice
        )


def steps_back(module: Module) -> Iterator[Edit]:
    """A function that is given a start on the grid, and steps before it looks, can first take a step back."""
    for function in module.every(ast.FunctionDef):
        arguments = {argument.arg for argument in function.args.args}
        sums = (
            node
            for node in module.every((ast.BinOp, ast.AugAssign), function)
            if isinstance(vars(node)["op"], ast.Add)
        )
        pairs = dict.fromkeys(tuple(map(module.of, parts_of(node))) for node in sums)
        if lines := [f"{place} -= {step}" for place, step in pairs if {place, step} <= arguments]:
            first = first_statement(function)
            back = module.put_before(first, *lines)
            yield module.edit(first, 2.6, STEPS_FIRST, back)
            yield from (
                module.edit(first, 2.6, STEPS_FIRST, back, splice) for _, splice in _emptyings(module)
            )


def _position_of(module: Module, node: ast.AST) -> Sequence[ast.expr]:
    """If a node may be a start, return its two coordinates."""
    parts = parts_of(node)
    if module.enclosing(node, (ast.While, ast.Dict, ast.Compare)) or called(node) in ("range", "max", "min"):
        return ()
    # A pair is a start's position only if it is the first of several, since the next is then its direction.
    row = (
        parts_of(module.parents[node])
        if isinstance(module.parents[node], (ast.Tuple, ast.List, ast.Call))
        else []
    )
    is_first_pair = len(row) > 1 and next((other for other in row if type(other) is type(node)), None) is node
    if len(parts) < 2 or (len(parts) == 2 and not is_first_pair):
        return ()
    numbers = list(
        dropwhile(lambda part: not module.may_be(part, int) or isinstance(part, (ast.Tuple, ast.List)), parts)
    )[:2]
    is_at_edge = any(_stepped(module, part, is_outwards) for part in numbers for is_outwards in (True, False))
    return numbers if len(numbers) == 2 and is_at_edge else ()


def _stepped(module: Module, node: ast.expr, is_outwards: bool) -> Splice | None:
    """If a coordinate is at an edge, return the splice that takes it one step over."""
    text = module.of(node)
    if text == ("0" if is_outwards else "-1"):
        return module.put(node, "-1" if is_outwards else "0")
    if is_outwards:
        last = re.fullmatch(r"(.+?) ?- ?1", text)
        return module.put(node, last[1]) if last else None
    return module.put(node, f"{text} - 1") if text in _sizes(module, node) else None


def _emptyings(module: Module) -> Iterator[tuple[ast.expr, Splice]]:
    """Yield each set or dictionary that begins with the start in it, and the splice that empties it."""
    for _, value in assigned(module):
        if isinstance(value, ast.Dict) and len(value.keys) == 1:
            yield value, module.put(value, "{}")
        elif (isinstance(value, ast.Set) or called(value) == "set") and len(parts_of(value)) == 1:
            yield value, module.put(value, "set()")


MAKERS = (one_sided_bounds, unchecked_axes, missing_bounds, missing_twins, first_tiles, steps_back)
