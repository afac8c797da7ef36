"""A figure's size on a desk and on a phone, where panels that stood side by side go one under another."""

import math
from collections.abc import Callable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from recounted.worker.figures.style import HEIGHT, WIDE_WIDTH, WIDTH

MOST_STACKED = 4  # more panels than this are small multiples
STACKED_HEIGHT, SMALL_HEIGHT, SMALLEST_WIDTH, LABELS = 2.9, 1.9, 1.0, 0.5  # inches
NARROW_ENOUGH = 6.4  # a library's figure up to this wide is simply drawn at the phone's width


def arrange(figure: Figure, *, is_given: bool, for_phone: bool) -> bool:
    """Size the figure for one screen, and say whether a phone needs a version of its own.

    A size that the script gave to `fig` holds on a desk. That of a library's figure gives only its shape.
    """
    panels = [panel for panel in figure.axes if panel.get_subplotspec() and not hasattr(panel, "_colorbar")]
    rows, columns = shape(figure)
    has_columns = getattr(figure, "has_columns", False) if is_given else columns > 1
    flows = has_columns and _can_flow(panels, rows, columns)
    if flows and for_phone:
        _flow(figure, panels)
        return True
    width, height = figure.get_size_inches()
    is_resizable = not is_given or width == WIDTH
    if width == WIDTH and has_columns and _is_even(panels):
        width = WIDE_WIDTH
    if height == HEIGHT:
        height = _usual_height(panels, rows, columns, width)
    if is_resizable:
        narrow = max(WIDTH, columns * SMALLEST_WIDTH + LABELS) if _is_matrix(panels, rows, columns) else WIDTH
        widest = narrow if for_phone or (width <= NARROW_ENOUGH and not flows) else max(narrow, WIDE_WIDTH)
        if width > widest:
            least = (
                min(height, max(HEIGHT, rows * SMALLEST_WIDTH + LABELS, SMALL_HEIGHT * min(rows, 2)))
                if any(map(_has_ticks, panels))
                else 0
            )
            width, height = widest, max(height * widest / width, least)
        width = max(width, narrow)
    figure.set_size_inches(width, height)
    return flows or (is_resizable and width > narrow)


def shape(figure: Figure) -> tuple[int, int]:
    """Return how many rows and columns of panels there are, as opposed to cells of their grid."""
    cells = [cell.get_topmost_subplotspec() for panel in figure.axes if (cell := panel.get_subplotspec())]
    return len({cell.rowspan.start for cell in cells}) or 1, len({cell.colspan.start for cell in cells}) or 1


def _usual_height(panels: list[Any], rows: int, columns: int, width: float) -> float:
    if any(panel.name in ("3d", "polar") for panel in panels) and rows == columns == 1:
        return WIDTH - LABELS
    if rows * columns > MOST_STACKED and not any(map(_has_ticks, panels)):
        return rows * min(SMALL_HEIGHT, width / columns * 1.15)  # pictures, with room for their titles
    if rows == 1:
        return HEIGHT
    if not _is_even(panels):
        return max(WIDTH, rows * SMALLEST_WIDTH)
    if rows * columns > MOST_STACKED:
        return rows * SMALL_HEIGHT + LABELS
    return rows * (HEIGHT if width > WIDTH else STACKED_HEIGHT if columns == 1 else SMALL_HEIGHT + LABELS)


def _can_flow(panels: list[Any], rows: int, columns: int) -> bool:
    """Say whether the panels mean the same wherever they stand."""
    if not _is_even(panels) or _is_matrix(panels, rows, columns):
        return False
    return rows * columns <= MOST_STACKED or any(map(_has_ticks, panels))


def _is_even(panels: list[Any]) -> bool:
    """Say whether each panel has one cell of one grid, and none is a mere strip, such as a marginal histogram."""
    cells = [panel.get_subplotspec() for panel in panels]
    grids = {(cell.get_gridspec().get_geometry(), id(panel.figure)) for panel, cell in zip(panels, cells, strict=True)}
    if len(grids) != 1 or any(cell.num1 != cell.num2 or cell.get_topmost_subplotspec() is not cell for cell in cells):
        return False
    grid = cells[0].get_gridspec()
    return all(max(ratios) < 3 * min(ratios) for ratios in (grid.get_width_ratios(), grid.get_height_ratios()))


def _is_matrix(panels: list[Any], rows: int, columns: int) -> bool:
    """Say whether rows and columns have headings, which a panel needs in order to be read."""
    if rows == 1 or columns == 1 or not _is_even(panels):
        return False
    cells = {panel: panel.get_subplotspec() for panel in panels}
    across = {panel.get_xlabel() for panel, cell in cells.items() if cell.is_last_row()} - {""}
    down = {panel.get_ylabel() for panel, cell in cells.items() if cell.is_first_col()} - {""}
    titled_rows = {cell.rowspan.start for panel, cell in cells.items() if panel.get_title()}
    return (len(across) > 1 and across <= down) or (titled_rows == {0} and rows * columns > MOST_STACKED)


def _has_ticks(panel: Axes) -> bool:
    return panel.axison and bool(len(panel.get_xticks()) or len(panel.get_yticks()))


def _flow(figure: Figure, panels: list[Any]) -> None:
    """Put the panels in one column, or small multiples in two."""
    places = {}
    for panel in panels:
        cell, is_spare = panel.get_subplotspec(), not (panel.axison or panel.has_data() or panel.texts)
        if panel.get_visible() and (panel.get_legend() or not is_spare):
            places[panel] = cell.num1  # twins have the same
        else:
            panel.set_visible(False)
    order = sorted(set(places.values()))
    columns = 2 if len(order) > MOST_STACKED else 1
    rows = max(1, math.ceil(len(order) / columns))
    grid = figure.add_gridspec(rows, columns)
    for panel in panels:
        panel.set_subplotspec(grid[order.index(places[panel]) if panel in places else 0])
    steps = {panel: order.index(place) for panel, place in places.items()}
    _label_shared(steps, "x", "labelbottom", lambda step: step + columns >= len(order), everywhere=columns == 1)
    _label_shared(steps, "y", "labelleft", lambda step: step % columns == 0, everywhere=columns == 1)
    figure.set_size_inches(WIDTH, rows * STACKED_HEIGHT if columns == 1 else rows * SMALL_HEIGHT + LABELS)
    figure.set_layout_engine("constrained", hspace=0.08 if columns == 1 else 0.02)


def _label_shared(
    steps: dict[Any, int], name: str, side: str, is_outer: Callable[[int], bool], *, everywhere: bool
) -> None:
    """Shared axes were labelled along the edge of the old grid. Label them along the new one, or in each panel."""
    for panel, step in steps.items():
        shares_with = getattr(panel, f"get_shared_{name}_axes")().joined
        sharing = [other for other in steps if shares_with(panel, other)]
        axes = [getattr(other, f"{name}axis") for other in (panel, *sharing)]
        count = len({steps[other] for other in sharing})
        if count > 1 and any(axis.get_tick_params().get(side) for axis in axes):
            is_labelled = everywhere or is_outer(step) or count < len(set(steps.values()))
            axes[0].set_tick_params(which="both", **{side: is_labelled})
            axes[0].label.set(text=max((axis.get_label_text() for axis in axes), key=bool), visible=is_labelled)
