import numpy as np
from matplotlib.figure import Figure

import values
from drawing.marks import BEFORE, MODEL, note
from linear.sigmoid import sigmoid
from recounted.translator import Translator


def draw(fig: Figure, t: Translator) -> None:
    ax = fig.subplots()
    unit = values.gap_before
    z = np.linspace(34, 39, 1001)
    ax.plot(z, sigmoid(-z) / unit, label=t(en="true", vi="giá trị đúng"), **BEFORE)
    ax.plot(z, (1 - sigmoid(z)) / unit, label=t(en="computed", vi="do máy tính được"), **MODEL)
    ax.plot(values.rounds_from, 0, "D", color="ink")
    note(ax, t.fixed(values.rounds_from, 2), values.rounds_from, 0, 0, -7)
    ax.set(ylim=(-1.2, 8.4), yticks=range(0, 9, 2), xlabel="z", ylabel=f"1 − σ(z)\n(× {t.sci(unit, 2)})")
    ax.legend(loc="upper right")
