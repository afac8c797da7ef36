"""Choose which marks are drawn as pixels, so that a figure is small and has no seams."""

from collections.abc import Iterable, Iterator
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from mpl_toolkits.mplot3d.art3d import Poly3DCollection  # type: ignore[import-untyped]

MOST_MARKS = 4000  # about 400 kB of SVG
CORNERS_PER_MARK = 8  # these weigh about as much


def panels_of(figure: Figure) -> list[Axes]:
    """Return the visible panels, insets included."""

    def walk(panels: Iterable[Any]) -> Iterator[Axes]:
        for panel in panels:
            if panel.get_visible():
                yield panel
                yield from walk(panel.child_axes)

    return list(walk(figure.axes))


def rasterize_dense(figure: Figure) -> None:
    marks = [mark for panel in panels_of(figure) for mark in (*panel.collections, *panel.lines, *panel.patches)]
    is_dense = sum(map(_weight, marks)) > MOST_MARKS
    for mark in marks:
        # What reaches outside its panel is left as it is: pixels end at the figure's edge.
        if (is_dense and mark.get_clip_on()) or isinstance(mark, QuadMesh | TriMesh):
            mark.set_rasterized(True)
        # A smoothed edge lets the page show between two faces. A lone band has no neighbour.
        if isinstance(mark, Poly3DCollection):
            mark.set_antialiased(False)
        elif isinstance(mark, ContourSet) and len(mark.get_paths()) == 1:
            mark.set_antialiased(True)


def _weight(mark: Any) -> float:
    if isinstance(mark, Line2D):
        points = len(mark.get_xydata())  # type: ignore[arg-type]
        return 1 + (points / CORNERS_PER_MARK if str(mark.get_marker()).lower() in ("none", "", " ") else points)
    if isinstance(mark, QuadMesh | TriMesh):
        return 0
    if isinstance(mark, Collection):
        paths = mark.get_paths()
        return max(len(paths), len(mark.get_offsets())) + sum(map(len, paths)) / CORNERS_PER_MARK  # type: ignore[arg-type]
    return 1 + len(mark.get_path()) / CORNERS_PER_MARK
