"""Edits of the set of visited states, and of whatever else one start leaves to the next.

A *state* is a beam's tile and direction. A *mark* puts one in a container, and a *test* looks for it there.
"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from itertools import chain
from numbers import Number

from app.mirrors.tester.mend.edit import Edit, Splice
from app.mirrors.tester.mend.python.edits.statements import first_statement, jumps_from
from app.mirrors.tester.mend.python.scopes import Module, fields_of, is_grid
from app.mirrors.tester.mend.python.source import (
    COMPREHENSIONS,
    LOOPS,
    called,
    names_in,
    parts_of,
    prints,
    receiver,
)

TAKERS = ("pop", "popleft", "get")
NAMES_FOR_A_NEW_SET = ("seen", "visited", "followed", "states_seen")


def _marks(module: Module) -> dict[str, list[ast.expr]]:
    """Return what is put in each container, by the container's text."""
    marks = defaultdict(list)
    for call in module.every(ast.Call):
        if called(call) in ("add", "append") and len(call.args) == 1 and (owner := receiver(call)):
            marks[module.of(owner)].append(call.args[0])
    for item in module.every(ast.Subscript):
        if isinstance(item.ctx, ast.Store):
            marks[module.of(item.value)].append(item.slice)
    return marks


def _tests(module: Module) -> dict[str, list[ast.Compare]]:
    tests = defaultdict(list)
    for node in module.every(ast.Compare):
        container = node.comparators[0]
        if isinstance(node.ops[0], (ast.In, ast.NotIn)) and isinstance(
            container, (ast.Name, ast.Attribute, ast.Subscript)
        ):
            tests[module.of(container)].append(node)
    return tests


def assigned(module: Module) -> Iterator[tuple[str, ast.expr]]:
    """Yield the text of each assignment's target, and its value. `a, b = 1, 2` counts as two."""
    for node in module.every((ast.Assign, ast.AnnAssign)):
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(map(module.of, target.elts), node.value.elts)
            else:
                yield module.of(target), node.value


def _is_field(value: object) -> bool:
    """Whether a value could be part of a state."""
    if isinstance(value, str):
        return len(value) < 10
    return isinstance(value, (Number, tuple, Enum)) or bool(fields_of(value) and type(value).__hash__)


def _fields_at(module: Module, node: ast.AST) -> list[str]:
    """Return the expressions in sight that could be part of a state."""
    fields = []
    for name in module.bound_in(module.enclosing(node, ast.FunctionDef) or module.tree):
        values = module.values_of(name, node)
        if not name.isupper() and all(map(_is_field, values)):
            fields.append(name)
        for value in values[:1]:
            fields += [f"{name}.{field}" for field, held in fields_of(value).items() if _is_field(held)]
            is_record = isinstance(value, (list, tuple)) and len(value) <= 4 and all(map(_is_field, value))
            if is_record and f"{name}[" in module.text:
                fields += [f"{name}[{at}]" for at, _ in enumerate(value)]  # type: ignore[arg-type]
    return fields


def _listed(module: Module, key: ast.expr) -> str:
    return ", ".join(map(module.of, key.elts)) if isinstance(key, ast.Tuple) else module.of(key)


def exits(module: Module, statement: ast.stmt) -> list[str]:
    """Return the statements that could end a beam here."""
    function = module.enclosing(statement, ast.FunctionDef)
    if module.enclosing(statement, LOOPS) or not function:
        return jumps_from(module, statement)[:2]
    early = (node for node in module.every(ast.Return, function) if isinstance(module.parents[node], ast.If))
    return list(dict.fromkeys(map(module.of, early)))[:2] or ["return"]


