"""The piece on the Nile, worked out again with SciPy's t test at each split, and with no running sums or regression."""

import csv
from importlib.resources import files
from statistics import correlation, mean, stdev

import numpy as np
import pandas as pd
from scipy import stats

ROWS = list(csv.DictReader((files("statsmodels") / "datasets/nile/nile.csv").read_text().splitlines()))
YEARS, FLOW = [int(row["year"]) for row in ROWS], [int(row["volume"]) / 10 for row in ROWS]
SPLITS = range(10, 91)
BREAK = YEARS.index(1899)
BEFORE, AFTER = FLOW[:BREAK], FLOW[BREAK:]
TEST = stats.ttest_ind(AFTER, BEFORE)


def scan(series):
    return np.array([stats.ttest_ind(series[..., k:], series[..., :k], axis=-1).statistic for k in SPLITS])


def test_the_search(quoted):
    quoted("nile").check(
        flow=pd.Series(FLOW, YEARS),
        margin=10,
        scan=scan(np.array(FLOW)),
        year=1899,
        largest=-TEST.statistic,
    )


def test_the_fit(quoted):
    shift, fitted = mean(AFTER) - mean(BEFORE), [mean(BEFORE)] * len(BEFORE) + [mean(AFTER)] * len(AFTER)
    rest = np.subtract(FLOW, fitted)
    eras = [{"mean": mean(era), "std": stdev(era), "min": min(era), "max": max(era)} for era in (BEFORE, AFTER)]
    quoted("nile", abs=0).check(
        fit={
            "params": {"after": shift},
            "bse": {"after": shift / TEST.statistic},
            "pvalues": {"after": TEST.pvalue},
            "fittedvalues": fitted,
        },
        level=0.05,
        shift_ends=list(TEST.confidence_interval(0.95)),
        eras=pd.DataFrame(eras, index=["Before", "After"]),
        carry_over=correlation(rest[1:], rest[:-1]),
    )


def test_the_shuffles(quoted):
    rng = np.random.default_rng(1871)  # the same shuffles, searched by the other route
    largest = np.abs(scan(np.array([rng.permutation(FLOW) for _ in range(9999)]))).max(axis=0)
    false_alarms = np.mean(2 * stats.t.sf(largest, 98) < 0.05)
    assert largest.max() < -TEST.statistic
    quoted("nile").check(
        shuffles={
            "count": 9999,
            "largest": largest,
            "usual_bar": np.sqrt(stats.f.ppf(0.95, 1, 98)),
            "fair_bar": stats.scoreatpercentile(largest, 95),
            "false_alarms": false_alarms,
            "as_large": 0,
            "p": 1 / 10_000,
        }
    )
