"""Find text that runs into other text, and give it room: by thinning, wrapping or turning it, or by a larger figure."""

import math
import textwrap
from typing import Any

import numpy as np
from matplotlib import cbook
from matplotlib.axes import Axes
from matplotlib.category import StrCategoryFormatter, StrCategoryLocator
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FixedFormatter, FixedLocator, FuncFormatter

from recounted.base.faults import Mistake
from recounted.worker.figures.grids import shape
from recounted.worker.figures.style import POINTS_PER_INCH

GAP, OVERHANG, SMALLEST_FONT = 5, 24, 9  # points
LONGEST_SIDE = 60  # inches
MOST_TURNED = 12  # of years or other numbered categories; more are thinned
NAME_SHARE = 0.42  # of the figure's width, for the names along a vertical axis

Growth = tuple[float, float]  # how many times wider and taller a panel must be
SAME_SIZE = (1, 1)


def relieve(figure: Figure) -> bool:
    """Mend what is crowded in the present layout, and say whether anything was."""
    panels = [panel for panel in figure.axes if panel.get_visible() and panel.name == "rectilinear"]
    rows, columns = shape(figure)
    changed = [_wrap(text, _room(text, figure)) for text in figure.texts if not text.get_rotation()]
    extra = np.zeros(2)
    for panel in panels:
        panel.apply_aspect()
        changed += _wrap_headings(panel, figure, columns)
        needs = [_fit_cells(panel), *((_fit_ticks(panel.xaxis), _fit_ticks(panel.yaxis)) if panel.axison else ())]
        for need in filter(None, needs):
            growth = np.array(need if panel.get_aspect() == "auto" else [max(need)] * 2)
            extra = np.maximum(extra, (growth - 1) * panel.bbox.size * (columns, rows))
            changed.append(True)
    size = (figure.bbox.size + np.ceil(extra)) / POINTS_PER_INCH
    if extra.any() and max(size) > LONGEST_SIDE:
        advice = "show fewer, or, if they are numbers or dates held as text, convert them"
        raise Mistake(f"this figure would need to be {max(size):.0f} inches long to show all its labels; {advice}")
    figure.set_size_inches(*size)
    return any(changed)


def _wrap_headings(panel: Axes, figure: Figure, columns: int) -> list[bool]:
    most = panel.bbox.width + OVERHANG if columns > 1 else math.inf
    across = [panel.title, panel._left_title, panel._right_title, panel.xaxis.label]  # type: ignore[attr-defined]
    changed = [_wrap(text, min(most, _room(text, figure))) for text in across if text.get_text()]
    return [*changed, _wrap(panel.yaxis.label, panel.bbox.height + 2 * OVERHANG)]


def _room(text: Text, figure: Figure) -> float:
    """Return how wide the text can be within the figure."""
    left = _place(text)[0]
    right = figure.bbox.width - left
    return float({"left": right, "right": left}.get(text.get_horizontalalignment(), 2 * min(left, right)))


def _wrap(text: Text, room: float) -> bool:
    if " " not in text.get_text() or not text.get_visible():
        return False
    box, before = text.get_window_extent(), text.get_text()
    text.set_text(_wrapped(before, room / (box.height if text.get_rotation() == 90 else box.width)))
    return text.get_text() != before


def _wrapped(text: str, share: float) -> str:
    """Break the text's lines at spaces, so that it takes this share of its width."""
    if share >= 1 or cbook.is_math_text(text):
        return text
    lines = text.split("\n")
    letters = max(1, int(max(map(len, lines)) * share * 0.95))
    return "\n".join(textwrap.fill(line, letters, break_long_words=False, break_on_hyphens=False) for line in lines)


def shown_labels(axis: Any) -> list[Any]:
    """Return the major ticks' labels, in order; of one side, if both have them."""
    way, (low, high) = "xy".index(axis.axis_name), sorted(axis.get_view_interval())
    labels = {label.get_position()[way]: label for label in axis.get_ticklabels() if label.get_text()}
    return [labels[place] for place in sorted(labels) if low <= place <= high and axis.get_visible()]