def fuller_states(module: Module) -> Iterator[Edit]:
    """A visited set that holds too little of a state, such as its tile without its direction."""
    marks = _marks(module)
    for name, tests in _tests(module).items():
        keys = list(
            dict.fromkeys(_spelt_out(module, key) for key in [*(test.left for test in tests), *marks[name]])
        )
        first = keys[0]
        if not marks[name] or isinstance(first, ast.Constant):
            continue
        fields = [
            field
            for field in _fields_at(module, first)
            if field not in re.split(r"[(), ]+", module.of(first))
        ]
        if all(isinstance(key, ast.Tuple) and key.elts for key in keys):
            lasts = [parts_of(key)[-1] for key in keys]
            for field in fields:
                says = f"`{name}` held {module.quote(lasts[0])} where `{field}` belongs"
                yield module.edit(first, 3, says, *(module.put(last, field) for last in lasts))
        # If the set is also what is counted, the count must then go by tiles.
        tile = f"state[:{len(first.elts)}]" if isinstance(first, ast.Tuple) else "state[0]"
        counted = (node for node in _counted(module) if module.of(node) == name)
        by_tiles = [module.put(node, f"{{{tile} for state in {name}}}") for node in counted]
        for extra in [*_pairs(module, fields), *fields]:
            fuller = [module.put(key, f"({_listed(module, key)}, {extra})") for key in keys]
            says = f"`{name}` held {module.quote(first)} without `{extra}`"
            yield module.edit(first, 1.5, says, *fuller, *by_tiles)
            yield module.edit(first, 1.8, says, *fuller)
            for key, splice in zip(keys, fuller):
                yield module.edit(key, 3, f"{module.quote(key)} lacked `{extra}`", splice)


def _spelt_out(module: Module, key: ast.expr) -> ast.expr:
    """If a key is a name that is only ever given one tuple, return that tuple."""
    values = [
        value
        for name, value in assigned(module)
        if name == module.of(key) and module.scope(value) is module.scope(key)
    ]
    return values[0] if len(values) == 1 and isinstance(values[0], ast.Tuple) else key


def _pairs(module: Module, fields: list[str]) -> Iterator[str]:
    for one, two in zip(fields, fields[1:]):
        if module.are_partners(one, two) or not (one.isidentifier() or two.isidentifier()):
            yield f"{one}, {two}"


def _counted(module: Module) -> Iterator[ast.expr]:
    """Yield the containers that are counted, or that are returned and so may be."""
    yield from (call.args[0] for call in module.every(ast.Call) if called(call) == "len" and call.args)
    for ending in module.every(ast.Return):
        if isinstance(ending.value, (ast.Name, ast.Attribute)):
            yield ending.value


def counts(module: Module) -> Iterator[Edit]:
    """A count of states or visits, where each tile should count once."""
    for node in _counted(module):
        text, says = module.of(node), f"{module.quote(node)} could hold one tile more than once"
        if isinstance(node, ast.ListComp):
            yield module.replace(node, f"{{{text[1:-1]}}}", 1.5, says)
        if not module.may_be(node, (set, list, dict)) or any(map(is_grid, module.values(node))):
            continue
        yield module.replace(node, f"set({text})", 2, says)
        containers = (value for value in module.values(node) if isinstance(value, (set, list, dict)))
        fields = next((list(fields_of(member)) for container in containers for member in container), [])
        tiles = ["state[:2]", "state[0]"]
        if len(fields) > 1:
            tiles = [f"(state.{fields[0]}, state.{fields[1]})", f"state.{fields[0]}"]
        yield from (module.replace(node, f"{{{tile} for state in {text}}}", 2.1, says) for tile in tiles)
    for comprehension in module.every((ast.SetComp, ast.ListComp, ast.GeneratorExp)):
        entry = parts_of(comprehension)[0]
        if isinstance(entry, ast.Name):
            yield from (module.replace(entry, entry.id + tile, 3) for tile in ("[:2]", "[0]"))
        if called(module.parents[comprehension]) == "sum":
            yield module.replace(entry, f"bool({module.of(entry)})", 3)


