"""One look for each kind of thing: a class, a model, a boundary, a mistake."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from linear.arrays import Floats, Labels

COLOURS = ("C0", "C1", "C2")
MARKERS = ("o", "^", "s")
TINT = 0.12

MODEL: dict[str, Any] = {"color": "C3", "linewidth": 2.2}
RIVAL: dict[str, Any] = {"color": "C2", "linewidth": 2, "linestyle": "-."}
BEFORE: dict[str, Any] = {"color": "muted", "linewidth": 1.4, "linestyle": ":"}
BOUNDARY: dict[str, Any] = {"color": "ink", "linewidth": 1.3, "linestyle": "--"}
GUIDE: dict[str, Any] = {"color": "faint", "linewidth": 1, "zorder": 0}
CROWD: dict[str, Any] = {"markersize": 4.5, "alpha": 0.55}


def class_points(ax: Axes, x: Floats, y: ArrayLike, classes: Labels, names: ArrayLike = (), **style: Any) -> None:
    """Draw each point in its class's colour and marker. `names` go to the legend."""
    style = {"markersize": 8, "markeredgewidth": 0, "zorder": 3} | style
    labels = dict(enumerate(np.asarray(names)))
    for k in np.unique(classes):
        members = classes == k
        ax.plot(x[members], np.asarray(y)[members], MARKERS[k], color=COLOURS[k], label=labels.get(int(k)), **style)


def ring(ax: Axes, x: ArrayLike, y: ArrayLike, size: float = 15, label: str | None = None) -> None:
    """Mark mistakes."""
    ax.plot(x, y, "o", color="C4", fillstyle="none", markersize=size, markeredgewidth=1.3, zorder=4, label=label)


def note(ax: Axes, text: str, x: float, y: float, dx: float = 0, dy: float = 0, **style: Any) -> None:
    """Write beside (x, y), offset in points, and aligned so that the text grows away from it."""
    across = "left" if dx > 0 else "right" if dx < 0 else "center"
    up = "bottom" if dy > 0 else "top" if dy < 0 else "center"
    ax.annotate(text, (x, y), (dx, dy), textcoords="offset points", ha=across, va=up, **style)


def arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float], style: str = "-|>") -> None:
    ax.annotate("", end, start, arrowprops={"arrowstyle": style, "color": "ink", "shrinkA": 0, "shrinkB": 0})


def legend_above(ax: Axes, columns: int, markerscale: float = 1) -> None:
    """Put the panel's legend over the whole figure."""
    handles, labels = ax.get_legend_handles_labels()
    ax.figure.legend(handles, labels, loc="outside upper center", ncols=columns, markerscale=markerscale)


def probability_axis(ax: Axes, label: str = "p") -> None:
    ax.set(ylim=(-0.08, 1.08), yticks=[0, 0.5, 1], ylabel=label)
    ax.axhline(0.5, **GUIDE)
