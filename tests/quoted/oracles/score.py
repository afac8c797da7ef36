"""Oracles for chapter 1."""

from fractions import Fraction
from types import SimpleNamespace as Record

from quoted.oracles.tools import dot, errors, fractions, logit, mp, ols, sigmoid, slider


def oracles(birds):
    return text(birds) | exercises(birds)


def exercises(birds):
    w, b, point, chick = [1, -2], 3, [3, 4], 100
    return {
        "task_w": w,
        "task_b": b,
        "task_point": point,
        "task_score": dot(w, point) + b,
        "task_probability": sigmoid(dot(w, point) + b),
        "task_crossing": mp.findroot(lambda x2: dot(w, [point[0], x2]) + b, 0),
        "chick_flipper": chick,
        "chick_mass": ols(birds.mass, birds.flipper).predict([1, chick]).item(),
    }


def text(birds):
    price_w, price_b, areas = 2, -30, [50, 10]
    w, b, inputs = [3, 2], 0, [2, -2, 10]
    slope = Fraction(-w[0], w[1])
    probes = [fractions(pair) for pair in ("2 2", "3 -2", "-2 1", "0.5 -1")]
    scores = [dot(w, probe) + b for probe in probes]
    flipper = 210
    gentoo = logit(birds.gentoo, birds.flipper)
    sexed = birds.dropna(subset="sex")
    sex_model = logit(sexed.sex == "male", sexed[["bill_depth", "mass"]])
    return {
        "pet_probabilities": fractions("0.8 0.2"),
        "price_w": price_w,
        "price_b": price_b,
        "areas": areas,
        "prices": [price_w * area + price_b for area in areas],
        "w": w,
        "b": b,
        "b_range": slider("-8 8 0.5"),
        "slope": slope,
        "inputs": inputs,
        "predictions": [slope * x for x in inputs],
        "probes": probes,
        "scores": scores,
        "classes": [int(sigmoid(z) >= 0.5) for z in scores],
        "probabilities": [sigmoid(z) for z in scores],
        "euler": mp.exp(1),
        "at_zero": sigmoid(0),
        "flipper": flipper,
        "mass_at_flipper": ols(birds.mass, birds.flipper).predict([1, flipper]).item(),
        "gentoo_score": gentoo.predict([1, flipper], which="linear").item(),
        "gentoo_probability": gentoo.predict([1, flipper]).item(),
        "sex_model": Record(errors=errors(sex_model), weights=sex_model.params),
        "contour_levels": fractions("0.1 0.9"),
    }
