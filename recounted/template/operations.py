"""What an expression may do to data. Where Python, NumPy and pandas would give different answers, it refuses."""

import datetime
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace
from typing import Any

from jinja2.environment import TemplateModule
from jinja2.runtime import LoopContext

from recounted.base.faults import Mistake, suggestion
from recounted.template.labelled import Locator, column_name, frame_member, has_label, series_member
from recounted.values.formatting import NAN, NONE, is_list, is_number
from recounted.values.frames import Frame, Row, Series
from recounted.values.plain import Array, Bin, Foreign, Measure, NotData, Period, is_missing
from recounted.values.styles import Shown

ATTRIBUTES: dict[type, tuple[str, ...]] = {
    dict: ("items", "keys", "values", "get"),
    str: ("upper", "lower", "title", "capitalize", "strip", "replace", "split", "startswith", "endswith"),
    list: ("index", "count"),
    tuple: ("index", "count"),
    Array: ("size", "shape", "ndim"),
    Bin: ("left", "right", "closed"),
    datetime.timedelta: ("days", "seconds", "total_seconds"),
}
PARTS = ("year", "month", "day", "hour", "minute", "numerator", "denominator")
LOOP_PARTS = ["index", "index0", "revindex", "revindex0", "first", "last", "length"]
ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
}
ORDERINGS: dict[str, Callable[[Any, Any], Any]] = {
    "lt": operator.lt,
    "lteq": operator.le,
    "gt": operator.gt,
    "gteq": operator.ge,
}
NUMERAL = re.compile(r"\s*+[-+−]?[$€£]?[.,]?\d[\d.,]*+(?:[eE][-+]?\d++)?\s*+%?\s*+")
ROUNDING = "numbers are written by the formatter; use fixed, as in {{ x | fixed(2) }}, or sig, percent, sci or exact"
FORMATTED = "a formatted value is text; compute first and format last, as in (a * b) | fixed(0)"


def member(owner: Any, key: Any) -> Any:
    """Return `owner.key` or `owner[key]`. A dict's key beats its method."""
    match owner:
        case Frame():
            return frame_member(owner, key)
        case Series():
            return series_member(owner, key)
        case Locator():
            return owner.pick(key)
        case Foreign() if isinstance(key, str):
            return owner.member(key)
        case NotData():
            raise Mistake(f"{owner.what} is not data, so {key!r} cannot be read; name that part in values.py")
        case Shown():
            raise Mistake(FORMATTED)
        case dict() if key in owner:
            return owner[key]
        case Row() if key not in ("index", *ATTRIBUTES[dict]):
            return owner[column_name(owner.frame, key)]
    if not isinstance(key, str):
        if isinstance(owner, dict):
            raise Mistake(f"there is no key {key!r}; the keys are {list(owner)[:10]}")
        if isinstance(key, int) and is_list(owner) and not -len(owner) <= key < len(owner):
            raise Mistake(f"there is no item {key} among {len(owner)}; the first is 0")
        return owner[key]
    if key in (parts := _parts(owner)):
        return parts[key]
    if key in (known := _attributes(owner)):
        return getattr(owner, key)
    if is_list(owner) and owner and isinstance(owner[0], dict) and key in owner[0]:
        raise Mistake(f"this is a list of rows; for one column, write | map(attribute={key!r})")
    raise Mistake(f"there is no {key!r} in it{suggestion(key, [*known, *parts])}")


