from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import values
from recounted.translator import Translator


def draw(fig: Figure, t: Translator) -> None:
    ax = fig.subplots()
    rate = values.rate.to_timestamp()
    ax.plot(rate, color="C0")
    ax.plot(rate[values.jumps.index.to_timestamp()], "o", color="C1", markersize=4)
    ax.set_ylim(bottom=0)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
