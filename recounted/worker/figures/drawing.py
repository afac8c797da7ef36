"""Draw a figure's script in each language: once for a desk, and again for a phone if the desk's would not fit."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib._pylab_helpers import Gcf
from matplotlib.figure import Figure, FigureBase

from recounted.base.faults import Mistake
from recounted.translator import Translator
from recounted.values.symbols import ASCII, Symbols
from recounted.worker.figures import grids, state, svg
from recounted.worker.figures.labels import sensible_labels
from recounted.worker.figures.sheet import BACKEND, FigureCanvas, Sheet
from recounted.worker.figures.style import COLOURED, POINTS_PER_INCH, Palette, use_style
from recounted.worker.figures.ticks import Ticks

Draw = Callable[[Figure, Translator], Any]

# Were pyplot left to choose, it would look for a screen.
mpl.use(BACKEND)


def draw_all(
    load: Callable[[], Draw],
    languages: dict[str, Symbols],
    palette: Palette,
    adjust: Callable[[Figure], None] = lambda _: None,
) -> dict[str, list[svg.Image]]:
    """Return each language's images: the desk's, then the phone's if it differs. matplotlib is left as it was."""
    drawn: dict[str, list[svg.Image]] = {}
    reusable: tuple[Ticks, list[svg.Image]] | None = None
    for language, symbols in languages.items():
        if reusable and reusable[0].would_read_the_same(symbols):
            drawn[language] = reusable[1]
            continue
        t, ticks = Translator(language, symbols), Ticks(symbols)
        drawn[language] = []
        for stacked in (False, True):
            with state.restored(), sensible_labels(t), warnings.catch_warnings():
                use_style(palette["light"])
                figure, is_given = _run(load, t, stacked)
                adjust(figure)
                differs_on_phone = grids.arrange(figure, is_given=is_given, for_phone=stacked)
                ticks.take_over(figure)
                drawn[language].append(svg.save(figure, palette))
            if not differs_on_phone:
                break
        reusable = None if t.was_used else (ticks, drawn[language])
    return drawn


def sketch(
    load: Callable[[], Draw], languages: dict[str, Symbols], palette: Palette, measure: Callable[[Figure], Any]
) -> Any:
    """Run the script in one language and `measure` its figure, which is neither laid out nor saved."""
    t = Translator(*next(iter(languages.items())))
    with state.restored(), sensible_labels(t), warnings.catch_warnings():
        use_style(palette["light"])
        return measure(_run(load, t, False)[0])


def _run(load: Callable[[], Draw], t: Translator, stacked: bool) -> tuple[Figure, bool]:
    """Return the figure that the script drew, and whether it is the one that it was given."""
    with _noting_figures() as made:
        draw = load()
        mpl.use(BACKEND)  # many scripts begin by choosing another
        sheet = Sheet()
        sheet.stacked = stacked
        sheet.make_current()
        result = draw(sheet, t)
    figure = _chosen(sheet, result, [other for other in made if other is not sheet and other.axes])
    FigureCanvas(figure)
    figure.set_dpi(POINTS_PER_INCH)
    return figure, figure is sheet


def _chosen(sheet: Sheet, result: Any, others: list[Figure]) -> Figure:
    """Return the figure that `draw` returned; else `fig`; else, if that is blank, the one that pyplot made."""
    returned = getattr(result, "figure", None)
    if isinstance(returned, FigureBase) and (root := returned.get_figure(root=True)) in others:
        return root
    is_blank = len(sheet.get_children()) == 1  # its background
    still_open = [manager.canvas.figure for manager in Gcf.get_all_fig_managers()]
    if is_blank and len(others) == 1 and (isinstance(others[0], Sheet) or others[0] in still_open):
        return others[0]
    has_picture = any(panel.has_data() or panel.texts for panel in sheet.axes)
    if any(other in still_open or not has_picture for other in others):  # a closed one may have been a mere tool
        advice = "return the one to show, or draw on fig alone: begin with ax = fig.subplots(), and pass on ax=ax"
        raise Mistake(f"this draws on a figure other than fig, which would not be published; {advice}")
    if is_blank and result is not None:
        raise Mistake(f"draw left fig empty, and the {type(result).__name__} that it returned is no matplotlib figure")
    return sheet


@contextmanager
def _noting_figures() -> Iterator[list[Figure]]:
    """pyplot's own list lacks those that were closed, and those made without it."""
    made: list[Figure] = []
    make = Figure.__init__

    def note(figure: Figure, *arguments: Any, **options: Any) -> None:
        make(figure, *arguments, **options)
        made.append(figure)

    with state.replaced(Figure, "__init__", note):
        yield made


def warm_up() -> None:
    """Fill matplotlib's lazy imports and caches once, before the forks, rather than in each of them."""

    def draw(figure: Figure, _: Translator) -> None:
        panel = figure.subplots()
        panel.plot([0, 1], label="a")
        panel.scatter([0], [0], label="b")
        panel.legend()

    colours = dict.fromkeys([*COLOURED, "C0"], "#000000")
    draw_all(lambda: draw, {"": ASCII}, {"light": colours, "dark": colours})
