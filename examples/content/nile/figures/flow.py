from matplotlib.figure import Figure

import values
from recounted.translator import Translator


def draw(fig: Figure, t: Translator) -> None:
    ax = fig.subplots()
    ax.plot(values.flow, ".", color="C0")
    ax.plot(values.fit.fittedvalues, color="C1", drawstyle="steps-mid")
    ax.set_ylabel("Flow (km³ a year)")
