"""Axis ticks, written by the one formatter."""

import math
import sys
import warnings
from collections.abc import Callable, Sequence
from datetime import UTC, tzinfo
from decimal import Decimal
from functools import partial
from typing import Any

from matplotlib.dates import AutoDateFormatter, AutoDateLocator, ConciseDateFormatter, date2num, num2date
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.ticker import AutoLocator, Formatter, Locator, NullLocator, PercentFormatter, ScalarFormatter
lazy from babel.numbers import format_compact_decimal

from recounted.values import formatting
from recounted.values.symbols import MINUS, Symbols
from recounted.worker.figures.marks import panels_of

Style = Callable[[tuple[float, ...], Symbols], list[str]]

ISO_DATES = {"Hm": "%H:%M", "Hms": "%H:%M:%S", "MMMd": "%m-%d", "yM": "%Y-%m", "y": "%Y"}
YEARS = range(1000, 2500)
MILLION, LONGEST_NAMED = 10**6, len("500 triệu")


class Ticks:
    """Labels the ticks of a language's figures, and remembers them."""

    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._labelled: dict[tuple[Style, tuple[float, ...]], list[str]] = {}

    def take_over(self, figure: Figure) -> None:
        """Replace matplotlib's formats of numbers and dates. Categories, logarithms and the author's own stay."""
        for axis in (axis for panel in panels_of(figure) for axis in panel._axis_map.values()):
            locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
            if type(locator) is AutoLocator:
                if _is_counted(axis):
                    locator.set_params(integer=True, steps=[1, 2, 5, 10], min_n_ticks=2)
                axis.set_major_locator(_InView(locator))
            elif isinstance(locator, AutoDateLocator):
                axis.set_major_locator(_few_dates(locator.tz))
            if type(formatter) is ScalarFormatter:
                axis.set_major_formatter(_TickFormatter(self, _numbers))
            elif type(formatter) is PercentFormatter:
                axis.set_major_formatter(_TickFormatter(self, partial(_numbers, whole=formatter.xmax)))
            elif isinstance(formatter, AutoDateFormatter | ConciseDateFormatter):
                axis.set_major_formatter(_TickFormatter(self, partial(_dates, zone=getattr(locator, "tz", None))))
            elif type(formatter).__name__ == "TimeSeries_DateFormatter":
                self._take_over_periods(axis)

    def _take_over_periods(self, axis: Any) -> None:
        """pandas draws a regular time series against the numbers of its periods, and names them in English."""
        warnings.filterwarnings("ignore", ".*BDay", FutureWarning)  # pandas itself still plots them so
        period = partial(sys.modules["pandas"].Period, freq=axis.get_major_formatter().freq)
        low, high = sorted(axis.get_view_interval())
        ends = [period(ordinal=end).start_time.to_pydatetime() for end in (math.ceil(low), math.floor(high))]
        days = num2date(_few_dates(UTC).tick_values(*(end.replace(tzinfo=UTC) for end in ends)))
        periods = [period(day.replace(tzinfo=None)) for day in days]
        starts = {p.ordinal: float(date2num(p.start_time)) for p in periods if low <= p.ordinal <= high}
        axis.set_ticks(list(starts), self.label(_dates, tuple(starts.values())))
        axis.set_minor_locator(NullLocator())

    def label(self, style: Style, values: tuple[float, ...]) -> list[str]:
        if (style, values) not in self._labelled:
            self._labelled[style, values] = style(values, self._symbols) if values else []
        return self._labelled[style, values]

    def would_read_the_same(self, symbols: Symbols) -> bool:
        other = Ticks(symbols)
        return all(other.label(*ticks) == labels for ticks, labels in self._labelled.items())


