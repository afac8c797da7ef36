"""What one `{{ … }}` prints: a value, a listing, or for a claim that holds, nothing."""

import marshal
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from jinja2 import TemplateSyntaxError, nodes

from recounted.base.faults import Mistake
from recounted.base.text import UNPRINTABLE
from recounted.cache.memo import Cache
from recounted.project.settings import Language
from recounted.scripts.runner import Values
from recounted.text.expressions import Evaluator, Scope
from recounted.text.filters import JINJA
from recounted.text.listing import listing
from recounted.text.printed import Printed
from recounted.text.shown import Joined, unrounded, write
from recounted.values import plain
from recounted.values.formatting import is_list, is_number, join, show
from recounted.values.symbols import ASCII

ASCII_WORDS = {"true": "true", "false": "false"}
HINTS = {
    "[“”‘’]": "use straight quotes",
    r"\^": "a power is written **",
    r":[,.\d]*[fe%]$": "to round, write | fixed(2)",
}


class _Decoded(Mapping[str, Any]):
    """A page's values, each read from the cache when first quoted."""

    def __init__(self, blobs: dict[str, str], cache: Cache) -> None:
        self._blobs, self._cache = blobs, cache
        self._values: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = plain.decode(marshal.loads(self._cache.get(self._blobs[name])))
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._blobs)

    def __len__(self) -> int:
        return len(self._blobs)


class Quoter:
    def __init__(self, values: Values, language: Language, cache: Cache) -> None:
        self.evaluator = Evaluator(_Decoded(values.blobs, cache), values.are_whole)
        self._language, self._cache = language, cache

    def quote(self, typed: str, scope: Scope) -> Printed:
        # As in Jinja, a dash that touches the braces trims white space. Before a value, though, it is a minus.
        typed = typed[1:] if typed[:1] == "-" and typed[1:2].isspace() else typed
        expression = " ".join(typed.removesuffix("-").split("\n")).strip()
        node = _parse(expression)
        if isinstance(node, nodes.Call) and getattr(node.node, "name", "") == "claim":
            return self._claim(expression, node, scope)
        try:
            if isinstance(node, nodes.Call) and getattr(node.node, "name", "") == "listing":
                return self._listing(expression, node, scope)
            return self._value(expression, node, scope)
        except Mistake as mistake:
            if str(mistake).startswith("unknown name"):
                raise
            raise Mistake(f"cannot show {{{{ {expression} }}}}: {mistake}") from None

    def _value(self, expression: str, node: nodes.Node, scope: Scope) -> Printed:
        value = self.evaluator.run(node, scope)
        text = UNPRINTABLE.sub("\ufffd", write(value, self._language.symbols, self._language.words))
        data = unrounded(value)
        is_numbers = is_list(data) and not isinstance(value, Joined) and bool(data) and all(map(is_number, data))
        return Printed(
            kind="number" if is_number(data) else "numbers" if is_numbers else "text",
            expression=expression,
            names=self.evaluator.names(node, scope),
            text=text,
            plain=UNPRINTABLE.sub("\ufffd", write(value, ASCII, ASCII_WORDS)),
            full=self._in_full(data),
            value=plain.to_json(data),
        )

    def _in_full(self, data: Any) -> str:
        """Return the numbers in a value, unrounded; nothing if it holds none."""
        if is_list(data):
            items = [item for item in data if self._in_full(item)]
            return self._in_full(items[0]) if len(items) == 1 else join(items, self._language.symbols, self._in_full)
        return show(data, self._language.symbols, "exact") if is_number(data) else ""

    def _claim(self, expression: str, node: nodes.Call, scope: Scope) -> Printed:
        if len(node.args) != 1 or node.kwargs:
            raise Mistake("claim takes one test, as in {{ claim(a < b) }}")
        test, typed = node.args[0], expression.partition("(")[2][:-1].strip()
        holds = self.evaluator.run(test, scope)
        if not (isinstance(holds, bool) or is_number(holds)) or holds != holds:
            raise Mistake(f"the claim {typed} is not true or false; compare something, or use all(…) or any(…)")
        if not holds:
            operands = ", ".join(dict.fromkeys(self._operands(test, scope)))
            raise Mistake(f"the claim {typed} is false{operands and f' ({operands})'}; rewrite the sentence around it")
        return Printed("claim", typed, self.evaluator.names(test, scope), repr(test))

    def _operands(self, node: nodes.Node, scope: Scope) -> Iterator[str]:
        if name := _spelling(node):
            try:
                text = repr(self.evaluator.run(node, scope))
            except Mistake:
                return  # a function's name, or a part that `and` never reached
            yield f"{name} = {text if len(text) <= 80 else text[:80] + '…'}"
            if not isinstance(node, nodes.Call):
                return
        for child in node.iter_child_nodes():
            yield from self._operands(child, scope)

    def _listing(self, expression: str, node: nodes.Call, scope: Scope) -> Printed:
        arguments = [self.evaluator.run(argument, scope) for argument in node.args]
        if not 1 <= len(arguments) <= 2 or node.kwargs or not all(isinstance(text, str) for text in arguments):
            raise Mistake('write listing("path/from/content.py", "name"), or leave out the name for the whole file')
        return Printed("listing", expression, [], listing(self._cache, *arguments))


@lru_cache(maxsize=4096)  # the other languages quote the same expressions
def _parse(expression: str) -> nodes.Node:
    try:
        (output,) = JINJA.parse(f"{{{{ {expression} }}}}").body
        (node,) = output.iter_child_nodes()
    except (TemplateSyntaxError, RecursionError, ValueError) as error:
        reason = error.message if isinstance(error, TemplateSyntaxError) else "it is too deeply nested"
        hint = next((f"; {hint}" for pattern, hint in HINTS.items() if re.search(pattern, expression)), "")
        raise Mistake(f"cannot read {{{{ {expression[:80]} }}}}: {reason}{hint}") from None
    return node


def _spelling(node: Any) -> str:
    """Return how a name, a field or a function of one is typed; nothing for any other expression."""
    match node:
        case nodes.Name():
            return str(node.name)
        case nodes.Getattr() if owner := _spelling(node.node):
            return f"{owner}.{node.attr}"
        case nodes.Getitem(arg=nodes.Const(value=key)) if owner := _spelling(node.node):
            return f"{owner}[{key!r}]"
        case nodes.Call(node=nodes.Name(name=function), args=[argument]) if inner := _spelling(argument):
            return f"{function}({inner})"
    return ""
