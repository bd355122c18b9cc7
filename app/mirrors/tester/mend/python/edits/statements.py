"""Edits of a statement that is needless, missing, in the wrong place or of the wrong form.

No statement that prints is dropped, since a program would then be right in all the parts that were left.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import takewhile

from app.mirrors.tester.mend.edit import Edit, Splice, lines_of
from app.mirrors.tester.mend.python.scopes import Module
from app.mirrors.tester.mend.python.source import (
    LOOPS,
    Span,
    after_docstring,
    called,
    names_in,
    prints,
    receiver,
)

JUMPS = (ast.Break, ast.Continue, ast.Return)
DECLARATIONS = (ast.FunctionDef, ast.ClassDef, ast.Global, ast.Nonlocal)


def _movable(module: Module) -> dict[ast.stmt, None]:
    def acts(statement: ast.stmt) -> bool:
        is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        return not is_docstring and not isinstance(statement, DECLARATIONS)

    return dict.fromkeys(filter(module.stands_alone, filter(acts, module.every(ast.stmt))))


def _dropped(module: Module, statement: ast.stmt) -> Splice:
    if len(module.block(statement)) == 1:
        return module.put(statement, "pass")
    return Splice(*module.whole_lines(statement), "")


def _lines(module: Module, statement: ast.stmt) -> list[str]:
    """Return a statement's lines, without its own indentation."""
    lines = lines_of(module.of(module.whole_lines(statement)))
    return [line.rstrip("\r\n").removeprefix(module.indent(statement) or "") for line in lines]


def first_statement(function: ast.FunctionDef) -> ast.stmt:
    """Return the first statement after the docstring and any `global`."""
    body = after_docstring(function)
    return next(
        (node for node in body if not isinstance(node, (ast.Global, ast.Nonlocal))), function.body[-1]
    )


def jumps_from(module: Module, node: ast.AST) -> list[str]:
    in_loop = ["continue", "break"] if module.enclosing(node, LOOPS) else []
    return [*in_loop, "return"] if module.enclosing(node, ast.FunctionDef) else in_loop


def needless_statements(module: Module) -> Iterator[Edit]:
    for statement in _movable(module):
        if not prints(statement) and not isinstance(statement, (ast.Pass, ast.With, ast.Try, *LOOPS)):
            cost = 2.5 if isinstance(statement, JUMPS) else 3.8
            says = f"{module.quote(statement)} does not belong here"
            yield module.edit(statement, cost, says, _dropped(module, statement))
    for function in module.every(ast.FunctionDef):
        for decorator in function.decorator_list:
            if "cache" in module.of(decorator):
                says = f"{module.quote(decorator)} kept results that do not hold for a later call"
                yield module.edit(function, 1.5, says, Splice(*module.whole_lines(decorator), ""))


def jumps(module: Module) -> Iterator[Edit]:
    """`break`, `continue` and `return`: one for another, or one that is missing."""
    for jump in module.every((*JUMPS, ast.Pass)):
        for word in jumps_from(module, jump):
            if word != module.of(jump):
                yield module.replace(jump, word, 3 if getattr(jump, "value", None) else 1.3)
    blocks = [block for node in module.every(ast.If) for block in (node.body, node.orelse) if block]
    for *_, last in [*blocks, *(handler.body for handler in module.every(ast.ExceptHandler))]:
        if not isinstance(last, (*JUMPS, ast.If, ast.Pass)) and module.stands_alone(last):
            for word in jumps_from(module, last):
                says = f"a `{word}` was missing after {module.quote(last)}"
                yield module.edit(last, 2.8, says, module.put_after(last, word))


