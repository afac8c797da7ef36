"""How unemployment in the United States rises, and how it falls.

The data ships with statsmodels, and is in the public domain. It is from the Bureau of Labor Statistics and the Federal
Reserve Bank of St. Louis, as of December 2009.
"""

import pandas as pd
from statsmodels.datasets import macrodata

data = macrodata.load_pandas().data
data.index = pd.period_range("1959Q1", periods=len(data), freq="Q")

rate = data.unemp / 100
record = {"quarter": rate.idxmax(), "rate": rate.max()}

# In percentage points, since a year before. The source has one decimal, and rounding keeps ties exact.
change = data.unemp.diff(4).dropna().round(1)
moves = {"down": (change < 0).sum(), "up": (change > 0).sum(), "none": (change == 0).sum()}
typical = {"down": -change[change < 0].mean(), "up": change[change > 0].mean()}

jump = 2
jumps, drops = change[change > jump], change[change < -jump]
drop_years = sorted(set(drops.index.year))

by_decade = change.groupby(change.index.year // 10 * 10).agg(["max", "min"])
by_decade.index = [f"{decade}s" for decade in by_decade.index]

# A year's output at each quarter's pace, in the dollars of 2005.
output = data.realgdp * 1e9
slump = {"from": output.idxmax(), "to": output[output.idxmax() :].idxmin()}
slump["dollars"] = output[slump["from"]] - output[slump["to"]]
slump["share"] = slump["dollars"] / output[slump["from"]]

years_to_undo = change.iloc[-1] / typical["down"]
