"""Keep a live figure's axes and colour scales still, at limits that hold every setting."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.axis import Axis
from matplotlib.colors import LogNorm, Normalize
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure

from recounted.worker.figures import state
from recounted.worker.figures.marks import panels_of
from recounted.worker.watch.hooks import callers

Limits = dict[str, list[float]]  # the least and the greatest, by a name that holds from one setting to another


@contextmanager
def noting_typed_limits() -> Iterator[None]:
    """matplotlib knows that limits were set, but not whether by the script or by a library, nor which end."""
    set_limits = Axis._set_lim  # type: ignore[attr-defined]

    def note(axis: Any, first: Any, last: Any, *, emit: bool = True, auto: bool | None) -> Any:
        if emit and auto is False and _is_the_scripts_call():
            for shared in axis._get_shared_axis():
                was_first, was_last = getattr(shared, "typed_ends", (False, False))
                shared.typed_ends = (was_first or first is not None, was_last or last is not None)
        return set_limits(axis, first, last, emit=emit, auto=auto)

    with state.replaced(Axis, "_set_lim", note):
        yield


def _is_the_scripts_call() -> bool:
    outer = (whose for whose, frame in callers() if not frame.f_globals.get("__name__", "").startswith("matplotlib"))
    return next((whose for whose in outer if whose != "python"), "") == "author"


def limits_of(figure: Figure) -> Limits:
    axes = {name: sorted(map(float, axis.get_view_interval())) for name, axis in _axes(figure)}
    return axes | {name: [float(mark.norm.vmin), float(mark.norm.vmax)] for name, mark in _coloured(figure)}


def hold(limits: Limits, figure: Figure) -> None:
    """Limits only ever widen, so nothing that was drawn is cut off."""
    for name, axis in _axes(figure):
        own = [float(end) for end in axis.get_view_interval()]
        ends = [*own, *limits.get(name, ())]
        widest = sorted([min(ends), max(ends)], reverse=own[0] > own[1])
        typed = getattr(axis, "typed_ends", (False, False))
        if (held := [own[side] if typed[side] else widest[side] for side in (0, 1)]) != own:
            is_fitted = axis.axes.get_adjustable() == "datalim" and axis.axes.get_aspect() != "auto"
            axis._set_lim(*held, auto=None if is_fitted else False)
    for name, mark in _coloured(figure):
        ends = [mark.norm.vmin, mark.norm.vmax, *limits.get(name, ())]
        mark.set_clim(min(ends), max(ends))


def _axes(figure: Figure) -> Iterator[tuple[str, Any]]:
    for place, panel in _panels(figure):
        yield from ((f"{place} {name} {axis.get_scale()}", axis) for name, axis in panel._axis_map.items())


def _coloured(figure: Figure) -> Iterator[tuple[str, Any]]:
    """A contour plot's levels are chosen as it is drawn, so they cannot be held afterwards."""
    for place, panel in _panels(figure):
        marks = [mark for mark in (*panel.images, *panel.collections) if not isinstance(mark, ContourSet)]
        for number, mark in enumerate(mark for mark in marks if mark.get_array() is not None):
            mark.autoscale_None()
            if type(mark.norm) in (Normalize, LogNorm) and mark.norm.scaled():
                yield f"{place} colours {number} {type(mark.norm).__name__}", mark


def _panels(figure: Figure) -> Iterator[tuple[str, Any]]:
    """A colour bar follows its scale."""
    panels = [panel for panel in panels_of(figure) if not hasattr(panel, "_colorbar")]
    return ((f"{place} of {len(panels)}", panel) for place, panel in enumerate(panels))