def results(module: Module) -> Iterator[Edit]:
    """A result that is thrown away, or is returned too soon."""
    for bare in module.every(ast.Expr):
        text, says = module.of(bare), f"the result of {module.quote(bare)} was thrown away"
        value, function = bare.value, module.enclosing(bare, ast.FunctionDef)
        if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
            equals = module.operator_between(value.left, value.comparators[0])
            yield module.edit(
                bare, 0.5, f"{module.quote(bare)} compared, and did not assign", module.put(equals, "=")
            )
        if not isinstance(value, (ast.Call, ast.BinOp)) or prints(bare):
            continue
        owner = receiver(value)
        for name in [module.of(owner)] if owner else names_in(value)[:4]:
            yield module.replace(bare, f"{name} = {text}", 4, says)
        if function:
            yield module.replace(bare, f"return {text}", 3.5, says)
            if module.every((ast.Yield, ast.YieldFrom), function):
                yield module.replace(bare, f"yield from {text}", 2, says)
    for ending in module.every(ast.Return):
        if isinstance(ending.value, ast.Call):
            says = f"{module.quote(ending)} left out all that follows it"
            yield module.replace(ending, module.of(ending.value), 3, says)
    for function in module.every(ast.FunctionDef):
        last = function.body[-1]
        if not isinstance(last, ast.Return) and not prints(function) and module.stands_alone(last):
            for name in module.bound_in(function):
                says = f"`{function.name}` did not return `{name}`"
                yield module.edit(last, 3.5, says, module.put_after(last, f"return {name}"))


def branches(module: Module) -> Iterator[Edit]:
    """`if`, `elif` and `while`: one for another."""

    def keyword(node: ast.AST, old: str, new: str) -> Splice:
        start = module.span(node).start
        return Splice(start, start + len(old), new)

    for node in module.every(ast.If):
        head, block = module.quote(node), module.block(node)
        at = block.index(node)
        if module.is_elif(node):
            says = f"{head} was skipped when a test above it held"
            yield module.edit(module.parents[node], 2.5, says, keyword(node, "elif", "if"))
        elif at and isinstance(block[at - 1], ast.If):
            says = f"{head} was tested even when the `if` above it had acted"
            chain = takewhile(lambda statement: isinstance(statement, ast.If), block[at:])
            yield module.edit(node, 1.5, says, keyword(node, "if", "elif"))
            yield module.edit(node, 2, says, *(keyword(link, "if", "elif") for link in chain))
    for kind, old, new in (ast.If, "if", "while"), (ast.While, "while", "if"):
        for statement in filter(module.stands_alone, module.every(kind)):
            yield module.edit(
                statement, 4.5, f"`{old}` stood where `{new}` belongs", keyword(statement, old, new)
            )


def assignments(module: Module) -> Iterator[Edit]:
    for statement in module.every(ast.Assign):
        first, *others = statement.targets
        target, value = module.of(first), module.of(statement.value)
        is_repeated = bool(module.enclosing(statement, LOOPS))
        is_conditional = is_repeated or module.enclosing(statement, ast.If)
        if others:
            lines = (f"{module.of(name)} = {value}" for name in statement.targets)
            says = f"{module.quote(statement)} gave its names one and the same object"
            yield module.replace(
                statement, f"{module.newline}{module.indent(statement)}".join(lines), 1.5, says
            )
        elif not isinstance(first, ast.Tuple) and (
            is_conditional or not isinstance(statement.value, ast.Constant)
        ):
            says = f"{module.quote(statement)} threw away what {module.quote(first)} held"
            equals = module.operator_between(first, statement.value)
            for operator in ("|=", "+=") if "<<" in value else ("+=", "|="):
                cost = 1.8 if f"{target} {operator}" in module.text else 2.4 if is_repeated else 4
                yield module.edit(statement, cost, says, module.put(equals, operator))
            if module.may_be(first, int):
                yield module.replace(
                    statement.value, f"max({target}, {value})", 2.8 if is_repeated else 4.5, says
                )
    for added in module.every(ast.AugAssign):
        if module.may_be(added.target, int):
            target, says = (
                module.of(added.target),
                f"{module.quote(added)} added up, where the largest was wanted",
            )
            yield module.replace(added, f"{target} = max({target}, {module.of(added.value)})", 3.5, says)


