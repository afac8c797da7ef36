"""The filters, tests and functions that pages have: the formatter's, and Jinja's own behind guards."""

from collections.abc import Callable, ItemsView, Iterator, KeysView, Sequence, ValuesView
from functools import partial
from typing import Any, NoReturn

from jinja2 import StrictUndefined, Undefined
from jinja2.sandbox import SandboxedEnvironment

from recounted.base import limits
from recounted.base.faults import Mistake, suggestion
from recounted.template.operations import ARITHMETIC, ROUNDING, arithmetic, check_order, compare, computable, member
from recounted.template.shown import Joined
from recounted.values.formatting import is_list, is_number
from recounted.values.frames import Series
from recounted.values.plain import is_missing
from recounted.values.styles import STYLES, Shown, styled
from recounted.values.writing import items_of

DATA_FILTERS = (
    *("abs", "count", "d", "default", "first", "last", "length", "max", "min", "sum"),
    *("batch", "dictsort", "groupby", "items", "list", "map", "reverse", "slice", "sort", "unique"),
    *("reject", "rejectattr", "select", "selectattr"),
)
TEXT_FILTERS = ("capitalize", "lower", "replace", "title", "trim", "truncate", "upper", "urlencode", "wordcount")
# The filters that judge each item, where a NaN would pass unseen; and the place of their `attribute` argument.
ORDERING = {"min": 1, "max": 1, "sort": 2, "groupby": 0}
MATCHING = {"unique": 1, "select": 0, "reject": 0, "selectattr": 0, "rejectattr": 0}
COMPARING_TESTS = {
    "eq": ("eq", "==", "equalto"),
    "ne": ("ne", "!="),
    "lt": ("lt", "<", "lessthan"),
    "gt": ("gt", ">", "greaterthan"),
    "lteq": ("le", "<="),
    "gteq": ("ge", ">="),
    "in": ("in",),
}
NUMBER_TESTS = ("odd", "even", "divisibleby")
TESTS_THAT_NAN_WOULD_PASS = ("number", "float")


class StrictEnvironment(SandboxedEnvironment):
    """`map`, `select` and the like come through these methods too."""

    intercepted_binops = frozenset(ARITHMETIC)
    intercepted_unops = frozenset("+-")

    def __init__(self) -> None:
        super().__init__(undefined=StrictUndefined, optimized=False)
        self.globals, self.filters = {}, FILTERS
        self.tests |= {name: _comparing(sign) for sign, names in COMPARING_TESTS.items() for name in names}
        self.tests["missing"] = _is_missing
        self._context = self.from_string("").new_context()  # `map` and `select` ask for one

    def getitem(self, obj: Any, argument: Any) -> Any:
        return member(obj, argument)

    def getattr(self, obj: Any, attribute: str) -> Any:
        return member(obj, attribute)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        return arithmetic(operator, left, right)

    def call_unop(self, context: Any, operator: str, arg: Any) -> Any:
        return arithmetic(operator, 0, arg)

    def call_filter(self, name: str, value: Any, args: Any = (), kwargs: Any = None, *_: Any, **__: Any) -> Any:
        if name not in self.filters:
            raise Mistake(f"unknown filter {name!r}{suggestion(name, self.filters)}")
        if name in ("items", "dictsort") and isinstance(value, Series):
            value = _as_dict(value)
        _check_items(name, value, args, kwargs or {})
        return settled(super().call_filter(name, value, args, kwargs, self._context))

    def call_test(self, name: str, value: Any, args: Any = (), kwargs: Any = None, *_: Any, **__: Any) -> Any:
        if name not in self.tests:
            raise Mistake(f"unknown test {name!r}{suggestion(name, self.tests)}")
        if name in NUMBER_TESTS and not all(is_number(computable(operand)) for operand in (value, *args)):
            raise Mistake(f"{name} needs a number, not {value!r}")
        return super().call_test(name, computable(value) if name in TESTS_THAT_NAN_WOULD_PASS else value, args, kwargs)