def _fit_ticks(axis: Any) -> Growth | None:
    """Return nothing if the labels have room as they are."""
    if not (labels := shown_labels(axis)):
        return None
    is_vertical = axis.axis_name == "y"
    places, texts = [label.get_position()[is_vertical] for label in labels], [label.get_text() for label in labels]
    widths, heights = np.transpose([label.get_window_extent().size for label in labels])
    if is_vertical:
        shares = NAME_SHARE * axis.figure.bbox.width / widths
        if (names := list(map(_wrapped, texts, shares, strict=True))) != texts:
            return _relabel(axis, places, names)
    steps = np.abs(np.diff([_place(label)[int(is_vertical)] for label in labels])).clip(0.01)
    angle, line = labels[0].get_rotation() % 180, labels[0].get_size()
    if angle:
        needs = max(heights) + GAP if is_vertical else line / math.sin(math.radians(angle))
    else:
        needs = (heights[1:] + heights[:-1]) / 2 if is_vertical else (widths[1:] + widths[:-1]) / 2 + GAP
    if (excess := max(needs / steps, default=0)) <= 1.01:
        return None
    if is_vertical and angle:
        axis.set_tick_params(labelrotation=0)
        return SAME_SIZE
    if (step := math.ceil(excess)) < len(texts) and _can_be_thinned(axis, texts):
        kept = max(
            (slice(start, None, step) for start in range(step)),
            key=lambda part: (len(places[part]) > 1, 0 in places[part]),
        )
        is_by_position = isinstance(axis.get_major_formatter(), FixedFormatter | FuncFormatter)
        return _relabel(axis, places[kept], texts[kept] if is_by_position else None)
    if is_vertical or angle == 90:
        return (1, excess) if is_vertical else (excess, 1)
    shares = (min(steps) - GAP) / widths
    words_fit = all(
        len(word) <= len(text) * share for text, share in zip(texts, shares, strict=True) for word in text.split()
    )
    if not angle and words_fit and (names := list(map(_wrapped, texts, shares, strict=True))) != texts:
        return _relabel(axis, places, names)
    is_slanted = angle < 45 and min(steps) >= line * 1.6
    axis.set_tick_params(labelrotation=45 if is_slanted else 90, labelrotation_mode="xtick")
    return SAME_SIZE


def _can_be_thinned(axis: Any, texts: list[str]) -> bool:
    """A reader can fill in numbers and dates, but not names."""
    if isinstance(axis.get_major_locator(), FixedLocator | StrCategoryLocator):
        is_named = isinstance(axis.get_major_formatter(), FixedFormatter | FuncFormatter | StrCategoryFormatter)
        return not is_named or (len(texts) > MOST_TURNED and all(text[0].isdigit() for text in texts))
    return True


def _relabel(axis: Any, places: list[float], texts: list[str] | None) -> Growth:
    axis.set_ticks(places, texts)
    return SAME_SIZE


def _fit_cells(panel: Axes) -> Growth | None:
    """Keep the numbers of an annotated heat map within their cells, in smaller type if that is enough."""
    texts = [text for text in panel.texts if text.get_text()]
    if len(texts) < 4 or not (panel.images or any(isinstance(mark, QuadMesh) for mark in panel.collections)):
        return None
    places = np.array([_place(text) for text in texts]).round(3)
    stops = [np.unique(places[:, way]) for way in (0, 1)]
    if len(stops[0]) * len(stops[1]) > 2.5 * len(texts):
        return None  # notes on a picture, and not a grid or half of one
    cell = np.array([min(np.diff(stop), default=math.inf) for stop in stops])
    excess = np.max([text.get_window_extent().size for text in texts], axis=0) * (1.15, 1.05) / cell
    if max(excess) <= 1.01:
        return None
    size = float(texts[0].get_fontsize())
    smaller = min(size, max(SMALLEST_FONT, size / max(excess)))
    for text in texts:
        text.set_fontsize(float(text.get_fontsize()) * smaller / size)
    across, up = np.maximum(1, excess * smaller / size)
    return across, up


def _place(text: Text) -> Any:
    return text.get_transform().transform(text.get_unitless_position())
