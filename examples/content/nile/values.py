"""The Nile's yearly flow at Aswan, and the best single break in its mean.

The data ships with statsmodels, and is in the public domain. It was first analysed by Cobb (1978).
"""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from breaks import t_at_each_split
from statsmodels.datasets import nile

data = nile.load_pandas().data
flow = pd.Series(data.volume.to_numpy() / 10, data.year.astype(int))  # from hundreds of millions of m³ to km³

margin = 10  # years that each side of a break must have
level = 0.05

scan = pd.Series(t_at_each_split(flow.to_numpy(), margin), flow.index[margin : 1 - margin])
year = scan.abs().idxmax()  # the first after the break
largest = scan.abs().max()

years = pd.DataFrame({"flow": flow, "after": (flow.index >= year).astype(int)})
fit = smf.ols("flow ~ after", years).fit()
shift_ends = fit.conf_int(level).loc["after"]
eras = flow.groupby(np.where(years.after, "After", "Before"), sort=False).agg(["mean", "std", "min", "max"])
carry_over = fit.resid.autocorr()
