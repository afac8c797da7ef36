"""Rewrite Jinja's expressions so that nothing in them goes round `operations`, `filters` or the formatter."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from recounted.template.operations import computable
from recounted.template.shown import Joined

LATER = nodes.EnvironmentAttribute("later")  # a call of this is compiled as a lambda
DEEPEST = 60  # Python refuses brackets much deeper than three for each of these
ASK_IF_DEFINED = ("defined", "undefined", "default", "d")


def ask(method: str, *arguments: Any) -> nodes.Call:
    """Return a call of a method of `Run`."""
    return _call(nodes.EnvironmentAttribute(f"run.{method}"), *arguments)


def guarded(node: nodes.Node) -> nodes.Call:
    """Return the strict form of an expression, as a function for `Run` to call. It uses `node` up."""
    return _later(_Strict().visit(node))


def shadow(name: str, context: str = "load") -> nodes.Name:
    """Beside each local name, this one holds the names of the values that it came from."""
    return nodes.Name(f"_from_{name}", context)


def origins(node: nodes.Node, suffix: str = "", sources: dict[str, str] | None = None) -> nodes.Call:
    """Return an expression for the values that another rests on, each with the fields that it picks: "fit.slope".

    `sources` names the shadows of locals that do not have their own yet.
    """
    paths, sources = dict.fromkeys(_paths(node, "")), sources or {}
    return ask("origins", [[shadow(sources.get(name, name)), name, path + suffix] for name, path in paths])


def operands(node: nodes.Node) -> list[Any]:
    """Return a claim's names, fields and functions of those: each as typed, and a function for its value."""
    spelling = _spelling(node)
    own = [[spelling, guarded(deepcopy(node))]] if spelling else []
    if spelling and not isinstance(node, nodes.Call):
        return own
    children = node.iter_child_nodes(exclude=("node",) if isinstance(node, nodes.Call) else ())
    return own + [operand for child in children for operand in operands(child)]


def _paths(node: nodes.Node, path: str) -> Iterator[tuple[str, str]]:
    match node:
        case nodes.Name():
            yield node.name, path
        case nodes.Getattr(attr=key) | nodes.Getitem(arg=nodes.Const(value=key)):
            yield from _paths(node.node, f".{key}{path}")
        case nodes.Getitem(arg=nodes.Tuple(items=keys)) if all(isinstance(key, nodes.Const) for key in keys):
            yield from _paths(node.node, "".join(f".{key.as_const()}" for key in keys) + path)
        case nodes.Getitem() if path:
            yield from _paths(node.node, f"[]{path}")
            yield from _paths(node.arg, "")
        case nodes.Call(node=nodes.Getattr(attr="at", node=function)):  # a live function's fields, at one setting
            yield from _paths(function, path)
            for child in node.iter_child_nodes(exclude=("node",)):
                yield from _paths(child, "")
        case _:
            is_function = isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name)
            for child in node.iter_child_nodes(exclude=("node",) if is_function else ()):
                yield from _paths(child, "")


def _spelling(node: nodes.Node) -> str:
    match node:
        case nodes.Name():
            return node.name
        case nodes.Getattr() if owner := _spelling(node.node):
            return f"{owner}.{node.attr}"
        case nodes.Getitem(arg=nodes.Const(value=key)) if owner := _spelling(node.node):
            return f"{owner}[{key!r}]"
        case nodes.Call(node=nodes.Name(name=function), args=[argument]) if inner := _spelling(argument):
            return f"{function}({inner})"
    return ""