def glued_keys(module: Module) -> Iterator[Edit]:
    """Numbers that are joined with nothing between them."""
    splices = {}
    for node in module.every((ast.JoinedStr, ast.BinOp)):
        apart = re.sub(r"\)(\s*\+\s*)str\(", r')\1","\1str(', module.of(node).replace("}{", "},{"))
        is_whole = not isinstance(module.parents[node], ast.BinOp)
        if apart != module.of(node) and is_whole and not prints(module.statement(node)):
            splices[node] = module.put(node, apart)
    for node, splice in splices.items():
        says = f"{module.quote(node)} made the same key of 1 and 11 as of 11 and 1"
        yield module.edit(node, 1, says, splice)
        yield module.edit(node, 1.1, says, *splices.values())


def missing_marks(module: Module) -> Iterator[Edit]:
    """A container that is tested and never added to, or that begins without the start."""
    marks, tests = _marks(module), _tests(module)
    for test in chain(*tests.values()):
        guard, key, container = module.statement(test), module.of(test.left), test.comparators[0]
        name = module.of(container)
        is_marked = any(
            module.of(mark) == key and module.scope(mark) is module.scope(test) for mark in marks[name]
        )
        if not is_marked and isinstance(guard, (ast.If, ast.While)) and module.may_be(container, (set, list)):
            line = f"{name}.{'append' if module.was(container, list) else 'add'}({key})"
            says = f"{module.quote(key)} was never added to `{name}`"
            cost = 3 if marks[name] else 1.1  # A mark that is there already is likelier to be the wrong one.
            yield module.edit(test, cost, says, module.put_after(guard, line))
            yield module.edit(test, cost, says, module.put_before(guard.body[0], line))
    for name, value in assigned(module):
        if module.of(value) != "set()":
            continue
        if not marks[name] and name not in tests:
            yield from _fillings(module, name)
        for beams in module.every(ast.List, module.scope(value)):
            if len(beams.elts) == 1 and not module.enclosing(beams, LOOPS):
                tile = ", ".join(map(module.of, parts_of(beams.elts[0])[:2]))
                for start in module.of(beams.elts[0]), f"({tile})":
                    yield module.replace(value, f"{{{start}}}", 2.6, f"`{name}` began without the start")


def _fillings(module: Module, name: str) -> Iterator[Edit]:
    """Yield edits that fill a set that stays empty, at an `if` that speaks of what is to be added."""
    for guard in filter(module.stands_alone, module.every(ast.If)):
        fields = [
            field for field in _fields_at(module, guard) if re.split(r"\W", field)[0] in names_in(guard.test)
        ]
        for tile in [*fields, *(f"({pair})" for pair in _pairs(module, fields))]:
            line, says = f"{name}.add({tile})", f"`{tile}` was never added to `{name}`"
            yield module.edit(guard, 2.5, says, module.put_after(guard, line))
            yield module.edit(guard, 3, says, module.put_before(guard.body[0], line))


def missing_tests(module: Module) -> Iterator[Edit]:
    """A container that is added to and never tested."""
    tests = _tests(module)
    for name, keys in _marks(module).items():
        for key in keys:
            mark = module.statement(key)
            if name not in tests and isinstance(mark, ast.Expr) and module.stands_alone(mark):
                cost = 1.8 if called(mark.value) == "add" else 3.5
                for word in exits(module, mark):
                    test = module.put_before(
                        mark, f"if {module.as_operand(key)} in {name}:", module.step + word
                    )
                    yield module.edit(key, cost, f"nothing stopped a beam that was already in `{name}`", test)


