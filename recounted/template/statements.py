"""Rewrite Jinja's statements so that each tag fails alone, and each local name knows the values that it came from."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.visitor import NodeTransformer

from recounted.base.faults import Mistake
from recounted.template.expressions import ask, guarded, operands, origins, shadow

PYTHON_NESTING = 16  # Python refuses loops much deeper than this in one function
HINTS = {
    "[“”‘’]": "use straight quotes",
    r"\^": "a power is written **",
    r":[,.\d]*[fe%]$": "to round, write | fixed(2)",
}


class Statements(NodeTransformer):
    """A node's line is its tag's number, plus one."""

    def __init__(
        self, jinja: Environment, tags: list[str], faults: list[tuple[int, str]], load: Callable[[str], bool]
    ) -> None:
        self._jinja, self._tags, self._faults, self._load = jinja, tags, faults, load
        self._outside_loop: set[str] = set()
        self._locals: set[str] = set()
        self._loop_depth = 0

    def visit_Const(self, node: nodes.Const) -> nodes.Expr:
        """Put a `{{ … }}` in its place. Each is parsed alone, so that one slip hides no other."""
        # As in Jinja, a dash that touches the braces trims white space. Before a value, though, it is a minus.
        typed = re.sub(r"^-(?=\s)|-\Z", "", self._tags[node.value][2:-2]).replace("\n", " ").strip()
        try:
            (output,) = self._jinja.parse(f"{{{{ {typed} }}}}").body
            (value,) = output.iter_child_nodes()
        except (TemplateSyntaxError, RecursionError, ValueError) as error:
            reason = error.message if isinstance(error, TemplateSyntaxError) else "it is too deeply nested"
            hint = next((f"; {hint}" for pattern, hint in HINTS.items() if re.search(pattern, typed)), "")
            return ask("refuse", node.value, f"cannot read {{{{ {typed[:80]} }}}}: {reason}{hint}")
        match value:
            case nodes.Call(node=nodes.Name(name="claim"), args=[test], kwargs=[]):
                typed = typed.partition("(")[2][:-1].strip()
                givens = [constant.value for constant in test.find_all(nodes.Const)]
                has_or = isinstance(test, nodes.Or) or bool(test.find(nodes.Or))
                parts = (repr(test), givens, has_or, origins(test), operands(test), guarded(test))
                return ask("claim", node.value, typed, *parts)
        return ask("quote", node.value, typed, origins(value), guarded(value))

    def visit_If(self, node: nodes.If) -> nodes.If:
        tag = node.lineno - 1
        for branch in (node, *node.elif_):
            branch.test = ask("test", branch.lineno - 1, origins(branch.test), guarded(branch.test), branch is not node)
            branch.body = self._block(branch.body)
        node.else_ = self._otherwise(tag, node.else_)
        return node

    def visit_For(self, node: nodes.For) -> list[nodes.Node]:
        tag, names = node.lineno - 1, _names(node.target)
        sources = {name: f"{tag}_{name}" for name in sorted(names)}
        assignments = [
            nodes.Assign(shadow(sources[name], "store"), origins(part, suffix))
            for name, part, suffix in _unpacking(node.target, node.iter)
        ]
        node.iter = ask("items", tag, guarded(node.iter), _shape(node.target))
        node.test = node.test and ask("test", tag, origins(node.test, sources=sources), guarded(node.test), False)
        node.recursive = self._loop_depth >= PYTHON_NESTING  # which gives the loop a function of its own
        before = self._outside_loop, self._locals, self._loop_depth
        self._outside_loop, self._locals = self._locals - names, self._locals | names
        self._loop_depth += 1
        node.body = [
            *(nodes.Assign(shadow(name, "store"), shadow(sources[name])) for name in sources),
            *self._block(node.body),
        ]
        self._outside_loop, self._locals, self._loop_depth = before
        node.else_ = self._otherwise(tag, node.else_)
        return [*assignments, node]

    def visit_Assign(self, node: nodes.Assign) -> list[nodes.Node]:
        tag, names = node.lineno - 1, _names(node.target)
        for name in sorted(names & self._outside_loop):
            advice = "for a total write rows | sum(attribute='x'), or compute it in values.py"
            self._faults.append((tag, f"a set inside a loop lasts one turn, so {name!r} would not change; {advice}"))
        self._locals |= names
        source = nodes.Assign(shadow(str(tag), "store"), origins(node.node))
        node.node = ask("assign", tag, guarded(node.node), _shape(node.target))
        return [source, node, *_pass_on(tag, names)]

    def visit_Macro(self, node: nodes.Macro) -> nodes.Macro:
        names = [argument.name for argument in node.args]
        defaults = dict(zip(reversed(names), reversed(node.defaults), strict=False))
        sources = [
            nodes.Assign(shadow(name, "store"), ask("argument", name, origins(defaults.get(name, nodes.Const(0)))))
            for name in (*names, "varargs", "kwargs")
        ]
        node.defaults = [ask("assign", node.lineno - 1, guarded(default), None) for default in node.defaults]
        before = self._outside_loop, self._locals
        self._outside_loop, self._locals = set(), set(names)
        node.body = [*sources, *self._block(node.body)]
        self._outside_loop, self._locals = before
        return node

    def visit_CallBlock(self, node: nodes.CallBlock) -> list[nodes.Node]:
        """Make the block a macro, and give it to the call."""
        body = self.visit_Macro(nodes.Macro("_caller", node.args, node.defaults, node.body, lineno=node.lineno))
        node.call.kwargs.append(nodes.Keyword("caller", nodes.Name("_caller", "load")))
        typed = self._tags[node.lineno - 1][2:-2].strip()
        return [body, nodes.Output([ask("quote", node.lineno - 1, typed, [], guarded(node.call))])]

    def visit_Import(self, node: nodes.Import | nodes.FromImport) -> list[nodes.Node]:
        try:
            if not isinstance(path := getattr(node.template, "value", None), str):
                raise Mistake('type the file\'s path from content/, as in {% from "macros.md" import name %}')
            if self._load(path):
                # With its context a file is run anew each time, so it never keeps the values of an earlier run.
                node.template, node.with_context = ask("imported", node.lineno - 1, path), True
                return [node]
        except Mistake as mistake:
            self._faults.append((node.lineno - 1, f"cannot import this: {mistake}"))
        names = [node.target] if isinstance(node, nodes.Import) else node.names
        return [
            nodes.Assign(nodes.Name(name if isinstance(name, str) else name[1], "store"), ask("echo")) for name in names
        ]

    visit_FromImport = visit_Import

    def _block(self, body: list[nodes.Node]) -> list[nodes.Node]:
        return self.generic_visit(nodes.Scope(body)).body  # type: ignore[attr-defined, no-any-return]

    def _otherwise(self, tag: int, body: list[nodes.Node]) -> list[nodes.Node]:
        """An `else` does not run after a fault, which says nothing of the branch that was meant."""
        return body and [nodes.If(ask("test", tag, [], guarded(nodes.Const(True)), True), self._block(body), [], [])]


def _names(target: nodes.Node) -> set[str]:
    return {name.name for name in (target, *target.find_all(nodes.Name)) if isinstance(name, nodes.Name)}


def _unpacking(target: nodes.Node, items: nodes.Node) -> Iterator[tuple[str, nodes.Node, str]]:
    """Yield each name of a loop, the part of `items` that it comes from, and "[]" if it is an item of that part."""
    parts = target.items if isinstance(target, nodes.Tuple) else []
    match items:
        case nodes.Call(node=nodes.Name(name="zip"), args=lists) if parts and len(lists) == len(parts):
            for part, each in zip(parts, lists, strict=True):
                yield from _unpacking(part, each)
        case nodes.Call(node=nodes.Name(name="enumerate"), args=[inner, *rest]) if len(parts) == 2:
            yield from ((name, nodes.List(rest), "") for name in _names(parts[0]))
            yield from _unpacking(parts[1], inner)
        case nodes.Call(node=nodes.Getattr(node=mapping, attr="items")) if len(parts) == 2:
            for part, view in zip(parts, ("keys", "values"), strict=True):
                yield from _unpacking(part, nodes.Getattr(mapping, view, "load"))
        case nodes.List(items=rows) if parts and all(_width(row) == len(parts) for row in rows):
            for place, part in enumerate(parts):
                yield from _unpacking(part, nodes.List([list(row.iter_child_nodes())[place] for row in rows]))
        case nodes.List():
            yield from ((name, items, "") for name in _names(target))
        case _:
            yield from ((name, items, "[]") for name in _names(target))


def _width(row: nodes.Node) -> int:
    return len(row.items) if isinstance(row, nodes.List | nodes.Tuple) else 0


def _shape(target: nodes.Node) -> Any:
    """Return None for a name, and a list of shapes for names to unpack into."""
    return list(map(_shape, target.items)) if isinstance(target, nodes.Tuple) else None


def _pass_on(tag: int, names: set[str]) -> list[nodes.Node]:
    return [nodes.Assign(shadow(name, "store"), shadow(str(tag))) for name in sorted(names)]