def simultaneous_assignments(module: Module) -> Iterator[Edit]:
    statements = module.every(ast.Assign)
    for first, second in zip(statements, statements[1:]):
        one, two = module.of(first.targets[0]), module.of(second.targets[0])
        both = Span(module.span(first).start, module.span(second).end)
        is_next = second.lineno == first.lineno + 1 and second in module.block(first)
        if is_next and one in module.of(second.value) and "," not in one + two and "#" not in module.of(both):
            text = f"{one}, {two} = {module.of(first.value)}, {module.of(second.value)}"
            says = f"{module.quote(second)} used the new {module.quote(one)}, and not the old one"
            yield module.edit(first, 1.5, says, module.put(both, text))


def declarations(module: Module) -> Iterator[Edit]:
    """A missing `global`, and a recursion limit that was never raised."""
    for function in module.every(ast.FunctionDef):
        first, outer = first_statement(function), module.enclosing(function, ast.FunctionDef)
        arguments = {argument.arg for argument in function.args.args}
        for name in module.bound_in(function):
            if name in module.bound_in(outer or module.tree) and name not in arguments:
                says = f"`{function.name}` set a `{name}` of its own, and not the shared one"
                declared = module.put_before(first, f"{'nonlocal' if outer else 'global'} {name}")
                yield module.edit(first, 2, says, declared)
        if "setrecursionlimit" not in module.text and function.name in map(called, ast.walk(function)):
            says = f"`{function.name}` called itself more deeply than Python allows by default"
            yield module.edit(first, 1.5, says, module.put_import("sys", "sys.setrecursionlimit(100_000)"))


def reorderings(module: Module) -> Iterator[Edit]:
    movable = _movable(module)
    for statement in movable:
        block, lines, gone = module.block(statement), _lines(module, statement), _dropped(module, statement)
        may_go_far = module.enclosing(statement, (*LOOPS, ast.FunctionDef)) and len(lines) < 4
        for other in block:
            distance = block.index(other) - block.index(statement)
            if (
                other not in movable
                or prints(statement)
                or not (distance == 1 or (may_go_far and abs(distance) > 1))
            ):
                continue
            cost, head = 3 + 0.4 * abs(distance), module.quote(statement)
            if distance > 0:
                says = f"{head} came too early, before {module.quote(other)}"
                yield module.edit(statement, cost, says, gone, module.put_after(other, *lines))
            else:
                says = f"{head} came too late, after {module.quote(other)}"
                yield module.edit(other, cost, says, gone, module.put_before(other, *lines))


def indentations(module: Module) -> Iterator[Edit]:
    """A statement on the wrong side of a block's edge."""
    movable = _movable(module)
    for statement in movable:
        block, lines, gone = module.block(statement), _lines(module, statement), _dropped(module, statement)
        head, at = module.quote(statement), block.index(statement)
        outer = next(node for node in module.ancestors(statement) if not module.is_elif(node))
        if isinstance(outer, (ast.If, *LOOPS)) and outer in movable and len(block) > 1:
            says = f"{head} belongs outside {module.quote(outer)}"
            if statement is block[-1]:
                yield module.edit(outer, 2.2, says, gone, module.put_after(outer, *lines))
            if len(lines) == 1:
                yield module.edit(outer, 3.2, says, gone, module.put_before(outer, *lines))
        for beside in block[max(at - 1, 0) : at + 2]:
            if beside is statement or not isinstance(beside, (ast.If, *LOOPS)) or prints(statement):
                continue
            says, last = f"{head} belongs inside {module.quote(beside)}", (beside.orelse or beside.body)[-1]
            if beside.lineno > statement.lineno and module.stands_alone(beside.body[0]):
                yield module.edit(beside, 2.8, says, gone, module.put_before(beside.body[0], *lines))
            elif beside.lineno < statement.lineno and module.stands_alone(last):
                yield module.edit(beside, 2.4, says, gone, module.put_after(last, *lines))


MAKERS = (
    *(needless_statements, jumps, results, branches, assignments, simultaneous_assignments, declarations),
    *(reorderings, indentations),
)
