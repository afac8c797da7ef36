from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import values
from drawing.marks import note
from drawing.sliders import loss_map, map_axes
from linear.score import classify
from recounted.translator import Translator


def draw(fig: Figure, t: Translator) -> None:
    count, loss = fig.subplots(1, 2)
    count_map(count, t)
    loss_map(loss, t, values.grid, label_at={4: -1.2, 2: 0, 1: 1, 0.5: 1.7, 0.3: 2.5, 0.1: 2.2})
    loss.set_title(t(en="Loss", vi="Mất mát"))
    # B and D are almost one spot, so their names stand above and below it.
    marked = [("A", values.timid, -6, 0), ("B", values.bold, 5, 0.1), ("C", values.triple, -6, 0)]
    for ax in (count, loss):
        for name, setting, dx, dy in [*marked, ("D", values.grazing, 5, -0.1)]:
            ax.plot(setting.w, setting.b, "o", color="ink", markersize=3.5, clip_on=False, zorder=5)
            note(ax, name, setting.w, setting.b, dx, dy, fontweight="bold")


def count_map(ax: Axes, t: Translator) -> None:
    """Draw the wedges between the lines b = −wx, on each of which one point changes side."""
    grid, x = values.grid, values.points
    edges = np.concatenate([[-1e3], x, [1e3]])
    for w in (grid.w[0], grid.w[-1]):
        for low, high in pairwise(edges):
            right = int(np.sum(classify(w * (x - (low + high) / 2)) == values.labels))
            shade = 0.13 + 0.4 * (right / len(x)) ** 2.5
            ax.fill([0, w, w], [0, -w * low, -w * high], color="C3", alpha=shade, linewidth=0)
            ax.plot([0, w], [0, -w * high], color="paper", linewidth=0.8)
            middle = (low + high) / 2
            if abs(middle) < 3:
                reach = min(2, 5 / max(abs(middle), 1)) * np.sign(w)
                note(ax, t.number(right), reach, -reach * middle)
    map_axes(ax, grid)
    ax.set_title(t(en="Points right", vi="Số lần đoán đúng"))
