"""The figure that a script draws on. This module is also pyplot's backend, so that pyplot makes the same kind."""

from functools import cached_property
from typing import Any

from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureCanvasBase, FigureManagerBase
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.ticker import AutoLocator

from recounted.worker.figures.renderer import Renderer

BACKEND = f"module://{__name__}"


class FigureCanvas(FigureCanvasBase):
    """Measures, and never draws: libraries ask for whole drawings that nobody sees."""

    def draw(self, *_: Any, **__: Any) -> None:
        self.figure.stale = False

    def get_renderer(self) -> Renderer:
        return self._ruler

    @cached_property
    def _ruler(self) -> Renderer:
        return Renderer(self.figure)


class Sheet(Figure):
    """A figure that is laid out once, when its script has ended."""

    stacked = False  # whether this is the phone's version
    has_columns = False
    is_adjusted = False

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        FigureCanvas(self)
        if not self.get_layout_engine():
            self.set_layout_engine("constrained")

    def add_subplot(self, *arguments: Any, **options: Any) -> Any:
        panel = super().add_subplot(*arguments, **options)
        # A few ticks read better on a phone, and ticks are the dearest part of a figure.
        for name, steps in (("xaxis", 5), ("yaxis", 4), ("zaxis", 4)):
            locator = getattr(panel, name).get_major_locator() if hasattr(panel, name) else None
            if type(locator := getattr(locator, "base", locator)) is AutoLocator:  # a polar plot wraps it
                locator.set_params(nbins=3 if panel.name == "3d" else steps, min_n_ticks=3)
        if self.stacked:
            panel.label_outer = lambda *_, **__: None  # the panels are about to move
        return panel

    def subplots(self, nrows: int = 1, ncols: int = 1, **options: Any) -> Any:
        self.has_columns |= ncols > 1
        return super().subplots(nrows, ncols, **options)

    def tight_layout(self, **_: Any) -> None:
        """Constrained layout does this later."""

    def set_layout_engine(self, layout: Any = None, **options: Any) -> None:
        if layout == "tight" or isinstance(layout, TightLayoutEngine):
            layout, options = "constrained", {}
        super().set_layout_engine(layout, **options)

    def subplots_adjust(self, *arguments: Any, **options: Any) -> None:
        """Note the margins, which hold only if the script places other things by hand too."""
        self.subplotpars.update(*arguments, **options)
        self.is_adjusted = True

    def make_current(self) -> None:
        """Have pyplot draw here, whether or not it has been imported yet."""
        Gcf._set_new_active_manager(FigureManagerBase(self.canvas, max(Gcf.figs, default=0) + 1))


def new_figure_manager(number: int, FigureClass: type[Figure] = Figure, **options: Any) -> FigureManagerBase:
    options.pop("dpi", None)
    figure = (Sheet if FigureClass is Figure else FigureClass)(**options)
    return FigureManagerBase(figure.canvas, number)


def show(*_: Any, **__: Any) -> None:
    """`plt.show()` is harmless."""