def missing_visited_set(module: Module) -> Iterator[Edit]:
    """A beam in a loop is followed for ever, or until some rule of thumb ends the search."""
    seen = next((name for name in NAMES_FOR_A_NEW_SET if not re.search(rf"\b{name}\b", module.text)), "_seen")
    for loop in module.every((ast.For, ast.While)):
        around = (node for node in (loop, *module.ancestors(loop)) if node in module.parents)
        searches = [node for node in around if _may_search(node) and module.scope(node) is module.scope(loop)]
        if not searches:
            continue
        search = module.statement(searches[-1])
        made = module.put_before(search, f"{seen} = set()")
        for place, test, beams in _loop_tests(module, loop, seen):
            yield module.edit(
                place, 1.6, "nothing noticed when a beam came round to where it had been", made, test
            )
            for ending in _endings(module, search, beams):
                says = "the search ended by a rule of thumb, and not when the beams ran out"
                yield module.edit(place, 2, says, made, test, ending)


def _may_search(node: ast.AST) -> bool:
    """Whether a node is a `while`, or a `for` that only counts steps."""
    if isinstance(node, ast.For) and called(node.iter) == "range":
        return not any(
            name in names_in(statement) for name in names_in(node.target) for statement in node.body
        )
    return isinstance(node, ast.While)


def _loop_tests(module: Module, loop: ast.stmt, seen: str) -> Iterator[tuple[ast.stmt, Splice, str]]:
    """Yield ways to drop a beam that has been seen: where, the splice, and any list of beams."""

    def test(place: ast.stmt, state: str, word: str) -> Splice:
        return module.put_before(place, f"if {state} in {seen}:", module.step + word, f"{seen}.add({state})")

    body: list[ast.stmt] = vars(loop)["body"]
    if isinstance(loop, ast.For) and not _may_search(loop):
        yield (
            body[0],
            test(body[0], _state_of(module, loop.target), "continue"),
            "".join(names_in(loop.iter)[-1:]),
        )
    is_one_beam = isinstance(loop, ast.While)
    for statement, following in zip(body, [*body[1:], None]):
        if not isinstance(statement, ast.Assign):
            continue
        target, owner = statement.targets[0], receiver(statement.value)
        if owner and following and called(statement.value) in TAKERS:
            is_one_beam = False
            yield following, test(following, _state_of(module, target), "continue"), module.of(owner)
        elif isinstance(statement.value, (*COMPREHENSIONS, ast.Call)) and module.of(target) in names_in(
            statement.value
        ):
            beams = module.of(target)
            yield (
                statement,
                module.put_after(statement, f"{beams} = set({beams}) - {seen}", f"{seen} |= {beams}"),
                beams,
            )
    if is_one_beam:
        # A lone beam's state is whatever the loop changes that was set before it.
        changed = {node.id for node in module.every(ast.Name, loop) if isinstance(node.ctx, ast.Store)}
        earlier = module.every((ast.Name, ast.arg), module.scope(loop))
        known = {module.of(node).partition(":")[0] for node in earlier if vars(node)["lineno"] <= loop.lineno}
        if state := [name for name in _fields_at(module, loop) if name in changed & known]:
            yield body[0], test(body[0], f"({', '.join(state)})", "break"), ""


def _state_of(module: Module, beam: ast.expr) -> str:
    """Return an expression for a beam that can go in a set."""
    text = f"({_listed(module, beam)})" if isinstance(beam, ast.Tuple) else module.of(beam)
    for value in module.values(beam):
        if isinstance(value, (list, dict)):
            return f"tuple({text}{'.values()' if isinstance(value, dict) else ''})"
        if not isinstance(value, tuple) and fields_of(value):
            fields = (f"{text}.{field}" for field, held in fields_of(value).items() if _is_field(held))
            return f"({', '.join(fields)})"
    return text


def _endings(module: Module, search: ast.stmt, beams: str) -> Iterator[Splice]:
    """Yield ways to make a loop go on for just as long as there are beams."""
    header = parts_of(search)[-1]
    if beams and module.of(header) not in (beams, "True"):
        yield Splice(module.span(search).start, module.span(header).end, f"while {beams}")
    for guard in module.every(ast.If, search) if beams else ():
        if isinstance(guard.body[-1], (ast.Break, ast.Return)) and module.enclosing(guard, LOOPS) is search:
            yield module.put(guard.test, f"not {beams}")


