"""The Jinja that pages see: its own filters where they cannot write a number, and the formatter's."""

from collections.abc import Callable
from typing import Any, NoReturn

from jinja2 import Environment, StrictUndefined

from recounted.base.faults import Mistake
from recounted.text.operations import ROUNDING, member
from recounted.text.shown import Joined, Shown, Styled
from recounted.values.formatting import STYLES

DATA_FILTERS = (
    *("abs", "count", "d", "default", "first", "float", "int", "last", "length", "max", "min", "sum"),
    *("batch", "dictsort", "groupby", "items", "list", "map", "reverse", "slice", "sort", "unique"),
    *("reject", "rejectattr", "select", "selectattr"),
)
TEXT_FILTERS = ("capitalize", "lower", "replace", "title", "trim", "truncate", "upper", "urlencode", "wordcount")
STOCK = Environment(undefined=StrictUndefined)


class _Environment(Environment):
    def getitem(self, obj: Any, argument: Any) -> Any:
        return member(obj, argument)


def refuse_rounding(*_: Any, **__: Any) -> NoReturn:
    raise Mistake(ROUNDING)


def _styling(style: str) -> Callable[..., Any]:
    def apply(value: Any, *arguments: Any, **named: Any) -> Styled:
        if isinstance(value, Shown):
            raise Mistake(f"this value is already formatted; give {style} the number itself")
        return Styled(value, style, arguments, named)

    return apply


def _on_text(name: str) -> Callable[..., Any]:
    def apply(*arguments: Any, **named: Any) -> Any:
        if not all(isinstance(argument, str) for argument in arguments[: 1 if name == "truncate" else 3]):
            raise Mistake(f"{name} works on text only: {ROUNDING}")
        return STOCK.call_filter(name, arguments[0], arguments[1:], named)

    return apply


def _join(items: Any, separator: Any = "", attribute: Any = None) -> Joined:
    items = items.each() if isinstance(items, Styled) else items
    parts = [part for item in items for part in (separator, item if attribute is None else member(item, attribute))]
    return Joined(parts[1:])


JINJA = _Environment(undefined=StrictUndefined)
JINJA.filters = {
    **{name: STOCK.filters[name] for name in DATA_FILTERS},
    **{name: _on_text(name) for name in TEXT_FILTERS},
    **{style: _styling(style) for style in STYLES},
    "round": refuse_rounding,
    "format": refuse_rounding,
    "join": _join,
    "string": lambda value: Joined([value]),
}
CONTEXT = JINJA.from_string("").new_context()  # `map` and `select` ask for one
