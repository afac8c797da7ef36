"""Move a legend that hides or squeezes the plot to beneath the figure."""

import warnings
from itertools import permutations
from typing import Any

from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.offsetbox import HPacker, VPacker
from matplotlib.transforms import Bbox, IdentityTransform

from recounted.worker.figures.grids import shape

MOST_COVER, MOST_BESIDE = 0.3, 0.25  # of its panel's area; of the figure's width
MOST_HIDDEN = 5  # points of a scatter
BEST = 0  # matplotlib's code for a place of its own choosing
GAP, PADDING = 12, 4  # points


def _legends_of(figure: Figure) -> list[Any]:
    owned = [child for panel in figure.axes for child in (*panel.artists, panel.get_legend()) if panel.get_visible()]
    found = dict.fromkeys([*figure.legends, *owned])
    return [legend for legend in found if isinstance(legend, Legend) and legend.get_visible() and legend.texts]


def _is_anchored(legend: Legend) -> bool:
    return legend.get_bbox_to_anchor() is not legend.parent.bbox


def too_large(figure: Figure) -> list[Legend]:
    """Return the legends for which no layout would have room, and leave them out of it."""
    found = []
    for legend in _legends_of(figure):
        (width, height), page = _size(legend), figure.bbox
        sticks_out = _is_anchored(legend) and legend.get_window_extent().x1 > legend.parent.bbox.x1 + GAP
        is_beside = sticks_out or legend._outside_loc in ("left", "right")
        if width > page.width or (is_beside and (width > MOST_BESIDE * page.width or height > page.height)):
            found.append(legend)
        if legend in found or (legend.isaxes and not _is_anchored(legend)):
            legend.set_in_layout(False)
    return found


def settle(figure: Figure, large: list[Legend]) -> None:
    """Once the panels are in place, move the large legends and those that are in the way."""
    warnings.filterwarnings("ignore", "Creating legend with loc")  # that the search took over a second
    legends = _legends_of(figure)
    boxes = {legend: legend.get_window_extent().padded(-PADDING) for legend in legends if legend not in large}
    clashing = [one for one, other in permutations(boxes, 2) if boxes[one].overlaps(boxes[other])]
    # Away from its panel, a legend could be taken for another's.
    can_move = shape(figure) == (1, 1) or sum(legend.isaxes for legend in legends) == 1
    moving = list(large)
    for legend, box in boxes.items():
        if not legend.isaxes:
            if any(box.overlaps(panel.bbox) for panel in figure.axes if panel.axison and panel.get_visible()):
                moving.append(legend)
        elif legend not in clashing and not _is_in_the_way(legend, box):
            if legend._loc == BEST and not _is_anchored(legend):  # or each pass searches again
                room = legend.get_bbox_to_anchor()
                legend.set_loc(tuple((box.p0 - PADDING - room.p0) / room.size))
        elif can_move:
            moving.append(legend)
        else:
            legend.set_frame_on(True)
    cleared = [legend.parent for legend in moving if legend.isaxes]  # a panel's legends stay together
    moving = [legend for legend in legends if legend in moving or legend.parent in cleared]
    if moving:
        _put_below(figure, moving)


def _size(legend: Any) -> Any:
    return legend.get_children()[0].get_bbox(legend.figure.canvas.get_renderer()).size


def _is_in_the_way(legend: Any, box: Bbox) -> bool:
    """A legend that the script placed may lie over a little of the data."""
    panel = legend.parent
    covered = Bbox.intersection(box, panel.bbox)
    if panel.has_data() and covered and covered.width * covered.height > MOST_COVER * panel.bbox.size.prod():
        return True
    bars, lines, points = legend._auto_legend_data(legend.figure.canvas.get_renderer())
    if legend._loc != BEST:
        return box.count_contains(points) > MOST_HIDDEN
    crossed = any(line.intersects_bbox(box, filled=False) for line in lines)
    return bool(crossed or box.count_contains(points) or box.count_overlaps([bar for bar in bars if bar.size.all()]))


def _put_below(figure: Figure, legends: list[Any]) -> None:
    for legend in legends:
        legend.set_in_layout(False)
    bottom = figure.get_tightbbox().y0 * figure.dpi
    for legend in legends:
        _fill_rows(legend, figure.bbox.width - 2 * GAP)
        legend.set(loc="upper center", frame_on=False, clip_on=False)
        legend.set_bbox_to_anchor((figure.bbox.width / 2, bottom), IdentityTransform())
        bottom -= _size(legend)[1]


def _fill_rows(legend: Any, width: float) -> None:
    """Set the title and entries like words in lines. They are moved, since a copy would lose compound keys."""
    renderer, frame = legend.figure.canvas.get_renderer(), legend.get_children()[0]
    title, columns = frame.get_children()
    rows: list[list[Any]] = [[title] if legend.get_title().get_text() else []]
    for entry in (entry for column in columns.get_children() for entry in column.get_children()):
        is_heading = any(map(_is_blank, entry.findobj()))
        if rows[-1] and (is_heading or sum(box.get_bbox(renderer).width + GAP for box in (*rows[-1], entry)) > width):
            rows.append([])
        rows[-1].append(entry.get_children()[-1] if is_heading else entry)
    lines = [HPacker(pad=0, sep=GAP, align="center", children=row) for row in rows]
    frame.get_children()[:] = [VPacker(pad=0, sep=PADDING, align="left", children=lines)]  # type: ignore[arg-type]
    frame.set_figure(legend.figure)


def _is_blank(key: Any) -> bool:
    """seaborn heads each part of a legend with an entry whose key shows nothing."""
    is_blank_line = isinstance(key, Line2D) and key.get_marker() == "" and key.get_linestyle() == "None"
    return is_blank_line or not key.get_visible()
