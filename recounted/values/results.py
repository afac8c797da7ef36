"""The ways to write a result that go beyond its digits. `write` is how the number is written without them."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from recounted.base.faults import Mistake
from recounted.values import formatting
from recounted.values.formatting import EXACTLY, PLAIN_MAGNITUDES, as_decimal, digit_count, to_digits, to_places
from recounted.values.symbols import ASCII, MINUS, Symbols
lazy from recounted.values import cldr  # Babel is slow to load, and few pages need it

Write = Callable[[Any, Symbols], str]
PLACE = "\0"  # of an item, in a language's pattern for a list


def pvalue(value: Any, symbols: Symbols, label: str = "", places: int = 3) -> str:
    if not isinstance(label, str):
        raise Mistake('pvalue is written as pvalue("p"), or pvalue("p", places=4)')
    if not 0 <= (digits := as_decimal(value)) <= 1:
        raise Mistake(f"a p-value lies between 0 and 1, and this is {value!r}")
    least = Decimal(1).scaleb(-digit_count(places, least=1))
    sign, shown = ("<", least) if digits < least else (">", 1 - least) if digits > 1 - least else ("", digits)
    if label and symbols != ASCII:
        sign = f"{label} {sign or '='}"
    return _related(sign, formatting.fixed(shown, symbols, places), symbols)


def compact(value: Any, symbols: Symbols, money: dict[str, Any] | None, digits: int = 2) -> str:
    """`money` has the arguments of `currency`, if that was asked for too."""
    size, digits = abs(as_decimal(value)), digit_count(digits, least=1)
    # Twice, since 999,999 rounds up into the next word.
    for _ in range(2):
        power = cldr.compact_power(size, symbols.locale or "en")
        amount = size.scaleb(-power, EXACTLY)
        amount = to_digits(amount, max(digits, amount.adjusted() + 1)).normalize(EXACTLY)
        size = amount.scaleb(power, EXACTLY)
    if symbols == ASCII:
        return formatting.by_size(size.copy_sign(as_decimal(value)), symbols)
    if money and not power:  # $1.50, never $1.5
        places = 0 if amount == amount.to_integral() else None
        return formatting.currency(value, symbols, money["code"], money.get("places", places))
    text = formatting.by_size(amount, cldr.money_symbols(symbols) if money else symbols)
    text = cldr.compact_pattern(size, amount, symbols.locale).replace("#", text) if power else text
    if money:
        return cldr.currency_pattern(money["code"], symbols.locale, value < 0).replace("#", text)
    return MINUS + text if value < 0 else text


def signed(write: Write, value: Any, symbols: Symbols) -> str:
    """The plus stands wherever the language puts a minus. What rounds to zero has neither."""
    is_positive = as_decimal(value) > 0 and symbols != ASCII
    return write(-value, symbols).replace(MINUS, "+") if is_positive else write(value, symbols)


def bounded(write: Write, value: Any, symbols: Symbols) -> str:
    """Never round to nothing, nor to 100%."""
    digits, shown = as_decimal(value), _as_shown(write, value)
    scale = -2 if write(value, ASCII).endswith("%") else 0
    if shown is None or shown.scaleb(scale) == digits or not (shown == 0 or (scale and shown == 100)):
        return write(value, symbols)
    step = Decimal(1).scaleb(int(shown.as_tuple().exponent) + scale)
    if shown == 0:
        sign, bound = ("<", step) if digits > 0 else (">", -step)
    else:
        sign, bound = ">", 1 - step if digits < 1 else Decimal(1)
    return _related(sign, write(bound, symbols), symbols)


def pm(value: Any, symbols: Symbols, dress: Callable[[Write], Write], error: Any, digits: int = 2) -> str:
    """The error keeps `digits`, and the number ends at the same place. `dress` adds a sign or a bound."""
    centre, spread = as_decimal(value), to_digits(as_decimal(error), digit_count(digits, least=1))
    centre = to_places(centre, -int(spread.as_tuple().exponent))
    if symbols == ASCII:
        return formatting.by_size(centre, symbols)
    power = max(abs(centre), spread).adjusted()
    power = 0 if power in PLAIN_MAGNITUDES else power
    centre, spread = centre.scaleb(-power, EXACTLY), spread.scaleb(-power, EXACTLY)
    text = f"{dress(formatting.plain)(centre, symbols)} ± {formatting.plain(spread, symbols)}"
    return f"({text}){formatting.times_ten(power)}" if power else text


def plural(
    write: Write,
    value: Any,
    symbols: Symbols,
    *,
    other: str,
    zero: str = "",
    one: str = "",
    two: str = "",
    few: str = "",
    many: str = "",
) -> str:
    forms = {"zero": zero, "one": one, "two": two, "few": few, "many": many, "other": other}
    if not all(isinstance(word, str) for word in forms.values()):
        raise Mistake('plural takes words, as in plural(one="bird", other="birds")')
    if symbols == ASCII:
        return write(value, symbols)
    shown = _as_shown(write, value)
    word = forms["other" if shown is None else cldr.plural_form(shown, symbols.locale)]
    return f"{write(value, symbols)} {word or other}"


def interval(items: list[str], symbols: Symbols, separator: str) -> str:
    return separator.join(items) if symbols == ASCII else f"[{separator.join(items)}]"


def listed(items: list[str], symbols: Symbols, separator: str, word: str = "and") -> str:
    if word not in ("and", "or"):
        raise Mistake('listed is written as listed, or listed("or"); the language gives its own word')
    if not items:
        raise Mistake("the list is empty; test for that with {% if … %}, and say it in words")
    if symbols == ASCII:
        return separator.join(items)
    pattern = cldr.write_list([PLACE] * len(items), "or" if word == "or" else "standard", symbols.locale)
    between = pattern.replace(", ", separator).split(PLACE)
    return "".join(before + item for before, item in zip(between, [*items, ""], strict=True))


def _related(sign: str, text: str, symbols: Symbols) -> str:
    return f"{sign} {text}" if sign and symbols != ASCII else sign + text


def _as_shown(write: Write, value: Any) -> Decimal | None:
    """Return the digits that a reader sees; nothing for a fraction."""
    found = re.fullmatch(r"[<>]?(-?[\d.]+(?:e-?\d+)?)%?", write(value, ASCII))
    return Decimal(found[1]) if found else None