def shared_defaults(module: Module) -> Iterator[Edit]:
    for function in module.every(ast.FunctionDef):
        first = first_statement(function)
        for argument, default in zip(reversed(function.args.args), reversed(function.args.defaults)):
            if _makes_an_object(default):
                name = argument.arg
                afresh = module.put_before(
                    first, f"if {name} is None:", f"{module.step}{name} = {module.of(default)}"
                )
                says = (
                    f"the default {module.quote(default)} of `{name}` was made once, and shared by every call"
                )
                yield module.edit(first, 0.7, says, module.put(default, "None"), afresh)


def _makes_an_object(node: ast.AST) -> bool:
    makers = ("set", "list", "dict", "deque", "defaultdict", "zeros", "zeros_like", "full", "bytearray")
    is_display = isinstance(node, (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.BinOp))
    return is_display or called(node) in makers or called(node)[:1].isupper()


def missing_resets(module: Module) -> Iterator[Edit]:
    """Something that is left over from one start to the next."""
    places = _before_starts(module)
    for name, line, home in _resets(module):
        says = f"`{name}` still held what the start before had left in it"
        for (first, *others), cost in places.items():
            if "." not in name and home not in module.ancestors(first):
                continue
            lines = [line]
            if name.isidentifier() and " = " in line and module.scope(first) is not home:
                lines.insert(0, f"{'global' if home is module.tree else 'nonlocal'} {name}")
            splices = [
                module.put_before(first, *lines),
                *(module.put_before(other, line) for other in others),
            ]
            yield module.edit(first, cost + (0.3 if " = " in line else 0), says, *splices)


def _resets(module: Module) -> Iterator[tuple[str, str, ast.AST]]:
    """Yield the name of each thing that may need a reset, a line that resets it, and its scope."""
    for function in module.every(ast.FunctionDef):
        if any("cache" in module.of(decorator) for decorator in function.decorator_list):
            yield function.name, f"{function.name}.cache_clear()", module.scope(function)
    yield from ((name, f"{name}.clear()", module.tree) for name in _marks(module) if "." in name)
    for name, value in assigned(module):
        text, home = module.of(value), module.scope(value)
        if module.enclosing(value, LOOPS) or "\n" in text or "," in name:
            continue
        name = f"self.{name}" if isinstance(home, ast.ClassDef) else name
        if text in ("set()", "[]", "{}", "dict()", "list()") or called(value) in ("defaultdict", "deque"):
            yield name, f"{name}.clear()", home
        elif (_makes_an_object(value) or text == "0") and not name.isupper():
            yield name, f"{name} = {text}", home


def _before_starts(module: Module) -> dict[tuple[ast.stmt, ...], float]:
    """Return the statements before which a start may begin, in groups that go together, with their costs."""
    functions = module.every(ast.FunctionDef)
    # If a block begins several starts, each needs the reset. With some left out, few grids show the fault.
    callers: dict[object, dict[ast.stmt, None]] = defaultdict(dict)
    for call in module.every(ast.Call):
        caller, statement = module.enclosing(call, ast.FunctionDef), module.statement(call)
        if any(function.name == called(call) and function is not caller for function in functions):
            callers[called(call), module.parents[statement]][statement] = None
    places: dict[tuple[ast.stmt, ...], float] = {(loop.body[0],): 3 for loop in module.every(ast.For)}
    places |= {(statement,): 2.6 for group in callers.values() for statement in group}
    places |= {tuple(group): 2.4 for group in callers.values() if len(group) > 1}
    places |= {(first_statement(function),): 2 for function in functions}
    return {
        group: cost
        for group, cost in places.items()
        if all(module.stands_alone(place) and not module.enclosing(place, ast.While) for place in group)
    }


MAKERS = (
    *(fuller_states, counts, glued_keys, missing_marks, missing_tests, missing_visited_set),
    *(shared_defaults, missing_resets),
)
