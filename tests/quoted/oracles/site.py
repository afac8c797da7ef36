"""Oracles for content/values.py, which every page can quote."""

from types import SimpleNamespace as Record

from quoted.oracles.tools import B_SLIDER, LABELS, POINTS, W_SLIDER, WEIGHT_PENALTY, errors, logit, mp, ols

SPECIES = ["Adelie", "Gentoo", "Chinstrap"]


def oracles(birds):
    line, curve = ols(birds.mass, birds.flipper), logit(birds.gentoo, birds.flipper)
    b, w = curve.params
    sexed = birds.dropna(subset="sex")
    return {
        "penguins": Record(
            size=len(birds),
            species=birds.species.map(SPECIES.index),
            gentoo=birds.gentoo,
            flipper=birds.flipper,
            mass=birds.mass,
            bill_length=birds.bill_length,
        ),
        "sexed": Record(size=birds.sex.count(), male=sexed.sex == "male", bill_depth=sexed.bill_depth, mass=sexed.mass),
        "shortest_flipper": birds.flipper.min(),
        "mass_line": Record(b=line.params[0], w=line.params[1], rmse=mp.sqrt(line.ssr / line.nobs), r2=line.rsquared),
        "gentoo_curve": Record(w=w, b=b, boundary=-b / w, errors=errors(curve), outputs=curve.predict()),
        "points": POINTS,
        "labels": LABELS,
        "w_slider": W_SLIDER,
        "b_slider": B_SLIDER,
        "weight_penalty": WEIGHT_PENALTY,
    }
