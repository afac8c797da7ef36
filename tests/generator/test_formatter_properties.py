"""The formatter against exact fractions, over many numbers."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from babel import Locale
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from recounted.values.styles import styled
from recounted.values.symbols import ASCII, symbols_of
from recounted.values.writing import write

LOCALES = st.sampled_from(["en", "vi", "fr", "de", "hi", "pt_BR"]).map(Locale.parse)
FLOATS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-(10**7), 10**7).map(lambda n: n / 1000)


def show(value, symbols, style="number", *arguments):
    return write(styled(style, value, *arguments), symbols)


def read(text, symbols):
    """The number that a reader of the language would take the text to mean."""
    mantissa, _, exponent = text.partition(" × 10")
    plain = mantissa.replace(symbols.group, "").replace(symbols.decimal, ".").replace("−", "-")
    return Fraction(plain) * Fraction(10) ** int(exponent.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")) or 0)


def half_away(value, step):
    size = math.floor(abs(value) / step + Fraction(1, 2)) * step
    return size if value >= 0 else -size


@given(FLOATS | st.fractions() | st.integers(), st.integers(0, 12), LOCALES)
def test_fixed_rounds_halves_away_from_zero_and_zero_has_no_sign(value, places, locale):
    symbols = symbols_of(locale)
    text = show(value, symbols, "fixed", places)
    assert read(text, symbols) == half_away(Fraction(str(value)), Fraction(1, 10**places))
    assert len(text.partition(symbols.decimal)[2]) == places
    assert text.startswith("−") == (read(text, symbols) < 0)


@given(FLOATS.filter(bool), st.integers(1, 17), st.sampled_from(["sig", "sci"]), LOCALES)
def test_significant_digits(value, digits, style, locale):
    symbols = symbols_of(locale)
    magnitude = Decimal(str(value)).adjusted()
    text = show(value, symbols, style, digits)
    assert read(text, symbols) == half_away(Fraction(str(value)), Fraction(10) ** (magnitude - digits + 1))
    assert len(re.sub(r"[^0-9]", "", text.partition(" ×")[0]).lstrip("0")) >= digits


@given(FLOATS, LOCALES)
def test_exact_reads_back_as_the_same_float(value, locale):
    symbols = symbols_of(locale)
    assert float(read(show(value, symbols, "exact"), symbols)) == value == float(show(value, ASCII, "exact"))


@given(FLOATS, LOCALES)
def test_a_bare_float_keeps_six_digits_and_every_whole_digit(value, locale):
    symbols = symbols_of(locale)
    error = abs(read(show(value, symbols), symbols) - Fraction(str(value)))
    assert error <= abs(Fraction(str(value))) * Fraction(5, 10**6)
    assert error <= Fraction(1, 2) or abs(value) >= 1e15


@given(st.integers(0, 10**20), LOCALES)
def test_digits_are_grouped_as_the_language_does_from_five_up(value, locale):
    assert show(value, symbols_of(locale)) == format_decimal(value, locale=locale, group_separator=value >= 10_000)


ENGLISH = symbols_of(Locale("en"))
SCALES = {"": 1, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


@given(st.integers(-(10**14), 10**14) | st.integers(1, 14).map(lambda power: 10**power - 1), st.integers(1, 4))
def test_compact_is_right_to_its_digits_and_takes_the_largest_word(value, digits):
    amount, _, word = show(value, ENGLISH, "compact", digits).partition(" ")
    last_digit = Fraction(10) ** min(len(str(abs(value))) - digits, (len(str(abs(value))) - 1) // 3 * 3)
    assert read(amount, ENGLISH) * SCALES[word] == half_away(Fraction(value), last_digit)
    assert value == 0 or 1 <= abs(read(amount, ENGLISH)) < 1000


@given(st.floats(0, 1) | st.floats(0.99, 1), st.integers(0, 3))
def test_a_bounded_share_is_true_and_is_all_or_nothing_only_if_it_is(value, places):
    sign, _, text = write(styled("bounded", styled("percent", value, places)), ENGLISH).rpartition(" ")
    shown, share = read(text.removesuffix("%"), ENGLISH), 100 * Fraction(str(value))
    assert {"<": share < shown, ">": share > shown, "": shown == half_away(share, Fraction(1, 10**places))}[sign]
    assert (shown in (0, 100)) == (value in (0, 1))
