"""Write any value as its filters ask: a number, a measure, a date, a text, or a list of them."""

import datetime
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from recounted.base.faults import Mistake
from recounted.values import formatting, results
from recounted.values.formatting import NAN, NONE, is_list, is_number
from recounted.values.frames import Frame
from recounted.values.plain import Bin, Measure, Period, is_missing
from recounted.values.results import Write
from recounted.values.styles import FORMS, OF_LISTS, Filters, Styled, combined
from recounted.values.symbols import ASCII, MINUS, Symbols

Otherwise = Callable[[Any], str]


def refuse(value: Any) -> NoReturn:
    raise Mistake("it is not a number, text, date or list; quote one of its parts")


def write(value: Any, symbols: Symbols, otherwise: Otherwise = refuse) -> str:
    """`otherwise` writes what is not known here."""
    whole = as_styled(value)
    data, filters = whole.value, whole.filters
    if isinstance(data, Frame):
        raise Mistake("it is a frame; show it with table(…), alone in its paragraph, or quote one of its cells")
    if is_list(data):
        return _list(whole, symbols, otherwise)
    if is_missing(data):
        raise Mistake(NONE if data is None else NAN)
    if isinstance(data, Bin):
        return _bin(data, filters, symbols)
    _check_filters(data, filters)
    if is_numeric(data):
        return _number(whole, symbols)
    if is_date(data):
        return formatting.date(data, symbols, **filters.get("date", {}))
    if isinstance(data, datetime.timedelta):
        return formatting.duration(data, symbols)
    return data if isinstance(data, str) else otherwise(data)


def as_styled(value: Any) -> Styled:
    """An item of a list may have filters of its own, besides the list's."""
    if not isinstance(value, Styled):
        return Styled(value)
    inner = value.value
    if isinstance(inner, Styled):
        return as_styled(Styled(inner.value, combined(inner.filters, value.filters), value.is_grouped))
    return value


def is_numeric(value: Any) -> bool:
    return is_number(value) or isinstance(value, Measure)


def is_date(value: Any) -> bool:
    return isinstance(value, datetime.date | Period)


def items_of(value: Any) -> list[Styled]:
    """Return a list's items, each with the filters that are for items."""
    whole = as_styled(value)
    filters = {name: given for name, given in whole.filters.items() if name not in OF_LISTS}
    return grouped_alike([as_styled(Styled(item, filters, whole.is_grouped)) for item in whole.value])


def grouped_alike(items: Sequence[Styled]) -> list[Styled]:
    """1200 is written 1,200 beside 12,000."""
    numbers = [item for item in items if is_numeric(item.value) and _is_finite(_centre(item.value))]
    largest = max(numbers, key=lambda item: abs(_centre(item.value)), default=None)
    if largest and re.match(r"\W?\d{5}", write(largest, ASCII)):
        return [replace(item, is_grouped=True) for item in items]
    return list(items)


def _check_filters(data: Any, filters: Filters) -> None:
    own_kind = "a number" if is_numeric(data) else "a date" if is_date(data) else ""
    for name in filters:
        kind = "a list" if name in OF_LISTS else "a date" if name == "date" else "a number"
        if kind != own_kind:
            advice = "; take its .days or .total_seconds()" * isinstance(data, datetime.timedelta)
            raise Mistake(f"{name} needs {kind}, not {data!r}{advice}")


def _list(whole: Styled, symbols: Symbols, otherwise: Otherwise) -> str:
    name = next((name for name in OF_LISTS if name in whole.filters), "")
    items = items_of(whole)
    if name == "interval" and items and all(is_list(item.value) for item in items):
        items, name = [replace(item, filters=item.filters | {"interval": {}}) for item in items], ""
    texts = [write(item, symbols, otherwise) for item in items]
    if name == "interval":
        _check_ends([item.value for item in items])
    separator = _separator(items, texts, symbols)
    texts = [
        f"({text})" if is_list(item.value) and not item.filters.keys() & OF_LISTS else text
        for item, text in zip(items, texts, strict=True)
    ]
    return OF_LISTS[name](texts, symbols, separator, **whole.filters[name]) if name else separator.join(texts)


def _separator(items: list[Styled], texts: list[str], symbols: Symbols) -> str:
    """Return one whose mark no item holds, unless within brackets."""
    if symbols == ASCII:
        return symbols.separator
    usual = ", " if all(isinstance(item.value, str) for item in items) else symbols.separator
    held = "".join(text for item, text in zip(items, texts, strict=True) if not is_list(item.value))
    return next((mark for mark in (usual, "; ") if mark.strip() not in held), " · ")


def _check_ends(ends: list[Any]) -> None:
    if len(ends) != 2 or not (all(map(is_numeric, ends)) or all(map(is_date, ends))):
        raise Mistake("interval needs two numbers, as in [low, high] | interval")
    if _centre(ends[0]) > _centre(ends[1]):
        raise Mistake(f"an interval's lower end comes first, and this one runs from {ends[0]!r} to {ends[1]!r}")


def _bin(value: Bin, filters: Filters, symbols: Symbols) -> str:
    ends = [
        MINUS * (end < 0) + "∞" if end in (math.inf, -math.inf) else Styled(end, filters)
        for end in (value.left, value.right)
    ]
    return value.enclose(write(ends, symbols))


def _is_finite(number: Any) -> bool:
    return not is_missing(number) and abs(number) != math.inf


def _centre(value: Any) -> Any:
    return value.value if isinstance(value, Measure) else value


def _number(whole: Styled, symbols: Symbols) -> str:
    symbols = symbols._replace(group_from=4) if whole.is_grouped and symbols != ASCII else symbols
    if "plural" in whole.filters:
        return results.plural(partial(_measure, whole.filters), whole.value, symbols, **whole.filters["plural"])
    return _measure(whole.filters, whole.value, symbols)


def _measure(filters: Filters, value: Any, symbols: Symbols) -> str:
    """A program is given the number alone."""
    form, dress = _form(filters), partial(_dress, filters)
    if not isinstance(value, Measure):
        return dress(form or formatting.number)(value, symbols)
    if value.error is not None and formatting.as_decimal(value.error) < 0:
        raise Mistake(f"an error cannot be negative, and this one is {value.error!r}")
    if value.error and max(abs(value.value), value.error) >= 10_000 and symbols != ASCII:
        symbols = symbols._replace(group_from=4)
    if value.error and not form:
        text = results.pm(value.value, symbols, dress, value.error, **filters.get("pm", {}))
    else:
        form = form or formatting.number
        has_error = value.error is not None and symbols != ASCII
        text = dress(form)(value.value, symbols) + (f" ± {form(value.error, symbols)}" if has_error else "")
    return f"{text} {value.unit}" if value.unit and symbols != ASCII else text


def _form(filters: Filters) -> Write | None:
    if "compact" in filters:
        return partial(results.compact, money=filters.get("currency"), **filters["compact"])
    chosen = filters.keys() & FORMS.keys() - {"number"}  # which is the same as none
    return next((partial(FORMS[name], **filters[name]) for name in chosen), None)


def _dress(filters: Filters, form: Write) -> Write:
    form = partial(results.signed, form) if "signed" in filters else form
    return partial(results.bounded, form) if "bounded" in filters else form
