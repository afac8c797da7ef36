"""CLDR's patterns for money and dates, from Babel, with the two steps of the standard that Babel leaves out."""

import datetime
import re
from decimal import Decimal
from typing import Any
from unicodedata import category

from babel import Locale, dates, lists, numbers

from recounted.base.faults import Mistake
from recounted.values.symbols import MINUS, Symbols

TIME_FIELDS = "[abBhHkKjmsSvzZ]"
SAME_FIELD = str.maketrans("Lceq", "MEEQ")  # a name's form when it stands alone


def currency_places(code: str, places: int | None) -> int:
    _check_currency(code)
    return numbers.get_currency_precision(code) if places is None else places


def _check_currency(code: str) -> None:
    if not numbers.is_currency(code):
        raise Mistake(f'unknown currency {code!r}; use an ISO code such as "USD" or "VND"')


def money_symbols(symbols: Symbols) -> Symbols:
    """Money is always grouped, and a few languages have other marks for it."""
    locale = Locale.parse(symbols.locale)
    marks = locale.number_symbols["latn"]
    return symbols._replace(
        decimal=marks.get("currencyDecimal", symbols.decimal),
        group=marks.get("currencyGroup", symbols.group),
        group_from=4,
    )


def currency_pattern(code: str, locale: str, is_negative: bool) -> str:
    """Return it with "#" for the digits. A sign that is letters, such as SEK, is spaced from them."""
    _check_currency(code)
    standard, sign = Locale.parse(locale).currency_formats["standard"], numbers.get_currency_symbol(code, locale)
    pattern = f"{standard.prefix[is_negative]}#{standard.suffix[is_negative]}".replace("-", MINUS)
    for touching, letter in (("¤#", sign[-1]), ("#¤", sign[0])):
        if category(letter)[0] not in "SZ":
            pattern = pattern.replace(touching, "\xa0".join(touching))
    return pattern.replace("¤", sign)


def plural_form(amount: Decimal, locale: str) -> str:
    """Return "one", "few", "other" or the like. Trailing zeros count: it is "1 bird", but "1.0 birds"."""
    return str(Locale.parse(locale).plural_form(abs(amount)))


def unit_pattern(unit: str, amount: Decimal, locale: str) -> str:
    """Return it with "{0}" for the digits, which stay on the line of their unit."""
    patterns = Locale.parse(locale)._data["unit_patterns"][unit]
    forms = patterns.get("long") or patterns["short"]
    return str(forms.get(plural_form(amount, locale), forms["other"])).replace(" ", "\xa0")


def compact_power(size: Decimal, locale: str) -> int:
    """Return the power of ten that the language has a word for at this size, or 0."""
    magnitude, pattern = _compact_form(size, "other", locale)
    return 0 if pattern == "0" else magnitude + 1 - pattern.count("0")


def compact_pattern(size: Decimal, amount: Decimal, locale: str) -> str:
    """Return it with "#" for the digits."""
    _, pattern = _compact_form(size, plural_form(amount, locale), locale)
    return re.sub("0+", "#", pattern.replace("'", ""))


def _compact_form(size: Decimal, form: str, locale: str) -> tuple[int, str]:
    """Babel's own function rounds halves to even, and can neither keep a count of digits nor write money at length."""
    forms = Locale.parse(locale).compact_decimal_formats["long"]
    patterns = {**forms["other"], **forms.get(form, {})}
    key = max((key for key in patterns if int(key) <= size), key=int, default="")
    return len(key) - 1, patterns[key].pattern.partition(";")[0] if key else "0"


def write_list(items: list[str], style: Any, locale: str) -> str:
    return lists.format_list(items, style, locale)


def write_date(value: datetime.date, skeleton: str, code: str) -> str:
    locale = Locale.parse(code)
    if skeleton:
        day_fields, time_fields = re.sub(TIME_FIELDS, "", skeleton), "".join(re.findall(TIME_FIELDS, skeleton))
        day, time = (fields and _by_skeleton(value, fields, locale) for fields in (day_fields, time_fields))
    else:
        day, time = dates.format_date(value, "long", locale), ""
        if isinstance(value, datetime.datetime) and value.time() != datetime.time():
            time = dates.format_time(value.time(), "medium" if value.second else "short", locale=locale)
    length = "long" if not skeleton or "MMMM" in skeleton else "medium" if "MMM" in skeleton else "short"
    return str(locale.datetime_formats[length]).replace("'", "").format(time, day) if day and time else day or time


def _by_skeleton(value: datetime.date, skeleton: str, locale: Locale) -> str:
    """Take the language's nearest pattern, and widen or narrow its fields to those that were asked for."""
    hour = "h" if "h" in locale.time_formats["short"].pattern.split(":")[0] else "H"
    wanted = skeleton.translate(SAME_FIELD).replace("j", hour)
    if not (nearest := dates.match_skeleton(wanted, locale.datetime_skeletons)):
        raise Mistake(f'unknown parts of a date {skeleton!r}; try "yMMMM", "yM", "MMMd" or "Hm"')

    def adjust(found: re.Match[str]) -> str:
        field = found[0][0].translate(SAME_FIELD)
        width, is_name = wanted.count(field), len(found[0]) >= 3
        is_other_kind = field in "MQ" and (width >= 3) != is_name  # a month's number is no name for it
        keeps = field not in "yMdEQG" or width in (0, nearest.count(field)) or is_other_kind
        return found[0] if keeps else found[0][0] * width

    pattern = re.sub(r"'[^']*'|([a-zA-Z])\1*", adjust, locale.datetime_skeletons[nearest].pattern)
    return dates.format_datetime(value, pattern, locale=locale)