class _InView(Locator):
    """Leaves out the ticks beyond an axis's ends, which matplotlib would build and never show."""

    def __init__(self, locator: Locator) -> None:
        self._locator = locator

    def __call__(self) -> list[float]:
        assert self.axis
        low, high = sorted(self.axis.get_view_interval())
        slack = (high - low) * 1e-9
        return [value for value in self._locator() if low - slack <= value <= high + slack]

    def nonsingular(self, v0: float, v1: float) -> tuple[float, float]:
        return self._locator.nonsingular(v0, v1)

    def view_limits(self, vmin: float, vmax: float) -> tuple[float, float]:
        return self._locator.view_limits(vmin, vmax)


class _TickFormatter(Formatter):
    def __init__(self, ticks: Ticks, style: Style) -> None:
        self._ticks, self._style = ticks, style

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.format_ticks([x])[0]

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        return self._ticks.label(self._style, tuple(map(float, values)))


def _is_counted(axis: Any) -> bool:
    """Say whether the axis is of years or of an image's pixels, which have no halves."""
    ends = axis.get_data_interval()
    is_of_pixels = bool(axis.axes.images) and min(ends) == -0.5
    return is_of_pixels or all(end.is_integer() and int(end) in YEARS for end in ends)


def _few_dates(zone: tzinfo) -> AutoDateLocator:
    return AutoDateLocator(zone, minticks=2, maxticks=5)


def _can_be_drawn(labels: list[str]) -> bool:
    """A language's names for months and millions may be in a script that the font lacks."""
    font = get_font(findfont("DejaVu Sans"))
    return all(font.get_char_index(ord(letter)) for letter in "".join(labels))


def _dates(values: tuple[float, ...], symbols: Symbols, zone: tzinfo | None = UTC) -> list[str]:
    """Show no part of a date finer than the ticks are."""
    days = [num2date(value, zone).replace(tzinfo=None) for value in values]
    clock = "Hms" if any(day.second for day in days) else "Hm"
    coarse = "yM" if any(day.month > 1 for day in days) else "y"
    fields = "MMMd" if any(day.day > 1 or day.hour or day.minute or day.second for day in days) else coarse
    parts = [(day, clock if day.hour or day.minute or day.second else fields) for day in days]
    labels = [formatting.date(day, symbols, part) for day, part in parts]
    return labels if _can_be_drawn(labels) else [day.strftime(ISO_DATES[part]) for day, part in parts]


def _millions(ticks: list[Decimal], symbols: Symbols) -> list[str] | None:
    """Name large round numbers, as 1.5B or 1,5 tỷ."""
    for length in ("long", "short"):
        name = partial(format_compact_decimal, format_type=length, locale=symbols.locale, fraction_digits=3)
        labels = [name(tick or 0).replace("-", MINUS) for tick in ticks]
        if (length == "short" or max(map(len, labels)) <= LONGEST_NAMED) and _can_be_drawn(labels):
            return labels
    return None


def _numbers(values: tuple[float, ...], symbols: Symbols, whole: float = 0) -> list[str]:
    """Give all ticks the same number of places; as shares of `whole`, if that is not zero."""
    shares = [value / (whole or 1) for value in values]
    spread = (max(shares) - min(shares)) or abs(shares[0]) or 1
    # A ten-thousandth of the axis is finer than the eye, and coarser than a float's round-off.
    rounded = [Decimal(repr(round(share, 4 - Decimal(spread).adjusted()))).normalize() for share in shares]
    places = max(0, *(-int(tick.as_tuple().exponent) for tick in rounded))
    if whole:
        return [formatting.percent(tick, symbols, max(0, places - 2)) for tick in rounded]
    if max(map(abs, rounded)).adjusted() not in formatting.PLAIN_MAGNITUDES:
        return [formatting.exact(tick, symbols) for tick in rounded]
    is_round = all(len(tick.as_tuple().digits) <= 4 for tick in rounded)
    if is_round and max(map(abs, rounded)) >= MILLION and (named := _millions(rounded, symbols)):
        return named
    return [formatting.fixed(tick, symbols, places) for tick in rounded]
