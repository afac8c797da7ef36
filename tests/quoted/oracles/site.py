"""Oracles for content/values.py, which every page can quote."""

from types import SimpleNamespace as Record

from quoted.oracles.tools import POINTS, WEIGHT_PENALTY, errors, fractions, logit, mp, ols

W_LOW, W_HIGH, B_LOW, B_HIGH, STEP = fractions("-3 3 -6 6 0.1")


def oracles(birds):
    line, curve = ols(birds.mass, birds.flipper), logit(birds.gentoo, birds.flipper)
    b, w = curve.params
    return {
        "penguins": Record(size=len(birds)),
        "sexed": Record(size=birds.sex.count()),
        "shortest_flipper": birds.flipper.min(),
        "mass_line": Record(b=line.params[0], w=line.params[1], rmse=mp.sqrt(line.ssr / line.nobs), r2=line.rsquared),
        "gentoo_curve": Record(w=w, b=b, boundary=-b / w, errors=errors(curve)),
        "points": POINTS,
        "w_slider": Record(low=W_LOW, high=W_HIGH, step=STEP),
        "b_slider": Record(low=B_LOW, high=B_HIGH),
        "weight_penalty": WEIGHT_PENALTY,
    }
