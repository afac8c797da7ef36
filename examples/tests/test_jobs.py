"""The piece on jobs, worked out again from the raw file with exact fractions, and without pandas's arithmetic."""

import csv
from fractions import Fraction
from importlib.resources import files
from statistics import mean

import pandas as pd

ROWS = list(csv.DictReader((files("statsmodels") / "datasets/macrodata/macrodata.csv").read_text().splitlines()))
QUARTERS = [pd.Period(f"{row['year']}Q{row['quarter']}") for row in ROWS]
POINTS = [Fraction(row["unemp"]) for row in ROWS]
CHANGE = {quarter: now - then for quarter, now, then in zip(QUARTERS[4:], POINTS[4:], POINTS, strict=False)}


def test_the_rate(quoted):
    highest = POINTS.index(max(POINTS))
    quoted("jobs").check(
        rate=pd.Series([points / 100 for points in POINTS], QUARTERS),
        record={"quarter": QUARTERS[highest], "rate": POINTS[highest] / 100},
    )


def test_rises_and_falls(quoted):
    falls, rises = [-c for c in CHANGE.values() if c < 0], [c for c in CHANGE.values() if c > 0]
    drops = {quarter: change for quarter, change in CHANGE.items() if change < -2}
    quoted("jobs").check(
        change=pd.Series(CHANGE),
        moves={"down": len(falls), "up": len(rises), "none": len(CHANGE) - len(falls) - len(rises)},
        typical={"down": mean(falls), "up": mean(rises)},
        years_to_undo=CHANGE[QUARTERS[-1]] / mean(falls),
        jump=2,
        jumps=pd.Series({quarter: change for quarter, change in CHANGE.items() if change > 2}),
        drops=pd.Series(drops),
        drop_years=sorted({quarter.year for quarter in drops}),
    )


def test_the_decades(quoted):
    decades = {}
    for quarter, change in CHANGE.items():
        decades.setdefault(f"{str(quarter)[:3]}0s", []).append(change)
    extremes = [{"max": max(changes), "min": min(changes)} for changes in decades.values()]
    quoted("jobs").check(by_decade=pd.DataFrame(extremes, index=list(decades)))


def test_the_slump(quoted):
    output = [Fraction(row["realgdp"]) * 10**9 for row in ROWS]
    top = output.index(max(output))
    bottom = output.index(min(output[top:]), top)
    lost = output[top] - output[bottom]
    expected = {"from": QUARTERS[top], "to": QUARTERS[bottom], "dollars": lost, "share": lost / output[top]}
    quoted("jobs").check(slump=expected)
