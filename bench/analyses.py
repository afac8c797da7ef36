"""The code behind the benchmark's article: "plain" in NumPy and matplotlib, "analysis" in an analyst's libraries."""

from collections.abc import Callable
from dataclasses import dataclass

FIGURE_MARK, VALUE_MARK = "LIFT = 0", "SHIFT = 0"

PLAIN_VALUES = f"""import numpy as np

{VALUE_MARK}
rng = np.random.default_rng(0)
x = np.column_stack([np.ones(2000), rng.normal(size=(2000, 2))])
y = rng.random(2000) < 1 / (1 + np.exp(-x @ [0.5, 3, 2]))
w = np.zeros(3)
for _ in range(300):
    w -= x.T @ (1 / (1 + np.exp(-x @ w)) - y) / 2000
v = [float(SHIFT + w[i % 3] * (i + 1) / 7) for i in range(80)]
"""


def plain_figure(number: int) -> str:
    """Every third figure depends on the article's values."""
    slope = "values.w[1] + values.SHIFT" if number % 3 == 0 else f"{1 + number / 4}"
    return f"""import numpy as np
{"import values" if number % 3 == 0 else ""}
{FIGURE_MARK}

def draw(fig, t):
    ax = fig.subplots()
    x = np.linspace(-6, 6, 200)
    ax.plot(x, 1 / (1 + np.exp(-({slope}) * x - LIFT)), label=t(en="Model", vi="Mô hình"))
    ax.scatter(x[::5], x[::5] > 0, label=t(en="Data", vi="Dữ liệu"))
    ax.set_xlabel(t(en="Score", vi="Điểm số"))
    ax.set_ylabel(t(en="Probability", vi="Xác suất"))
    ax.legend()
"""


ANALYSIS_VALUES = f"""import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

{VALUE_MARK}
rng, n = np.random.default_rng(0), 50_000
trips = pd.DataFrame(dict(km=rng.gamma(2, 3, n), hour=rng.integers(24, size=n), city=rng.choice(list("ABC"), n)))
trips["fare"] = SHIFT + 2 + 1.5 * trips.km + rng.normal(size=n)
fit = smf.ols("fare ~ km + hour + city", trips).fit()
sample = trips.sample(300, random_state=0)
hourly = trips.groupby(["hour", "city"], as_index=False).fare.mean()
v = [float(SHIFT + fit.params.iloc[i % 5] * (i + 1) / 7) for i in range(80)]
"""
PLOTS = (
    'sns.scatterplot(values.sample, x="km", y="fare", hue="city", s=20 + LIFT, ax=ax)',
    'sns.lineplot(values.hourly, x="hour", y="fare", hue="city", linewidth=1 + LIFT, ax=ax)',
    "values.trips.km.plot.hist(bins=20 + LIFT, ax=ax)",
    'sns.boxplot(values.sample, x="city", y="km", ax=ax)',
)


def analysis_figure(number: int) -> str:
    return f"""import pandas as pd
import seaborn as sns
import values
{FIGURE_MARK}

def draw(fig, t):
    ax = fig.subplots()
    {PLOTS[number % len(PLOTS)]}
    ax.set_title(t(en="Trips, view {number}", vi="Các chuyến đi, hình {number}"))
"""


@dataclass(frozen=True)
class Analysis:
    values: str
    figure: Callable[[int], str]


ANALYSES = {"plain": Analysis(PLAIN_VALUES, plain_figure), "analysis": Analysis(ANALYSIS_VALUES, analysis_figure)}
