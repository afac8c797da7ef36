"""Evaluate Jinja's expressions strictly, over plain data.

Jinja parses them and lends its filters and tests. Walking the tree here, rather than compiling it, is what lets each
expression fail alone, name the values that it rests on, and keep every number from going round the formatter.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from jinja2 import Undefined, nodes

from recounted.base.faults import Mistake, suggestion
from recounted.cache.store import DamagedCache
from recounted.text.filters import CONTEXT, JINJA, refuse_rounding
from recounted.text.operations import arithmetic, check_order, compare, computable, member
from recounted.text.shown import Joined
from recounted.values.formatting import is_list

FUNCTIONS: dict[str, Any] = {f.__name__: f for f in (abs, len, min, max, sum, all, any, range, zip, enumerate)}
JUDGE_EACH_ITEM = ("min", "max", "sort", "all", "any")  # where a NaN would pass unseen


class Echo(Exception):
    """A failure that only follows from a fault which is already reported."""


class Local(NamedTuple):
    """A name that a loop or a `set` made."""

    value: Any
    names: list[str]  # of the values that it came from


Scope = dict[str, Local]


class Evaluator:
    def __init__(self, values: Mapping[str, Any], are_whole: bool) -> None:
        self._values, self._are_whole = values, are_whole

    def run(self, node: nodes.Node, scope: Scope) -> Any:
        try:
            return self._value(node, scope)
        except (Mistake, Echo, DamagedCache):
            raise
        except Exception as error:  # whatever an operator or a filter makes of the author's data
            raise Mistake(f"{type(error).__name__}: {error}") from None

    def truth(self, node: nodes.Node, scope: Scope) -> bool:
        return bool(computable(self.run(node, scope)))

    def names(self, node: nodes.Node, scope: Scope) -> list[str]:
        """Return the values that an expression rests on, each with the fields that it picks: "fit.slope"."""
        return list(dict.fromkeys(self._names(node, scope)))

    def _names(self, node: nodes.Node, scope: Scope, path: str = "") -> Iterator[str]:
        match node:
            case nodes.Name(name=name) if name in scope:
                yield from (origin + path for origin in scope[name].names)
            case nodes.Name(name=name) if name in self._values:
                yield name + path
            case nodes.Getattr(attr=key) | nodes.Getitem(arg=nodes.Const(value=key)):
                yield from self._names(node.node, scope, f".{key}{path}")
            case _:
                for child in node.iter_child_nodes():
                    yield from self._names(child, scope)

    def _value(self, node: Any, scope: Scope) -> Any:
        def value(child: Any) -> Any:
            return child and self._value(child, scope)

        match node:
            case nodes.Const():
                return node.value
            case nodes.Name():
                return self._look_up(node.name, scope)
            case nodes.Getattr():
                return member(value(node.node), node.attr)
            case nodes.Getitem():
                return member(value(node.node), value(node.arg))
            case nodes.Filter() | nodes.Test() | nodes.Call():
                return self._call(node, scope)
            case nodes.Slice():
                return slice(value(node.start), value(node.stop), value(node.step))
            case nodes.List() | nodes.Tuple():
                return (list if isinstance(node, nodes.List) else tuple)(map(value, node.items))
            case nodes.Dict():
                return {value(pair.key): value(pair.value) for pair in node.items}
            case nodes.Concat():
                return Joined(list(map(value, node.nodes)))
            case nodes.CondExpr():
                return value(node.expr1) if self.truth(node.test, scope) else value(node.expr2 or nodes.Const(""))
            case nodes.And():
                return computable(value(node.left)) and value(node.right)
            case nodes.Or():
                return computable(value(node.left)) or value(node.right)
            case nodes.Not():
                return not self.truth(node.node, scope)
            case nodes.UnaryExpr():
                return arithmetic(node.operator, 0, value(node.node))
            case nodes.BinExpr():
                return arithmetic(node.operator, value(node.left), value(node.right))
            case nodes.Compare():
                left = value(node.expr)
                return all(compare(operand.op, left, left := value(operand.expr)) for operand in node.ops)
        raise Mistake("this kind of expression is not available in a page")

    def _look_up(self, name: str, scope: Scope) -> Any:
        if name in scope:
            if scope[name].value is Echo:
                raise Echo
            return scope[name].value
        if name in self._values:
            return self._values[name]
        if not self._are_whole:
            raise Echo
        if name in ("round", "format", "str"):
            refuse_rounding()
        if name in ("claim", "listing"):
            raise Mistake(f"{name}(…) stands alone, as in {{{{ {name}(…) }}}}")
        hint = suggestion(name, [*scope, *self._values, *FUNCTIONS]) or "; give it a value in values.py"
        raise Mistake(f"unknown name {name!r}{hint}")

    def _call(self, node: Any, scope: Scope) -> Any:
        arguments = [self._value(argument, scope) for argument in node.args]
        arguments += self._value(node.dyn_args, scope) if node.dyn_args else []
        named = {keyword.key: self._value(keyword.value, scope) for keyword in node.kwargs}
        named |= self._value(node.dyn_kwargs, scope) if node.dyn_kwargs else {}
        if isinstance(node, nodes.Call):
            function = FUNCTIONS.get(getattr(node.node, "name", "")) or self._value(node.node, scope)
            if not callable(function):
                raise Mistake("a page cannot call the author's functions; compute the result in values.py")
            if getattr(node.node, "name", "") in JUDGE_EACH_ITEM:
                check_order(_items(arguments[0], None) if len(arguments) == 1 else arguments)
            result = function(*map(computable, arguments), **named)
        elif isinstance(node, nodes.Test):
            result = JINJA.call_test(node.name, self._subject(node, scope), arguments, named)
        elif node.name in JINJA.filters:
            subject = self._subject(node, scope)
            if node.name in JUDGE_EACH_ITEM:
                check_order(_items(subject, named.get("attribute")))
            result = JINJA.call_filter(node.name, subject, arguments, named, CONTEXT)
        else:
            raise Mistake(f"unknown filter {node.name!r}{suggestion(node.name, JINJA.filters)}")
        if isinstance(result, Undefined):
            str(result)  # raises with Jinja's reason, such as an empty list
        is_lazy = isinstance(result, Iterator) or type(result).__name__.startswith("dict_")
        return list(result) if is_lazy else result

    def _subject(self, node: Any, scope: Scope) -> Any:
        try:
            return self._value(node.node, scope)
        except Mistake:
            if node.name in ("defined", "undefined", "default", "d"):
                return Undefined()
            raise


def _items(subject: Any, attribute: Any) -> list[Any]:
    items = list(subject) if is_list(subject) else []
    for part in str(attribute).split(".") if attribute and "," not in str(attribute) else ():
        items = [member(item, int(part) if part.isdigit() else part) for item in items]
    return items
