"""A value with the filters that it was given. They are only noted here; `writing` obeys them, for one language."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

from recounted.base.faults import Mistake
from recounted.values import formatting, results
from recounted.values.formatting import is_list, is_number
from recounted.values.frames import Frame, Row, Series
from recounted.values.plain import Measure, Record, array_of

Filters = dict[str, dict[str, Any]]  # each by name, with its arguments by name

# A number takes one form, which gives its digits.
FORMS: dict[str, Callable[..., str]] = {
    "number": formatting.number,
    "fixed": formatting.fixed,
    "sig": formatting.sig,
    "sci": formatting.sci,
    "percent": formatting.percent,
    "exact": formatting.exact,
    "currency": formatting.currency,
    "pvalue": results.pvalue,
}
OF_LISTS: dict[str, Callable[..., str]] = {"interval": results.interval, "listed": results.listed}
STYLES: dict[str, Callable[..., str]] = {
    **FORMS,
    **OF_LISTS,
    "date": formatting.date,
    "compact": results.compact,
    "signed": results.signed,
    "bounded": results.bounded,
    "pm": results.pm,
    "plural": results.plural,
}
EXAMPLES = {
    **dict.fromkeys(("fixed", "sig", "sci", "percent", "compact"), "(2)"),
    "currency": '("USD")',
    "date": '("yMMMM")',
    "pvalue": '("p")',
    "pm": "(error)",
    "plural": '(one="bird", other="birds")',
    "listed": '("or")',
}
# At most one filter of each of these.
RIVALS = (
    set(FORMS),
    set(OF_LISTS),
    {"compact", *FORMS} - {"currency"},
    *({"pvalue", name} for name in ("signed", "bounded", "pm", "plural")),
)
OUR_PARAMETERS = ("value", "items", "symbols", "write", "dress", "money", "separator")


class Shown:
    """A value whose form is chosen but whose language is not. Nothing more can be computed from one."""


@dataclass(frozen=True)
class Styled(Shown):
    """What `x | fixed(2) | signed` gives."""

    value: Any
    filters: Filters = field(default_factory=dict)
    is_grouped: bool = False  # even at four digits, because a neighbour in its list or column is


def styled(name: str, value: Any, /, *arguments: Any, **named: Any) -> Styled:
    """Apply one of STYLES. The order of filters makes no difference."""
    if isinstance(value, Shown) and not isinstance(value, Styled):
        raise Mistake(f"this value is already formatted; give {name} the number itself")
    try:
        given = dict(_signature(name).bind(*arguments, **named).arguments)
    except TypeError:
        raise Mistake(f"{name} is written as {name}{EXAMPLES.get(name, '')}") from None
    data, filters = (value.value, value.filters) if isinstance(value, Styled) else (value, {})
    data = data.as_series() if isinstance(data, Row) else data
    data = _with_error(data, given.pop("error")) if name == "pm" else data
    return Styled(data, combined(filters, {name: given}))


def combined(earlier: Filters, later: Filters) -> Filters:
    for name in later:
        if clash := [old for old in earlier if old == name or any({old, name} <= rivals for rivals in RIVALS)]:
            raise Mistake(f"this value is already formatted by {clash[0]}; give {name} the number itself")
    return earlier | later


@cache
def _signature(name: str) -> inspect.Signature:
    """Return the parameters that an author gives."""
    parameters = inspect.signature(STYLES[name]).parameters.values()
    return inspect.Signature([each for each in parameters if each.name not in OUR_PARAMETERS])


def _with_error(value: Any, error: Any) -> Any:
    """Pair each number with its error."""
    error = error.as_series() if isinstance(error, Row) else error
    if isinstance(value, dict | Record):
        raise Mistake("pm needs a number, a list of them, a Series or a frame")
    if isinstance(value, Measure):
        other = error if isinstance(error, Measure) else Measure(error, None, value.unit)
        if value.error is not None or other.error is not None or other.unit != value.unit:
            raise Mistake("pm needs a number that has no uncertainty yet, and an error in the same unit")
        return replace(_with_error(value.value, other.value), unit=value.unit)
    if not is_list(value):
        if not is_number(value):
            return value  # a table's text or hole; anywhere else it is refused when written
        if not (is_number(error) or error is None):
            raise Mistake(f"pm needs a number for the error, not {error!r}")
        return Measure(value, float("nan") if error is None else error, "")
    errors = error if is_list(error) else [error] * len(value)
    are_labelled = isinstance(value, Frame | Series) and isinstance(error, Frame | Series)
    if len(errors) != len(value) or (are_labelled and list(value.labels) != list(error.labels)):
        raise Mistake("pm needs one error for each number, with the same labels in the same order")
    if isinstance(value, Frame):
        if not (isinstance(error, Frame) and error.columns == value.columns):
            raise Mistake("pm needs a frame of errors with the same columns as the frame of numbers")
        columns = {name: partial(_with_error, value.column(name), error.column(name)) for name in value.columns}
        return Frame(columns, value.labels, value.row_index, 0)
    pairs = list(map(_with_error, value, errors, strict=True))
    return Series(array_of(pairs), value.row_index, value.name, value.labels) if isinstance(value, Series) else pairs
