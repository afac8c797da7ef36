"""The two-sample t statistic at every split of a series."""

import numpy as np


def t_at_each_split(series: np.ndarray, margin: int) -> np.ndarray:
    """Compare the later part with the earlier. Time runs along the last axis, so many series can go at once."""
    n = series.shape[-1]
    before = np.arange(margin, n - margin + 1)
    centred = series - series.mean(axis=-1, keepdims=True)
    sums = centred.cumsum(axis=-1)[..., before - 1]
    between = sums**2 * n / (before * (n - before))
    within = (centred**2).sum(axis=-1, keepdims=True) - between
    return -np.sign(sums) * np.sqrt((n - 2) * between / within)
