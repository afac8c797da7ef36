import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import values
from drawing.birds import mass_label
from drawing.marks import BEFORE, BOUNDARY, CROWD, GUIDE, class_points, legend_above, note
from drawing.plane import level_line, two_sides
from linear.arrays import Floats
from linear.sigmoid import logit, sigmoid
from recounted.translator import Translator


def draw(fig: Figure, t: Translator) -> None:
    side, top = fig.subplots(1, 2)
    from_above(top, t)
    from_the_side(side, t, top.get_xlim(), top.get_ylim())
    legend_above(top, 2, markerscale=1.8)


def from_above(ax: Axes, t: Translator) -> None:
    birds, weights = values.sexed, values.sex_model.weights
    names = t(en="Female", vi="Chim mái"), t(en="Male", vi="Chim trống")
    class_points(ax, birds.bill_depth, birds.mass, birds.male, names, **CROWD)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim(), xlabel=depth_label(t) + " (mm)", ylabel=mass_label(t))
    two_sides(ax, weights)
    for p in values.contour_levels:
        level_line(ax, weights, float(logit(p)), **BEFORE)


def from_the_side(ax: Axes, t: Translator, depths: tuple[float, float], masses: tuple[float, float]) -> None:
    """Draw the surface as a mesh over the unit square, whose sides stand for the two features."""
    b, w_depth, w_mass = values.sex_model.weights
    corner = b + w_depth * depths[0] + w_mass * masses[0]
    along, deep = w_depth * np.ptp(depths), w_mass * np.ptp(masses)
    ax.plot(*project(np.array([0.0, 1, 1, 0, 0]), np.array([0.0, 0, 1, 1, 0]), np.zeros(5)), **GUIDE)
    fine = np.linspace(0, 1, 40)
    for stop in np.linspace(0, 1, 11):
        for u, v in [(fine, np.full_like(fine, stop)), (np.full_like(fine, stop), fine)]:
            ax.plot(*project(u, v, sigmoid(corner + along * u + deep * v)), color="C3", linewidth=0.7)
    u = np.linspace(0, 1, 400)
    v = -(corner + along * u) / deep
    inside = (v >= 0) & (v <= 1)
    ax.plot(*project(u[inside], v[inside], np.full(inside.sum(), 0.5)), **BOUNDARY)
    note(ax, depth_label(t) + " →", 0.45, -0.12, 0, -3)
    note(ax, t(en="Mass →", vi="Cân nặng →"), 1.38, 0.05, rotation=36)
    note(ax, "p = 0", 0.08, 0.25, -1, 0, color="muted")
    note(ax, "p = 1", 1.2, 1.25, 0, 3, color="muted")
    ax.set(xlim=(-0.2, 1.6), ylim=(-0.3, 1.45))
    ax.set_axis_off()


def project(u: Floats, v: Floats, p: Floats) -> tuple[Floats, Floats]:
    return u + 0.55 * v, 0.5 * v - 0.12 * u + 0.8 * p


def depth_label(t: Translator) -> str:
    return t(en="Bill depth", vi="Độ dày mỏ")
