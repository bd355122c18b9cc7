"""Edits of an operator, an operand, a sign, or a 1."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from numbers import Number

from app.mirrors.tester.mend.edit import Edit, Splice
from app.mirrors.tester.mend.python.scopes import Module
from app.mirrors.tester.mend.python.source import (
    Span,
    called,
    integer,
    is_read,
    is_sum,
    parts_of,
    prints,
)

# What each operator is mistaken for, the likeliest first.
OTHER_OPERATORS = {
    **{"<": "<=,>,>=", "<=": "<,>=,==,>", ">": ">=,<,<=,!=", ">=": ">,<=,<,=="},
    **{
        "==": "!=,>=,<=,in",
        "!=": "==,<,>",
        "in": "not in,==",
        "not in": "in",
        "is": "is not,==",
        "is not": "is,!=",
    },
    **{"+": "-,*,|", "-": "+,^", "*": "+,/,//", "/": "*,//", "//": "%,*,/", "%": "//,&", "**": "*"},
    **{"|": "&,^", "&": "|,^,%", "^": "|,&,+", "<<": ">>", ">>": "<<", "and": "or", "or": "and,|"},
}
COSTS_BY_RANK = (1.2, 3, 4, 4.5)
WHERE_COUNTS_GO = (
    ast.Compare,
    ast.Tuple,
    ast.List,
    ast.Call,
    ast.Return,
    ast.Assign,
    ast.FormattedValue,
    ast.Slice,
)


def _operators_of(module: Module, node: ast.AST) -> list[Span]:
    operands = parts_of(node)
    return [module.operator_between(left, right) for left, right in zip(operands, operands[1:])]


def other_operators(module: Module) -> Iterator[Edit]:
    for node in module.every((ast.Compare, ast.BinOp, ast.BoolOp, ast.AugAssign)):
        spans, equals = _operators_of(module, node), "=" if isinstance(node, ast.AugAssign) else ""
        for span in spans:
            old = " ".join(module.of(span).removesuffix(equals).split())
            costs = dict(zip(filter(None, OTHER_OPERATORS.get(old, "").split(",")), COSTS_BY_RANK))
            if equals:
                costs[""] = 2
            for new, cost in costs.items():
                says = f"{module.quote(node)} had `{old}{equals}` where `{new}{equals}` belongs"
                yield module.edit(node, cost, says, module.put(span, new + equals))
                if isinstance(node, ast.BoolOp):
                    yield module.edit(node, cost, says, *(module.put(every, new) for every in spans))


def needless_operands(module: Module) -> Iterator[Edit]:
    for node in module.every((ast.BinOp, ast.BoolOp, ast.Compare)):
        operators, (start, end) = _operators_of(module, node), module.span(node)
        if isinstance(node, ast.Compare) and len(operators) == 1:
            continue
        # The first operand goes with the operator after it, and each other with the one before it.
        second = end - len(module.text[operators[0].end : end].lstrip())
        ends = [start + len(module.text[start : operator.start].rstrip()) for operator in operators] + [end]
        spans = [Span(start, second), *(Span(*pair) for pair in zip(ends, ends[1:]))]
        for operand, span in zip(parts_of(node), spans):
            cost, says = 3, f"{module.quote(span)} does not belong in {module.quote(node)}"
            if is_sum(node) and integer(operand) in (1, 2):
                cost, says = 1, on_range(module, node, "-" in module.of(span)) or says
            yield module.edit(node, cost, says, Splice(*span, ""))


def on_range(module: Module, bound: ast.AST, should_rise: bool, by_one: bool = True) -> str:
    """If a number is a bound of a range, say what was wrong with the range."""
    call = module.parents[bound]
    if called(call) != "range" or len(parts_of(call)) > 2:
        return ""
    one = " one" if by_one and not module.of(bound).endswith(" 2") else ""
    if bound is parts_of(call)[-1]:
        return f"{module.quote(call)} {f'stopped{one} short' if should_rise else f'went{one} too far'}"
    return f"{module.quote(call)} began{one} too {'early' if should_rise else 'late'}"


def needless_parts(module: Module) -> Iterator[Edit]:
    """A sign, a `not`, a slice, a call or an argument that should not be there."""
    for unary in module.every(ast.UnaryOp):
        says = "was the wrong way round" if isinstance(unary.op, ast.Not) else "had the wrong sign"
        rest = re.sub(r"^(?:not|[-+~])\s*", "", module.of(unary))
        start, end = module.span(unary)
        yield module.edit(unary, 1.2, f"{module.quote(unary)} {says}", Splice(start, end - len(rest), ""))
    for item in module.every(ast.Subscript):
        if isinstance(item.slice, ast.Slice) and is_read(item):
            yield module.replace(item, module.of(item.value), 2.5)
    for call in module.every(ast.Call):
        if prints(call):
            continue
        if isinstance(call.func, ast.Attribute) and not call.args:
            yield module.replace(call, module.of(call.func.value), 4)
        elif len(call.args) == 1 and not isinstance(module.parents[call], ast.Expr):
            yield module.replace(call, module.as_operand(call.args[0]), 4)
        elif len(call.args) > 1:
            last = Splice(module.span(call.args[-2]).end, module.span(call.args[-1]).end, "")
            cost = 1 if called(call) == "enumerate" else 3.5
            yield module.edit(call, cost, f"{module.quote(call)} had one argument too many", last)
            if called(call) == "range" and len(call.args) == 2:
                says = f"{module.quote(call)} did not begin at 0"
                yield module.replace(call, f"range({module.of(call.args[1])})", 1, says)


def offsets(module: Module) -> Iterator[Edit]:
    """A number that is one too high or too low, or has the wrong sign."""
    for node in module.every((ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp)):
        parent, text = module.parents[node], module.of(node)
        is_operand = is_sum(parent) or isinstance(parent, (ast.Expr, ast.UnaryOp, ast.Starred))
        if is_operand or not module.is_used_whole(node):
            continue
        doubt = 0 if module.values(node) else 1
        has_offset = is_sum(node) and integer(parts_of(node)[1]) is not None
        if module.may_be(node, Number) and not has_offset:
            cost = 1.4 if called(parent) == "range" else 2.2 if isinstance(parent, WHERE_COUNTS_GO) else 3.5
            for sign, off, rarity in ("-", "high", 0), ("+", "low", 0.5):
                new = f"({text} {sign} 1)" if isinstance(parent, ast.BinOp) else f"{text} {sign} 1"
                says = on_range(module, node, sign == "+") or f"{module.quote(node)} was one too {off}"
                yield module.replace(node, new, cost + doubt + rarity, says)
        has_sign = doubt or any(hasattr(value, "__neg__") for value in module.values(node))
        if has_sign and not isinstance(parent, (ast.Compare, ast.FormattedValue)) and called(node) != "len":
            new = f"-({text})" if is_sum(node) else f"-{text}"
            yield module.replace(node, new, 2.4 + doubt, f"{module.quote(node)} had the wrong sign")


def turns(module: Module) -> Iterator[Edit]:
    """A direction's number that is not brought back into 0 to 3 after a turn."""
    for node in filter(is_sum, module.every(ast.BinOp)):
        if integer(node.right) in (1, 2, 3) and not isinstance(module.parents[node], ast.BinOp):
            says = f"{module.quote(node)} did not wrap round after the fourth direction"
            yield module.replace(node, f"({module.of(node)}) % 4", 2.8, says)