def settled(result: Any) -> Any:
    """Make a filter or a function do its work, and fail, at once."""
    if isinstance(result, Undefined):
        str(result)  # raises with Jinja's reason, such as an empty list
    return list(result) if isinstance(result, Iterator | ItemsView | KeysView | ValuesView) else result


def refuse_rounding(*_: Any, **__: Any) -> NoReturn:
    raise Mistake(ROUNDING)


def _check_items(name: str, items: Any, arguments: Sequence[Any], named: dict[str, Any]) -> None:
    if name == "dictsort":
        by_value = named.get("by", [*arguments, "", ""][1]) == "value"
        check_order(list(items.values() if by_value else items), allows_labels=not by_value)
    place = ORDERING.get(name, MATCHING.get(name))
    if place is None or (name.startswith(("select", "reject")) and len(arguments) > name.endswith("attr")):
        return  # a test guards itself
    attributes = named.get("attribute", arguments[place] if place < len(arguments) else None)
    for attribute in str(attributes).split(",") if attributes is not None else [""]:
        keys = list(computable(items))
        for part in filter(None, attribute.split(".")):
            keys = [member(key, int(part) if part.isdigit() else part) for key in keys]
        check_order(keys, allows_labels=name == "groupby") if name in ORDERING else list(map(computable, keys))


def _as_dict(series: Series) -> dict[Any, Any]:
    if len(found := dict(zip(series.labels, series, strict=True))) < len(series):
        raise Mistake("some labels of this Series repeat; write .items()")
    return found


def _is_missing(value: Any) -> bool:
    if is_list(value) or isinstance(value, Shown):
        raise Mistake("`is missing` tests one value, before any filter; for a list, write | select('missing')")
    return is_missing(value)


def _comparing(sign: str) -> Callable[[Any, Any], bool]:
    return lambda left, right: compare(sign, left, right)


def _on_text(name: str) -> Callable[..., Any]:
    def apply(text: Any, *arguments: Any, **named: Any) -> Any:
        if not all(isinstance(part, str) for part in (text, *arguments[: 0 if name == "truncate" else 2])):
            raise Mistake(f"{name} works on text only: {ROUNDING}")
        return _STOCK.call_filter(name, text, arguments, named)

    return apply


def _converting(name: str) -> Callable[..., Any]:
    def apply(value: Any, default: Any = None, *arguments: Any, **named: Any) -> Any:
        """Jinja's own gives 0 for whatever it cannot read."""
        if (number := _STOCK.call_filter(name, computable(value), [default, *arguments], named)) is None:
            raise Mistake(f"{name} cannot read {value!r} as a number; convert it in values.py")
        return number

    return apply


def _join(items: Any, separator: Any = "", attribute: Any = None) -> Joined:
    picked = items if attribute is None else [member(item, attribute) for item in items]
    parts = [part for item in items_of(picked) for part in (separator, item)]
    return Joined(parts[1:])


def _judging(function: Callable[..., Any]) -> Callable[..., Any]:
    def apply(*arguments: Any, **named: Any) -> Any:
        check_order(list(arguments[0] if len(arguments) == 1 else arguments))
        return function(*arguments, **named)

    return apply


def _range(*arguments: int) -> range:
    if (numbers := range(*arguments))[limits.RANGE :]:
        raise Mistake(f"this range is longer than the limit of {limits.RANGE:,}; compute it in values.py")
    return numbers


_STOCK = SandboxedEnvironment()
FILTERS: dict[str, Any] = {
    **{name: _STOCK.filters[name] for name in DATA_FILTERS},
    **{name: _on_text(name) for name in TEXT_FILTERS},
    **{name: _converting(name) for name in ("int", "float")},
    **{style: partial(styled, style) for style in STYLES},
    "round": refuse_rounding,
    "format": refuse_rounding,
    "join": _join,
    "string": lambda value: Joined([value]),
}
FUNCTIONS: dict[str, Any] = {
    **{function.__name__: function for function in (abs, len, sum, zip, enumerate)},
    **{function.__name__: _judging(function) for function in (min, max, all, any)},
    "range": _range,
}