class _Strict(NodeTransformer):
    """Attributes, items and arithmetic are left alone: Jinja's sandbox has hooks for those."""

    depth = 0

    def visit(self, node: nodes.Node, *_: Any, **__: Any) -> Any:
        self.depth += 1
        strict = ask("too_deep") if self.depth > DEEPEST else super().visit(node)
        self.depth -= 1
        return strict

    def visit_Name(self, node: nodes.Name) -> nodes.Expr:
        return ask("look_up", node.name, node)

    def visit_Call(self, node: nodes.Call) -> nodes.Expr:
        name = node.node.name if isinstance(node.node, nodes.Name) else ""
        if name == "listing" and node.args and not isinstance(node.args[0], nodes.Const):
            ends = [_typed_end(node.args[0], 0), _typed_end(node.args[0], -1)]
            node.kwargs.append(nodes.Keyword("_typed_ends", nodes.Const(ends)))
        sources = [[key, origins(value)] for key, value in (*enumerate(node.args), *_keywords(node))]
        function = ask("function", name, node.node) if name else self.visit(node.node)
        return ask("call", function, _later(sources), *self._arguments(node))

    def visit_Filter(self, node: nodes.Filter | nodes.Test) -> nodes.Expr:
        subject = self.visit(node.node)  # type: ignore[arg-type]
        subject = ask("or_undefined", _later(subject)) if node.name in ASK_IF_DEFINED else subject
        method = nodes.EnvironmentAttribute("call_filter" if isinstance(node, nodes.Filter) else "call_test")
        return _call(method, node.name, subject, *self._arguments(node))

    visit_Test = visit_Filter

    def visit_Compare(self, node: nodes.Compare) -> nodes.Expr:
        return ask("compare", self.visit(node.expr), [[step.op, _later(self.visit(step.expr))] for step in node.ops])

    def visit_Concat(self, node: nodes.Concat) -> nodes.Expr:
        return _apply(Joined, list(map(self.visit, node.nodes)))

    def visit_Slice(self, node: nodes.Slice) -> nodes.Expr:
        return _apply(slice, *(part and self.visit(part) for part in (node.start, node.stop, node.step)))

    def visit_CondExpr(self, node: nodes.CondExpr) -> nodes.Expr:
        otherwise = self.visit(node.expr2 or nodes.Const(""))
        return nodes.CondExpr(_apply(computable, self.visit(node.test)), self.visit(node.expr1), otherwise)

    def visit_Not(self, node: nodes.Not) -> nodes.Expr:
        return nodes.Not(_apply(computable, self.visit(node.node)))

    def visit_And(self, node: nodes.And | nodes.Or) -> nodes.Expr:
        return type(node)(_apply(computable, self.visit(node.left)), self.visit(node.right))

    visit_Or = visit_And

    def _arguments(self, node: nodes.Call | nodes.Filter | nodes.Test) -> tuple[Any, Any]:
        listed: Any = list(map(self.visit, node.args))
        named: Any = nodes.Dict([nodes.Pair(nodes.Const(key), self.visit(value)) for key, value in _keywords(node)])
        return (
            _apply(_with_more, listed, self.visit(node.dyn_args)) if node.dyn_args else listed,
            _apply(_with_more, named, self.visit(node.dyn_kwargs)) if node.dyn_kwargs else named,
        )


def _with_more(arguments: Any, more: Any) -> Any:
    """Do what `*more` or `**more` does."""
    return [*arguments, *more] if isinstance(arguments, list) else {**arguments, **more}


def _keywords(node: Any) -> list[tuple[str, nodes.Expr]]:
    return [(keyword.key, keyword.value) for keyword in node.kwargs]


def _typed_end(node: nodes.Node, side: int) -> str:
    """Return the text that is typed at one end of a joined path."""
    if isinstance(node, nodes.Concat | nodes.Add):
        return _typed_end(list(node.iter_child_nodes())[side], side)
    return str(node.value) if isinstance(node, nodes.Const) else ""


def _later(value: Any) -> nodes.Call:
    return _call(LATER, value)


def _apply(function: Callable[..., Any], *arguments: Any) -> nodes.Call:
    return _call(nodes.ImportedName(f"{function.__module__}.{function.__name__}"), *arguments)


def _call(function: nodes.Expr, *arguments: Any) -> nodes.Call:
    return nodes.Call(function, list(map(_node, arguments)), [], None, None)


def _node(value: Any) -> nodes.Expr:
    if isinstance(value, list):
        return nodes.List(list(map(_node, value)))
    return value if isinstance(value, nodes.Expr) else nodes.Const(value)
