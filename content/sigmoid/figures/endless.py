import numpy as np
from matplotlib.figure import Figure

import values
from drawing.marks import MODEL, RIVAL, note
from linear.losses import log_loss
from recounted.translator import Translator


def draw(fig: Figure, t: Translator) -> None:
    ax = fig.subplots()
    w = np.linspace(0, 8, 120)
    loss = np.array([log_loss(weight * values.points, values.labels) for weight in w])
    ax.plot(w, loss, **MODEL)
    best = values.priced
    total = loss + best.penalty * w**2
    ax.plot(w, total, **RIVAL)
    ax.plot(best.w, best.lowest, "D", color="C2")
    note(ax, f"w = {t.fixed(best.w, 2)}", best.w + 0.3, best.lowest, 0, 18)
    note(ax, t(en="loss alone", vi="chỉ có mất mát"), w[-1], 0, -1, 8, color="C3")
    last = np.flatnonzero(total < 0.52)[-1]  # the name goes beside the rising branch, wherever that is
    note(ax, t(en="with a penalty", vi="cộng lượng phạt"), w[last], max(total[last], 0.18), -8, 2, color="C2")
    ax.set(xlabel="w", ylabel=t(en="Loss", vi="Mất mát"), ylim=(-0.02, 0.72))
