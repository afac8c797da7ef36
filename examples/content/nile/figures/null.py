import seaborn as sns
from matplotlib.figure import Figure

import values
from recounted.translator import Translator


def draw(fig: Figure, t: Translator) -> None:
    ax = sns.histplot(values.shuffles.largest, binwidth=0.2, element="step", color="C0")
    ax.set(xlabel="Largest $|t|$ over all splits", ylabel="Shuffles")
    for name, place in [("Usual bar", values.shuffles.usual_bar), ("The Nile", values.largest)]:
        ax.axvline(place, color="C1")
        ax.annotate(name, (place, 1.02), xycoords=("data", "axes fraction"), ha="center")
