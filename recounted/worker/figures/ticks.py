"""Axis ticks, written by the one formatter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from matplotlib.dates import AutoDateFormatter, AutoDateLocator, num2date
from matplotlib.figure import Figure
from matplotlib.ticker import AutoLocator, Formatter, Locator, PercentFormatter, ScalarFormatter

from recounted.values import formatting
from recounted.values.symbols import Symbols

Style = Callable[[tuple[float, ...], Symbols], list[str]]


class Ticks:
    """Labels the ticks of a language's figures, and remembers them."""

    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._labelled: dict[tuple[Style, tuple[float, ...]], list[str]] = {}

    def take_over(self, figure: Figure) -> None:
        """Replace matplotlib's formats of numbers and dates. Categories, logarithms and the author's own stay."""
        for axis in _axes_of(figure.axes):
            locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
            if type(locator) is AutoLocator:
                axis.set_major_locator(_InView(locator))
            elif type(locator) is AutoDateLocator:
                axis.set_major_locator(AutoDateLocator(minticks=2, maxticks=5))
            if type(formatter) is ScalarFormatter:
                axis.set_major_formatter(_TickFormatter(self, _numbers))
            elif type(formatter) is PercentFormatter:
                axis.set_major_formatter(_TickFormatter(self, partial(_numbers, whole=formatter.xmax)))
            elif type(formatter) is AutoDateFormatter:
                axis.set_major_formatter(_TickFormatter(self, _dates))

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


def _axes_of(panels: Iterable[Any]) -> Iterator[Any]:
    for panel in panels:
        yield from (getattr(panel, name) for name in ("xaxis", "yaxis", "zaxis") if hasattr(panel, name))
        yield from _axes_of(panel.child_axes)


def _dates(values: tuple[float, ...], symbols: Symbols) -> list[str]:
    """Show no part of a date finer than the ticks are."""
    days = [num2date(value) for value in values]
    if any(day.hour or day.minute for day in days):
        return [formatting.date(day, symbols, "Hm" if day.hour or day.minute else "MMMd") for day in days]
    fields = "MMMd" if any(day.day > 1 for day in days) else "yM" if any(day.month > 1 for day in days) else "y"
    return [formatting.date(day, symbols, fields) for day in days]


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
    return [formatting.fixed(tick, symbols, places) for tick in rounded]