def _parts(owner: Any) -> dict[str, Any]:
    """Return the members that pandas, pint or uncertainties would give."""
    match owner:
        case Row():
            return {"index": owner.label}
        case Measure():
            return {
                **dict.fromkeys(("magnitude", "m", "nominal_value", "n", "value"), owner.value),
                **dict.fromkeys(("std_dev", "s", "error"), owner.error),
                **dict.fromkeys(("units", "u"), owner.unit),
            }
        case Period():
            quarter = {"quarter": (owner.start.month + 2) // 3} if owner.frequency == "Q-DEC" else {}
            fields = ("year",) if owner.frequency[0] in "YQ" else ("year", "month")
            parts = {name: getattr(owner.start, name) for name in fields if owner.follows_calendar}
            return {"start_time": owner.start, **parts, **quarter}
    return {}


def _attributes(owner: Any) -> list[str]:
    if isinstance(owner, LoopContext):
        return LOOP_PARTS
    if isinstance(owner, SimpleNamespace | TemplateModule) or hasattr(owner, "_fields"):
        return [name for name in dir(owner) if not name.startswith("_")]
    keys = [key for key in owner if isinstance(key, str)] if isinstance(owner, dict) else []
    methods = [name for kind, names in ATTRIBUTES.items() if isinstance(owner, kind) for name in names]
    return [*keys, *methods, *(name for name in PARTS if hasattr(owner, name))]


def computable(value: Any) -> Any:
    if isinstance(value, Shown):
        raise Mistake(FORMATTED)
    if isinstance(value, NotData):
        raise Mistake(f"{value.what} is not data")
    if isinstance(value, Measure):
        raise Mistake("it has a unit or an uncertainty; take its .magnitude or .nominal_value, or compute in values.py")
    if value is not None and is_missing(value):
        raise Mistake(NAN)
    return value


def unpacked(value: Any, shape: Any) -> Any:
    """Return a value that is sure to unpack into `shape`: None for one name, or a list of shapes."""
    if shape is None:
        return value
    if not isinstance(value, Iterable) or len(parts := list(value)) != len(shape):
        raise Mistake(f"{value!r} does not unpack into these names")
    return list(map(unpacked, parts, shape, strict=True))


def check_order(items: Sequence[Any], *, allows_labels: bool = False) -> None:
    """Refuse what would sort without complaint, and wrongly. Labels of one width, such as years, sort rightly."""
    if items and all(map(is_list, items)):
        for column in zip(*items, strict=False):
            check_order(column, allows_labels=True)
    numerals = [item for item in items if _is_numeral(computable(item))]
    are_labels = all(numeral.isdigit() and len(numeral) == len(numerals[0]) for numeral in numerals)
    is_all = len(numerals) == len(items)
    if numerals and ((is_all and not allows_labels) or (len(numerals) > 1 and not are_labels)):
        raise Mistake(f"{numerals[0]!r} is text, in which '95' comes after '120'; make numbers of these in values.py")


def _is_numeral(value: Any) -> bool:
    return isinstance(value, str) and bool(NUMERAL.fullmatch(value))


def _are_equal(left: Any, right: Any) -> bool:
    """Tuples, arrays and lists are all lists here, so they are equal when their items are."""
    if is_list(left) and is_list(right):
        return len(left) == len(right) and all(list(map(_are_equal, left, right, strict=True)))
    for one, other in ((left, right), (right, left)):
        if isinstance(one, datetime.date | Period) and isinstance(other, str):
            raise Mistake(f"{other!r} is text, so it never equals a date; compare a part, such as .year")
        if _is_numeral(computable(one)) and is_number(other):
            raise Mistake(f"{one!r} is text, so it never equals a number; make a number of it in values.py")
    return bool(left == right)


def compare(sign: str, left: Any, right: Any) -> bool:
    left, right = computable(left), computable(right)
    if sign in ("in", "notin"):
        if isinstance(right, Frame) and not isinstance(left, dict):
            raise Mistake("a frame is a list of rows; look in its .columns or its .index")
        is_in = left in right if isinstance(right, str | range) else any(_are_equal(left, item) for item in right)
        if isinstance(right, Series) and not is_in and has_label(right, left):
            raise Mistake(f"{left!r} is a label of this Series, and not one of its items; look in its .index")
        return is_in == (sign == "in")
    if is_list(left) != is_list(right) or (is_list(left) and sign in ORDERINGS):
        raise Mistake("a list can only be equal or unequal to a list; compare its min(…) or max(…), or one item")
    if sign not in ORDERINGS:
        return _are_equal(left, right) == (sign == "eq")
    if left is None or right is None:
        raise Mistake(NONE)
    check_order([left, right])
    return bool(ORDERINGS[sign](left, right))


def arithmetic(sign: str, left: Any, right: Any) -> Any:
    left, right = computable(left), computable(right)
    if sign == "+" and isinstance(left, str) and isinstance(right, str):
        check_order([left, right])
        return left + right
    for operand in (left, right):
        if operand is None:
            raise Mistake(NONE)
        if isinstance(operand, str):
            raise Mistake(f"{sign} needs numbers, not text; join text with ~. For digits, {ROUNDING}")
        if not (is_number(operand) or isinstance(operand, bool)):
            what = "a list" if is_list(operand) else repr(operand)
            raise Mistake(f"{sign} needs numbers, not {what}; compute it in values.py")
    if sign == "**" and abs(right) > 10_000:
        raise Mistake("the exponent is too large; compute it in values.py")
    return ARITHMETIC[sign](left, right)
