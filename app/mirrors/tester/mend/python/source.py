"""One Python file, parsed. An edit is spliced into its text by position, so comments and layout stay."""

from __future__ import annotations

import ast
import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import accumulate, takewhile
from typing import NamedTuple, TypeVar, Union

from app.mirrors.tester.mend.edit import Edit, Place, Splice, lines_of

Node = TypeVar("Node", bound=ast.AST)
Kinds = Union[type[Node], tuple[type[Node], ...]]

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.While)
ATOMS = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Constant, ast.List, ast.Set)
# No edit is made inside these. To change a check would hide a fault, and not mend it.
UNTOUCHED = (ast.Assert, ast.Raise, ast.Import, ast.ImportFrom)
# Nor is one made to the arguments of these, which could then close, change or remove the wrong file.
REACHES_OUTSIDE = re.compile(r"(?:\w+\.)?(?:open|Path)|(?:os|shutil|subprocess|requests)\.[\w.]+")
OPERATOR = re.compile(r"#[^\r\n]*|(not\s+in|is\s+not|\w+|[-+*/%@&|^<>=!]+)")
LONGEST_QUOTE = 44


class Span(NamedTuple):
    start: int
    end: int


class Source:
    def __init__(self, file: str, text: str, reached: Collection[int]) -> None:
        """A function is left alone unless one of its lines is among those `reached`."""
        self.file, self.text, self._reached = file, text, reached
        self.tree, self._lines = ast.parse(text), lines_of(text)
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self._line_starts = [0, *accumulate(map(len, self._lines))]
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self._nodes = sorted(self._editable(self.tree), key=self.span)
        self._node_starts = [self.span(node).start for node in self._nodes]
        self.step = next(filter(None, map(self.indent, self.every(ast.stmt))), "    ")  # of indentation

    def _editable(self, node: ast.AST) -> Iterator[ast.AST]:
        for name, field in ast.iter_fields(node):
            if self._is_left_alone(node, name):
                continue
            for child in field if isinstance(field, list) else [field]:
                if isinstance(child, ast.AST) and not isinstance(child, UNTOUCHED) and self._is_placed(child):
                    if hasattr(child, "lineno") and not isinstance(node, ast.JoinedStr):
                        yield child
                    yield from self._editable(child)

    def _is_left_alone(self, node: ast.AST, field: str) -> bool:
        if isinstance(node, ast.FunctionDef) and field == "body":
            return not any(line in self._reached for line in range(node.body[0].lineno, last_line(node) + 1))
        if isinstance(node, ast.Call) and field != "func":
            return bool(REACHES_OUTSIDE.fullmatch(self.of(node.func)))
        return field in ("annotation", "returns", "format_spec")

    def _is_placed(self, node: ast.AST) -> bool:
        """Before Python 3.12, the code inside an f-string may be given the wrong position."""
        if not isinstance(self.parents.get(node), ast.FormattedValue):
            return True
        try:
            return ast.dump(ast.parse(f"({self.of(node)})", mode="eval").body) == ast.dump(node)
        except (SyntaxError, IndexError, UnicodeError):
            return False

    # Finding nodes.

    def every(self, kinds: Kinds[Node], within: ast.AST | None = None) -> list[Node]:
        """Return the nodes of these kinds that may be edited, in the order of the text."""
        start, end = (0, len(self.text)) if within in (None, self.tree) else self.span(within)
        nodes = self._nodes[bisect_left(self._node_starts, start) : bisect_left(self._node_starts, end)]
        return [node for node in nodes if isinstance(node, kinds) and self.span(node).end <= end]

    def comprehension_loops(self) -> list[ast.comprehension]:
        return [loop for node in self.every(COMPREHENSIONS) for loop in vars(node)["generators"]]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def enclosing(self, node: ast.AST, kinds: Kinds[Node]) -> Node | None:
        """Return the nearest node of these kinds around this one, without leaving its function."""
        for ancestor in self.ancestors(node):
            if isinstance(ancestor, kinds):
                return ancestor
            if isinstance(ancestor, ast.FunctionDef):
                break
        return None

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(found for found in (node, *self.ancestors(node)) if isinstance(found, ast.stmt))

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the list of statements that this one is in."""
        fields = (field for _, field in ast.iter_fields(self.parents[statement]))
        return next(field for field in fields if isinstance(field, list) and statement in field)

    def is_called(self, node: ast.AST) -> bool:
        return getattr(self.parents[node], "func", None) is node

    def is_owner(self, node: ast.AST) -> bool:
        """Whether a dot or an index follows the node."""
        parent = self.parents[node]
        return isinstance(parent, (ast.Attribute, ast.Subscript)) and parent.value is node

    def is_used_whole(self, node: ast.AST) -> bool:
        """Whether the node's value is read as it is, and not called or looked into."""
        return is_read(node) and not self.is_called(node) and not self.is_owner(node)

    def is_elif(self, node: ast.AST) -> bool:
        return isinstance(node, ast.If) and self.text.startswith("elif", self.span(node).start)

    def stands_alone(self, statement: ast.stmt) -> bool:
        """Whether a statement has its lines to itself, so that it can be moved or another put beside it."""
        return self.indent(statement) is not None and not self.is_elif(statement)

    # Reading the text.

    def span(self, part: ast.AST | Span) -> Span:
        if isinstance(part, Span):
            return part
        fields = vars(part)
        if "span" not in fields:
            start = self._offset(fields["lineno"], fields["col_offset"])
            fields["span"] = Span(start, self._offset(last_line(part), fields["end_col_offset"]))
        span: Span = fields["span"]
        return span

    def _offset(self, line: int, column: int) -> int:
        """The parser counts columns in bytes of UTF-8."""
        return self._line_starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode())

    def of(self, part: ast.AST | Span) -> str:
        start, end = self.span(part)
        return self.text[start:end]

    def as_operand(self, node: ast.AST) -> str:
        """Return a node's text, in brackets if a dot or an operator would take only part of it."""
        is_bracketed = isinstance(node, (ast.Tuple, *COMPREHENSIONS)) and self.of(node)[0] in "([{"
        return self.of(node) if isinstance(node, ATOMS) or is_bracketed else f"({self.of(node)})"

    def quote(self, part: ast.AST | Span | str) -> str:
        """Return some code for a sentence: between backticks, on one short line. A block gives its head."""
        text = part if isinstance(part, str) else self.of(part)
        if isinstance(part, ast.stmt) and hasattr(part, "body"):
            text = lines_of(text)[0].partition("  #")[0].rstrip().rstrip(":")
        text = " ".join(text.replace("`", "'").split())
        return f"`{text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1].rstrip() + '…'}`"

    def operator_between(self, left: ast.AST, right: ast.AST) -> Span:
        gap = OPERATOR.finditer(self.text, self.span(left).end, self.span(right).start)
        return Span(*next(match for match in gap if match[1]).span())

    def indent(self, statement: ast.stmt) -> str | None:
        """Return the space before a statement, or None if it shares its lines with other code."""
        (start, end), (first, last) = self.span(statement), self.whole_lines(statement)
        before, after = self.text[first:start], self.text[end:last].strip()
        return before if not before.strip() and after[:1] in ("", "#") else None

    def whole_lines(self, node: ast.stmt | ast.expr) -> Span:
        return Span(self._line_starts[node.lineno - 1], self._line_starts[last_line(node)])

    # Making splices and edits.

    def put(self, part: ast.AST | Span, text: str) -> Splice:
        """Replace some code. If the text only adds to it, the splice is just an insertion."""
        (start, end), old = self.span(part), self.of(part)
        return Splice(end, end, text[len(old) :]) if text.startswith(old) else Splice(start, end, text)

    def put_before(self, statement: ast.stmt, *lines: str) -> Splice:
        """Insert lines above a statement, and above its decorators and its comment."""
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        above = reversed(self._lines[: first - 1])
        first -= len(list(takewhile(lambda line: line.lstrip()[:2] == "# ", above)))
        start = self._line_starts[first - 1]
        return Splice(start, start, self._indented_like(statement, *lines))

    def put_after(self, statement: ast.stmt, *lines: str) -> Splice:
        end, text = self.whole_lines(statement).end, self._indented_like(statement, *lines)
        if self.text[end - 1] not in "\r\n":
            text = self.newline + text.removesuffix(self.newline)
        return Splice(end, end, text)

    def put_import(self, module: str, *lines: str) -> Splice:
        """Import a module, unless the file does, and put these lines after the imports at the file's top."""
        if not re.search(rf"(?m)^import (?:\w+, *)*{module}\b(?! as)", self.text):
            lines = (f"import {module}", *lines)
        body = after_docstring(self.tree)
        imports = list(takewhile(lambda node: isinstance(node, (ast.Import, ast.ImportFrom)), body))
        return self.put_after(imports[-1], *lines) if imports else self.put_before(body[0], *lines)

    def _indented_like(self, statement: ast.stmt, *lines: str) -> str:
        first = self._lines[statement.lineno - 1]
        indent = first.removesuffix(first.lstrip())
        return "".join(f"{indent}{line}{self.newline}" for line in lines)

    def edit(self, at: ast.AST, cost: float, says: str, *splices: Splice) -> Edit:
        """Make an edit that matters only to a run that reaches the statement of `at`."""
        return Edit(Place(self.file, self.statement(at).lineno), splices, cost, says)

    def replace(self, node: ast.AST, text: str, cost: float, says: str = "") -> Edit:
        """Make an edit that replaces one node. By default its sentence quotes the code around it."""
        if not says:
            parent, old, new = self.parents[node], self.quote(node), self.quote(text)
            if isinstance(parent, ast.expr) and len(self.of(node)) < len(self.of(parent)) <= LONGEST_QUOTE:
                says = f"{self.quote(parent)} had {old} where {new} belongs"
            else:
                says = f"{old} stood where {new} belongs"
        return self.edit(node, cost, says, self.put(node, text))


