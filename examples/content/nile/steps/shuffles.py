"""Simulate rivers with no break, by shuffling the years, and search each as the real one was searched."""

import numpy as np
from breaks import t_at_each_split
from scipy import stats

import values

count = 9999

rng = np.random.default_rng(1871)
_rivers = np.array([rng.permutation(values.flow.to_numpy()) for _ in range(count)])
largest = np.abs(t_at_each_split(_rivers, values.margin)).max(axis=1)

usual_bar = stats.t.isf(values.level / 2, len(values.flow) - 2)
fair_bar = np.quantile(largest, 1 - values.level)
false_alarms = np.mean(largest > usual_bar)

as_large = np.sum(largest >= values.largest)
p = (1 + as_large) / (1 + count)