def negations(module: Module) -> Iterator[Edit]:
    tests = [parts_of(node)[0] for node in module.every((ast.If, ast.While, ast.IfExp))]
    tests += [value for node in module.every(ast.BoolOp) for value in node.values]
    tests += [test for loop in module.comprehension_loops() for test in loop.ifs]
    for test in tests:
        has_opposite = isinstance(test, ast.Compare) and len(test.ops) == 1
        if not has_opposite and not isinstance(test, (ast.UnaryOp, ast.Constant)):
            says = f"{module.quote(test)} was the wrong way round"
            yield module.replace(test, f"not {module.as_operand(test)}", 2, says)


def brackets(module: Module) -> Iterator[Edit]:
    """An operator that binds more tightly than was meant."""
    for node in module.every((ast.BinOp, ast.BoolOp)):
        operands, (start, end) = parts_of(node), module.span(node)
        spans = []
        for operand in operands:
            if type(operand) is type(node) and operand is not operands[0]:
                spans.append(Span(start, module.span(parts_of(operand)[0]).end))
            if type(operand) is type(node) and operand is not operands[-1]:
                spans.append(Span(module.span(parts_of(operand)[-1]).start, end))
            if isinstance(operand, ast.UnaryOp) and operand is operands[0]:
                spans.append(Span(module.span(operand.operand).start, end))
        for first, last in spans:
            says = f"{module.quote(Span(first, last))} needed brackets round it"
            yield module.edit(node, 2.2, says, Splice(first, first, "("), Splice(last, last, ")"))


MAKERS = (other_operators, needless_operands, needless_parts, offsets, turns, negations, brackets)
