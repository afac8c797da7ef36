"""The one formatter: every number in prose, math, captions, alt text and ticks is written here."""

import datetime
from collections.abc import Sequence
from decimal import MAX_PREC, ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from numbers import Rational
from typing import Any

from recounted.base.faults import Mistake
from recounted.values.plain import Period
from recounted.values.symbols import ASCII, MINUS, RAISED_DIGITS, TIMES_TEN, Symbols
lazy from recounted.values import cldr  # Babel is slow to load, and few pages need it

BARE_DIGITS = 6
PLAIN_MAGNITUDES = range(-4, 15)  # outside 0.0001 to 10¹⁵, a number turns scientific
MOST_DIGITS = 400
EXACTLY = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)
NAN = "it is NaN; mend the computation, or test for it with `is missing` and say it in words"
NONE = "it is None, NA or NaT; test for it with `is missing`. Or does a function lack its return?"
PERIOD_FIELDS = {"Y-DEC": "y", "Q-DEC": "yQQQ", "M": "yMMMM", "D": ""}

NUMBERS = (float, int, Decimal, Rational)  # the abstract one is slow to test, so it comes last


def is_number(value: Any) -> bool:
    return isinstance(value, NUMBERS) and not isinstance(value, bool)


def is_list(value: Any) -> bool:
    return not isinstance(value, (float, int, str)) and isinstance(value, Sequence)


def number(value: Any, symbols: Symbols) -> str:
    if isinstance(value, int):
        return plain(Decimal(value), symbols)
    digits = as_decimal(value)
    keeps_whole_digits = BARE_DIGITS <= digits.adjusted() < PLAIN_MAGNITUDES.stop
    rounded = to_places(digits, 0) if keeps_whole_digits else to_digits(digits, BARE_DIGITS)
    return by_size(rounded.normalize(EXACTLY), symbols)


def fixed(value: Any, symbols: Symbols, places: int) -> str:
    return plain(to_places(as_decimal(value), digit_count(places, least=0)), symbols)


def sig(value: Any, symbols: Symbols, digits: int) -> str:
    return by_size(to_digits(as_decimal(value), digit_count(digits, least=1)), symbols)


def sci(value: Any, symbols: Symbols, digits: int) -> str:
    return _scientific(to_digits(as_decimal(value), digit_count(digits, least=1)), symbols)


def percent(value: Any, symbols: Symbols, places: int = 0) -> str:
    return _in_pattern(symbols.percent, fixed(as_decimal(value).scaleb(2, EXACTLY), symbols, places))


def exact(value: Any, symbols: Symbols) -> str:
    if isinstance(value, Rational):
        parts = [value.numerator] if value.denominator == 1 else [value.numerator, value.denominator]
        return "/".join(number(part, symbols) for part in parts)
    digits = as_decimal(value)
    return by_size(digits if isinstance(value, Decimal) else digits.normalize(EXACTLY), symbols)


def currency(value: Any, symbols: Symbols, code: str, places: int | None = None) -> str:
    places = cldr.currency_places(code, places)
    if symbols == ASCII:
        return fixed(value, symbols, places)
    amount = fixed(value, cldr.money_symbols(symbols), places)
    return cldr.currency_pattern(code, symbols.locale, amount.startswith(MINUS)).replace("#", amount.lstrip(MINUS))


def date(value: Any, symbols: Symbols, fields: str = "") -> str:
    """`fields` is a CLDR skeleton: it says which parts to show, and the language gives their order."""
    if isinstance(value, Period):
        if symbols == ASCII or not (fields or value.frequency in PERIOD_FIELDS):
            return value.text
        text = date(value.start, symbols, fields or PERIOD_FIELDS[value.frequency])
        return text.replace(" ", "\xa0") if value.frequency == "Q-DEC" and not fields else text  # Q2 2026 is one word
    return str(value.isoformat()) if symbols == ASCII else cldr.write_date(value, fields, symbols.locale)


def duration(value: datetime.timedelta, symbols: Symbols) -> str:
    if symbols == ASCII:
        return number(value.total_seconds(), symbols)
    size = abs(value)
    seconds = size.seconds % 60 + size.microseconds / 1_000_000
    amounts = {"day": size.days, "hour": size.seconds // 3600, "minute": size.seconds // 60 % 60, "second": seconds}
    words = []
    for unit in [unit for unit, amount in amounts.items() if amount] or ["second"]:
        pattern = cldr.unit_pattern(f"duration-{unit}", Decimal(number(amounts[unit], ASCII)), symbols.locale)
        words.append(pattern.format(number(amounts[unit], symbols)))
    return MINUS * (value != size) + " ".join(words)


def as_decimal(value: Any) -> Decimal:
    """Return the shortest decimal form, so that 2.675 is a half although its double lies just below."""
    if isinstance(value, Rational):
        # Cutting, not rounding, cannot turn something below a half into one.
        above, below = int(value.numerator), int(value.denominator)
        return Context(prec=MOST_DIGITS + above.bit_length(), rounding=ROUND_DOWN).divide(above, below)
    digits = Decimal(str(value))
    if not digits.is_finite():
        raise Mistake(NAN if digits.is_nan() else "it is infinite; mend the computation, or say it in words")
    return digits


def digit_count(count: Any, least: int) -> int:
    if type(count) is not int or not least <= count <= MOST_DIGITS:
        raise Mistake(f"the number of digits must be a whole number from {least} to {MOST_DIGITS}, not {count!r}")
    return count


def to_places(digits: Decimal, places: int) -> Decimal:
    return digits.quantize(Decimal(1).scaleb(-places), context=EXACTLY)


def to_digits(digits: Decimal, count: int) -> Decimal:
    rounded = Context(prec=count, rounding=ROUND_HALF_UP).plus(digits)
    return to_places(rounded, count - 1 - (rounded.adjusted() if rounded else 0))


def by_size(digits: Decimal, symbols: Symbols) -> str:
    return (plain if digits.adjusted() in PLAIN_MAGNITUDES or not digits else _scientific)(digits, symbols)


def plain(digits: Decimal, symbols: Symbols) -> str:
    whole, _, fraction = f"{digits.copy_abs():f}".partition(".")
    if len(whole) >= symbols.group_from:
        last, others = symbols.grouping
        head = whole[:-last]
        groups = [head[max(end - others, 0) : end] for end in range(len(head), 0, -others)]
        whole = symbols.group.join([*reversed(groups), whole[-last:]])
    sign = "" if digits >= 0 else "-" if symbols == ASCII else MINUS
    return sign + whole + (fraction and symbols.decimal + fraction)


def _scientific(digits: Decimal, symbols: Symbols) -> str:
    if not digits:
        return plain(digits, symbols)
    exponent = digits.adjusted()
    mantissa = plain(digits.scaleb(-exponent, EXACTLY), symbols)
    if symbols == ASCII:
        return f"{mantissa}e{exponent}"
    return mantissa + times_ten(exponent)


def times_ten(exponent: int) -> str:
    return TIMES_TEN + str(exponent).translate(str.maketrans("-0123456789", RAISED_DIGITS))


def _in_pattern(pattern: str, amount: str) -> str:
    unsigned = amount.lstrip(MINUS + "-")
    return amount.removesuffix(unsigned) + pattern.replace("#", unsigned)
