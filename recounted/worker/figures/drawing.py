"""Draw a figure's script in each language: once for a desk, and again for a phone if it has panels side by side."""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.colors import get_named_colors_mapping
from matplotlib.figure import Figure
from matplotlib.ticker import AutoLocator

from recounted.base.faults import Mistake
from recounted.translator import Translator
from recounted.values.symbols import ASCII, Symbols
from recounted.worker.figures import svg
from recounted.worker.figures.ticks import Ticks

# At 328 px, the width that a 360 px phone leaves, 11.5 pt text in a 4.6 in figure is 11.4 px.
WIDTH, WIDE_WIDTH, ROW_HEIGHT, STACKED_ROW_HEIGHT, FONT_SIZE = 4.6, 7.6, 3.2, 2.9, 11.5
STYLE = {
    "figure.figsize": (WIDTH, ROW_HEIGHT),
    "figure.dpi": 72,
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
    "svg.hashsalt": "recounted",
}
COLOURED = {
    "ink": ("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor", "patch.edgecolor"),
    "muted": ("axes.edgecolor", "xtick.color", "ytick.color"),
    "faint": ("grid.color", "legend.edgecolor"),
    "paper": ("legend.facecolor",),
}

Draw = Callable[[Figure, Translator], None]

mpl.rcdefaults()  # whatever any matplotlibrc said
mpl.rcParams.update(STYLE)  # type: ignore[arg-type]


class Sheet(Figure):
    """A figure whose `subplots` puts panels side by side on a desk, and one under another on a phone."""

    def __init__(self, t: Translator, *, stacked: bool) -> None:
        super().__init__(layout="constrained")
        self._number = lambda value: t.number(value) if np.isfinite(value) else ""
        self.stacked = stacked
        self.has_columns = False

    def add_subplot(self, *arguments: Any, **options: Any) -> Any:
        panel = super().add_subplot(*arguments, **options)
        # A few ticks read better on a phone, and ticks are the dearest part of a figure.
        for axis, steps in ((panel.xaxis, 5), (panel.yaxis, 4)):
            if type(locator := axis.get_major_locator()) is AutoLocator:
                locator.set_params(nbins=steps, min_n_ticks=3)
        panel.bar_label = partial(panel.bar_label, fmt=self._number)
        panel.clabel = partial(panel.clabel, fmt=self._number)
        if self.stacked:
            panel.label_outer = lambda *_, **__: None  # no panel has one beside it
        return panel

    def subplots(self, nrows: int = 1, ncols: int = 1, **options: Any) -> Any:
        self.has_columns |= ncols > 1
        if not (self.stacked and ncols > 1):
            if tuple(self.get_size_inches()) == (WIDTH, ROW_HEIGHT):
                row_height = ROW_HEIGHT if ncols > 1 or nrows == 1 else STACKED_ROW_HEIGHT
                self.set_size_inches(WIDE_WIDTH if ncols > 1 else WIDTH, row_height * nrows)
            return super().subplots(nrows, ncols, **options)
        panels = np.empty((nrows, ncols), object)
        cells = self.add_gridspec(nrows * ncols, 1)
        for row, column in np.ndindex(nrows, ncols):
            leaders = {True: panels[0, 0], "all": panels[0, 0], "row": panels[row, 0], "col": panels[0, column]}
            shared = {axis: leaders.get(options.get(axis)) for axis in ("sharex", "sharey")}
            panels[row, column] = self.add_subplot(
                cells[row * ncols + column], **shared, **options.get("subplot_kw", {})
            )
        self._panel_count = panels.size
        return panels.squeeze() if options.get("squeeze", True) else panels

    def fit_phone(self) -> None:
        """Undo whatever size the script chose for the desk."""
        self.set_size_inches(WIDTH, STACKED_ROW_HEIGHT * self._panel_count)
        self.set_layout_engine("constrained", hspace=0.08)


def draw_all(
    load: Callable[[], Draw], languages: dict[str, Symbols], palette: dict[str, dict[str, str]]
) -> dict[str, list[svg.Image]]:
    """Return each language's images: the desk's, then the phone's if it differs."""
    _use_colours(palette["light"])
    drawn: dict[str, list[svg.Image]] = {}
    reusable: tuple[Ticks, list[svg.Image]] | None = None
    for language, symbols in languages.items():
        if reusable and reusable[0].would_read_the_same(symbols):
            drawn[language] = reusable[1]
            continue
        t, ticks = Translator(language, symbols), Ticks(symbols)
        drawn[language] = []
        for stacked in (False, True):
            with mpl.rc_context(), warnings.catch_warnings():
                draw = load()
                sheet = Sheet(t, stacked=stacked)
                draw(sheet, t)
                _refuse_pyplot()
                if stacked:
                    sheet.fit_phone()
                ticks.take_over(sheet)
                drawn[language].append(svg.save(sheet, palette))
            if not sheet.has_columns:
                break
        reusable = None if t.was_used else (ticks, drawn[language])
    return drawn


def _refuse_pyplot() -> None:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot and any(pyplot.figure(number).axes for number in pyplot.get_fignums()):
        advice = "begin with ax = fig.subplots(), call its methods, and give pandas or seaborn ax=ax"
        raise Mistake(f"this draws on a figure of pyplot's, which is not published; {advice}")


def _use_colours(colours: dict[str, str]) -> None:
    cycle = [colour for name, colour in colours.items() if name[0] == "C" and name[1:].isdigit()]
    get_named_colors_mapping().update({name: colours[name] for name in COLOURED})
    mpl.rcParams.update({key: colours[name] for name, keys in COLOURED.items() for key in keys})  # type: ignore[misc]
    mpl.rcParams["axes.prop_cycle"] = mpl.cycler(color=cycle)  # type: ignore[attr-defined]


def warm_up() -> None:
    """Fill matplotlib's lazy imports and caches once, before the forks, rather than in each of them."""
    sheet = Sheet(Translator("", ASCII), stacked=False)
    axes = sheet.subplots()
    axes.plot([0, 1], label="a")
    axes.scatter([0], [0], label="b")
    axes.legend()
    Ticks(ASCII).take_over(sheet)
    svg.save(sheet, {"light": {"ink": "", "paper": ""}, "dark": {"ink": "", "paper": ""}})