def last_line(node: ast.AST) -> int:
    return int(vars(node)["end_lineno"])


def after_docstring(node: ast.Module | ast.FunctionDef) -> list[ast.stmt]:
    return node.body[1:] if ast.get_docstring(node) else node.body


def first_lines(text: str) -> dict[int, int]:
    """Map each line of a file to the first line of the innermost statement that it belongs to."""
    statements = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt))
    return {line: node.lineno for node in statements for line in range(node.lineno, last_line(node) + 1)}


def integer(node: ast.AST) -> int | None:
    """Return the value of a whole number that is written out, with its sign."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        value = integer(node.operand)
        return None if value is None else -value
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub))


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def called(node: ast.AST | None) -> str:
    """Return the name of the function or method that a node calls, or "" if it is no call."""
    function = node.func if isinstance(node, ast.Call) else None
    return function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")


def receiver(node: ast.AST) -> ast.expr | None:
    """If a node calls a method, return what stands before the dot."""
    return node.func.value if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) else None


def parts_of(node: ast.AST) -> list[ast.expr]:
    """Return a node's operands, its entries, or the arguments of its call."""
    if isinstance(node, ast.Call):
        return node.args
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]


def prints(node: ast.AST) -> bool:
    return any(called(inner) in ("print", "write", "info", "submit") for inner in ast.walk(node))


def names_in(node: ast.AST) -> list[str]:
    return list(dict.fromkeys(inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)))
