"""Figures that share a process do not affect one another."""

import subprocess
import sys

from harness import REPOSITORY

# In a process of its own, which has not yet imported seaborn.
PROGRAM = """
import datetime, sys, tomllib
import matplotlib as mpl, numpy as np
from babel import Locale
from recounted.values.symbols import symbols_of
from recounted.worker.figures import draw_all

def drawn(draw):
    palette = tomllib.load(open("recounted/theme/palette.toml", "rb"))
    return draw_all(lambda: draw, {code: symbols_of(Locale(code)) for code in ("en", "hi")}, palette)

def plain(fig, t):
    import matplotlib.pyplot as plt
    plt.plot(np.array(["2024-01-01", "2024-01-20"], "datetime64[D]"), [0, 3e7], "r")
    plt.title("$x$ and y", family="sans-serif")
    plt.figimage([[0, np.nan]], cmap=plt.cm.viridis)

def meddle(fig, t):
    import matplotlib.pyplot as plt, pandas as pd, seaborn as sns
    mpl.use("pdf")
    mpl.dates.set_epoch("2000-01-01")
    sns.set_theme(rc={"font.sans-serif": "DejaVu Serif", "mathtext.default": "bf"})
    mpl.colormaps.register(mpl.colors.ListedColormap(["red"], "mine"))
    mpl.colors.get_named_colors_mapping()["brand"] = "#123456"
    pd.plotting.register_matplotlib_converters()
    plt.cm.viridis.set_bad("red")
    plain(fig, t)
    fig.savefig(sys.stdout.buffer, format="svg")
    plt.figure()
    raise KeyError

def state():
    import matplotlib.pyplot as plt
    return dict(mpl.rcParams), dict(mpl.colors.get_named_colors_mapping()), dict(mpl.units.registry), plt.get_fignums()

first = drawn(plain)
assert not {"pandas", "seaborn", "polars"} & sys.modules.keys()
before = state()
for _ in range(2):
    try:
        drawn(meddle)
    except KeyError:
        pass
assert state() == before and "mine" not in mpl.colormaps
assert drawn(plain) == first
drawn(lambda fig, t: fig.subplots().imshow([[0]], cmap="rocket"))  # seaborn will not register it again
"""


def test_drawing_leaves_matplotlib_as_it_was():
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=REPOSITORY, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
