"""How a figure looks unless its script says otherwise."""

from typing import Any

import matplotlib as mpl
from matplotlib.colors import BASE_COLORS, get_named_colors_mapping

Colours = dict[str, str]
Palette = dict[str, Colours]  # "light" and "dark"

# Inches. At 328 px, the width that a 360 px phone leaves, 11.5 pt text in a 4.6 in figure is 11.4 px.
WIDTH, WIDE_WIDTH, HEIGHT = 4.6, 7.6, 3.2
FONT_SIZE = 11.5
POINTS_PER_INCH = 72  # also the dots: a figure's display coordinates are points

STYLE: dict[Any, Any] = {
    "figure.figsize": (WIDTH, HEIGHT),
    "figure.dpi": POINTS_PER_INCH,
    "figure.facecolor": "none",
    "figure.titlesize": FONT_SIZE,
    "figure.labelsize": FONT_SIZE,
    "figure.subplot.left": 0.165,
    "figure.subplot.right": 0.96,
    "figure.subplot.bottom": 0.16,
    "figure.subplot.top": 0.96,
    "font.family": "DejaVu Sans",
    "font.size": FONT_SIZE,
    "axes.titlesize": FONT_SIZE,
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.handlelength": 1.4,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.2,
    **{f"axes3d.{axis}axis.panecolor": "none" for axis in "xyz"},
}
# Whatever any matplotlibrc said. rcdefaults would check each of them again.
DEFAULTS: dict[Any, Any] = {key: value for key, value in dict.items(mpl.rcParamsDefault) if key != "backend"}
# After the palette's, so that a seventh series is not taken for the first.
MORE_SERIES = ["#17becf", "#e377c2", "#8cb82b", "#e0a800"]
COLOURED = {
    "ink": ("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor", "patch.edgecolor"),
    "muted": ("axes.edgecolor", "xtick.color", "ytick.color"),
    "faint": ("grid.color", "legend.edgecolor"),
    "paper": ("legend.facecolor",),
}


def use_style(colours: Colours) -> None:
    dict.update(mpl.rcParams, DEFAULTS)
    cycle = mpl.cycler(color=[colours[name] for name in series(colours)] + MORE_SERIES)  # type: ignore[attr-defined]
    coloured: dict[Any, Any] = {key: colours[name] for name, keys in COLOURED.items() for key in keys}
    mpl.rcParams.update(STYLE | coloured)
    mpl.rcParams["axes.prop_cycle"] = cycle
    get_named_colors_mapping().update(BASE_COLORS | {name: colours[name] for name in COLOURED})


def series(colours: Colours) -> list[str]:
    """Return the names "C0", "C1" and so on."""
    return [name for name in colours if name[0] == "C" and name[1:].isdigit()]
