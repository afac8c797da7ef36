"""Place a figure's panels, and make room until nothing is crowded."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine, LayoutEngine

from recounted.worker.figures import crowding, legends
from recounted.worker.figures.marks import panels_of

MOST_ROUNDS = 4
EDGE = 2  # points


def fit(figure: Figure) -> None:
    """Leave the figure laid out, so that drawing it moves nothing."""
    engine = _engine(figure)
    figure.set_layout_engine("none")
    for panel in panels_of(figure):
        if panel.name == "3d":
            _make_room_in_3d(panel)
        elif panel.name == "rectilinear" and len(figure.axes) == 1 and not _has_labels_on_top(panel):
            panel._autotitlepos = False  # type: ignore[attr-defined]  # or each pass measures the axes to dodge them
    large = legends.too_large(figure)
    is_plain = bool(engine) and _fits_usual_margins(figure)
    for round_ in range(MOST_ROUNDS):
        if engine and not is_plain:
            engine.execute(figure)
        if round_ == MOST_ROUNDS - 1 or not crowding.relieve(figure):
            break
        is_plain = False
    legends.settle(figure, large)


def _engine(figure: Figure) -> LayoutEngine | None:
    """Return the layout engine, or nothing where the script placed the panels itself."""
    engine = figure.get_layout_engine()
    gridded: list[Any] = [panel for panel in figure.axes if panel.get_subplotspec()]
    has_free_panel = any(not (panel in gridded or hasattr(panel, "_colorbar_info")) for panel in figure.axes)
    if getattr(figure, "is_adjusted", False) and (has_free_panel or figure.subplotpars.hspace < 0 or not engine):
        for panel in filter(Axes.get_in_layout, gridded):
            panel.set_subplotspec(panel.get_subplotspec())  # takes up the margins
        return None
    for panel in gridded:
        grid = panel.get_subplotspec().get_topmost_subplotspec().get_gridspec()
        grid.figure = grid.figure or figure  # seaborn leaves it out
    if isinstance(engine, ConstrainedLayoutEngine) and any(p._colorbars and p.get_aspect() != "auto" for p in gridded):
        return ConstrainedLayoutEngine(compress=True, **engine.get())  # keeps a colour bar beside its picture
    return (engine or ConstrainedLayoutEngine()) if gridded else None


def _fits_usual_margins(figure: Figure) -> bool:
    """Constrained layout costs as much as drawing, so a lone plot with only its labels around it goes without."""
    if len(figure.axes) != 1 or figure.legends or figure.texts:
        return False
    panel: Any = figure.axes[0]
    is_labelled_on_right = (
        panel.yaxis.get_tick_params().get("labelright") or panel.yaxis.get_label_position() == "right"
    )
    if panel.name != "rectilinear" or panel.child_axes or panel.tables or is_labelled_on_right:
        return False
    _fit_margins(figure, panel)
    legend = panel.get_legend()
    around = [*panel.texts, *([legend] if legend and legend.get_in_layout() and legend.get_visible() else [])]
    boxes = [artist.get_window_extent() for artist in around if artist.get_visible()]
    is_legend_above = legend in around and boxes[-1].y1 > figure.bbox.y1  # where its markers would not be drawn
    return not is_legend_above and all(box.x0 >= 0 and box.x1 <= figure.bbox.x1 for box in boxes)


def _fit_margins(figure: Figure, panel: Any) -> None:
    """Widen the usual margins for labels that would pass the figure's sides."""
    if not panel.axison:
        return
    across, up = (
        [label.get_window_extent() for label in crowding.shown_labels(axis)] for axis in (panel.xaxis, panel.yaxis)
    )
    left = min([panel.bbox.x0, *(box.x0 for box in up)])
    if panel.get_ylabel():
        left -= panel.yaxis.labelpad + panel.yaxis.label.get_window_extent().width
    page, place = figure.bbox, panel.get_position(original=True).frozen()
    if (left := min([left, *(box.x0 for box in across)])) < 0:
        place.x0 += (EDGE - left) / page.width
    if (right := max((box.x1 for box in across), default=0)) > page.x1:
        place.x1 -= (EDGE + right - page.x1) / page.width
    panel._set_position(place)  # the public method would take it out of any later layout


def _has_labels_on_top(panel: Axes) -> bool:
    return (
        bool(panel.child_axes)
        or panel.xaxis.get_ticks_position() != "bottom"
        or panel.xaxis.get_label_position() == "top"
    )


def _make_room_in_3d(panel: Any) -> None:
    """Its labels stand beside slanting edges, where constrained layout does not see them."""
    panel.set_box_aspect(panel.get_box_aspect(), zoom=0.72 if panel._colorbars else 0.85)
    panel.zaxis.set_rotate_label(True)
    for axis in (panel.xaxis, panel.yaxis, panel.zaxis):
        width = max((label.get_window_extent().width for label in axis.get_ticklabels()), default=0)
        axis.set_tick_params(pad=width / 8)
        axis.labelpad = max(axis.labelpad, width / 2)
