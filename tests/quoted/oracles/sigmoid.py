"""Oracles for chapter 2."""

from fractions import Fraction
from itertools import count
from types import SimpleNamespace as Record

import mpmath
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from quoted.oracles.tools import (
    B_SLIDER,
    LABELS,
    POINTS,
    count_right,
    every_setting,
    fractions,
    log_loss,
    logit,
    mp,
    penalised_logit,
    sigmoid,
    slider,
)

BAND_EDGES = fractions("0.01 0.99")

# IEEE 754 doubles, with every operation correctly rounded.
FLOAT_BITS, EXPONENT_BITS, LARGEST_EXPONENT = 53, 11, 1023
double = mpmath.mp.clone()
double.prec = FLOAT_BITS


def oracles(birds):
    return simulator() | decisions(birds) | calibration(birds) | floats() | exercises(birds)


def setting(w, b):
    w, b = Fraction(str(w)), Fraction(str(b))
    low, high = (mp.findroot(lambda z, p=p: sigmoid(z) - p, 0) for p in BAND_EDGES)
    return Record(
        w=w,
        b=b,
        p=[sigmoid(w * x + b) for x in POINTS],
        right=count_right(w, b),
        loss=log_loss(w, b),
        boundary=-b / w if w else None,
        band=(high - low) / abs(w) if w else mp.inf,
    )


def priced(penalty):
    fit = penalised_logit(LABELS, POINTS, penalty)
    return Record(w=fit.w, errors=fit.errors, lowest=fit.loss + penalty * fit.w**2)


def simulator():
    bold, penalised = setting(3, 1.6), penalised_logit(LABELS, POINTS)
    return {
        "left": LABELS.index(1) - 1,
        "right": LABELS.index(1),
        "at_zero": sigmoid(0),
        "band_edges": BAND_EDGES,
        "start": setting(1, 0),
        "mirror_error": pytest.approx(0, abs=2**-52),  # σ(z) + σ(−z) is 1, and rounding moves it a last place at most
        "shifted": setting(1, 2),
        "shifted_steep": setting(2, 2),
        "double": setting(2, 0),
        "triple": setting(3, 0),
        "cliff": setting(1000, 0),
        "wrong": setting(1, 3),
        "very_wrong": setting(2, 6),
        "flat": setting(0, 0),
        "flat_raised": setting(0, 2),
        "flat_counts": [count_right(0, b) for b in B_SLIDER.stops],
        "mirrored": setting(-1, 0),
        "timid": setting(0.1, 0),
        "bold": bold,
        "bold_sure": sum(abs(y - p) < 0.1 for y, p in zip(LABELS, bold.p, strict=True)),
        "grazing": setting(3, 1.4),
        "settled": setting(round(penalised.w, 1), 0),
        "steeper": [setting(10, 0), setting(30, 0)],
        "grid": every_setting(LABELS),
        "penalised": penalised,
        "priced": priced,
    }


def cut(y, p, threshold):
    said = (p >= float(threshold)).astype(int)
    (rejections, false_alarms), (misses, hits) = confusion_matrix(y, said)
    return Record(
        threshold=threshold,
        hits=hits,
        rejections=rejections,
        misses=misses,
        false_alarms=false_alarms,
        recall=recall_score(y, said),
        precision=precision_score(y, said),
    )


def decisions(birds):
    miss_cost, alarm_cost = 9, 1
    y, p = birds.gentoo, logit(birds.gentoo, birds.flipper).predict()
    break_even = mp.findroot(lambda p: miss_cost * p - alarm_cost * (1 - p), 0)
    eager, even, strict = (cut(y, p, threshold) for threshold in [break_even, *fractions("0.5 0.9")])
    doubtful = birds.assign(p=p)[(float(eager.threshold) <= p) & (p < float(strict.threshold))]
    costs = {
        threshold: (miss_cost * y[p < threshold]).sum() + (alarm_cost * (1 - y[p >= threshold])).sum()
        for threshold in (k / 100 for k in range(1, 100))
    }

    def stakes(miss):
        best = cut(y, p, mp.findroot(lambda p: miss * p - alarm_cost * (1 - p), 0))
        cost, even_cost = (miss * each.misses + alarm_cost * each.false_alarms for each in (best, even))
        return Record(cut=best, cost=cost, even_cost=even_cost)

    return {
        "stakes": stakes,
        "threshold_slider": slider("0.01 0.99 0.01"),
        "lucky": cut(y, p, min(costs, key=costs.get)),
        "lucky_cost": min(costs.values()),
        "miss_cost": miss_cost,
        "alarm_cost": alarm_cost,
        "eager": eager,
        "even": even,
        "strict": strict,
        "even_cost": miss_cost * even.misses + alarm_cost * even.false_alarms,
        "eager_cost": miss_cost * eager.misses + alarm_cost * eager.false_alarms,
        "doubtful": len(doubtful),
        "doubtful_errors": (doubtful.p.round() != doubtful.gentoo).sum(),
    }


def calibration(birds):
    parts = 5
    model = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-13)
    X, split = birds[["flipper"]] - birds.flipper.mean(), PredefinedSplit(birds.index % parts)
    p = cross_val_predict(model, X, birds.gentoo, cv=split, method="predict_proba")[:, 1]
    groups = birds.assign(p=p).groupby(pd.cut(p, [0, 0.1, 0.5, 0.9, 1], right=False), observed=False)
    return {
        "parts": parts,
        "worst_promise": (groups.p.sum() - groups.gentoo.sum()).abs().max(),
        "groups": [
            Record(low=band.left, high=band.right, size=len(rows), promised=rows.p.sum(), found=rows.gentoo.sum())
            for band, rows in groups
        ],
    }


def exercises(birds):
    boundary, x, p = fractions("2 3 0.9")
    w, b = mp.findroot(lambda w, b: [sigmoid(w * boundary + b) - 0.5, sigmoid(w * x + b) - p], (1, -2))
    daring, wary = fractions("0.9 0.9 0.4"), fractions("0.6 0.6 0.6")
    miss, alarm = 1, 4
    threshold = mp.findroot(lambda p: miss * p - alarm * (1 - p), 0)
    score = mp.findroot(lambda z: sigmoid(z) - threshold, 0)
    gentoo_b, gentoo_w = logit(birds.gentoo, birds.flipper).params
    return {
        "task_boundary": boundary,
        "task_x": x,
        "task_p": p,
        "task_w": w,
        "task_b": b,
        "daring": daring,
        "wary": wary,
        "daring_costs": [-mp.log(p) for p in daring],
        "daring_loss": -mp.log(mp.fprod(daring)) / len(daring),
        "wary_loss": -mp.log(mp.fprod(wary)) / len(wary),
        "task_miss": miss,
        "task_alarm": alarm,
        "task_threshold": threshold,
        "task_score": score,
        "task_flipper": (score - gentoo_b) / gentoo_w,
    }


def in_doubles(z):
    return 1 / (1 + double.exp(-z))


def where_it_turns(holds, low, high):
    for _ in range(FLOAT_BITS):
        middle = (low + high) / 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def floats():
    tiny = Fraction("-1e-16")
    mirrored = double.exp(tiny) / (1 + double.exp(tiny))
    first_one = next(z for z in count() if in_doubles(z) == 1)
    largest = 2 ** (LARGEST_EXPONENT + 1) - 2 ** (LARGEST_EXPONENT + 1 - FLOAT_BITS)
    return {
        "tiny": tiny,
        "plain_at_tiny": in_doubles(tiny),
        "mirrored_at_tiny": mirrored,
        "last_place": in_doubles(tiny) - mirrored,
        "first_one": first_one,
        "gap_before": 1 - in_doubles(first_one - 1),
        "true_gap_before": 1 - sigmoid(first_one - 1),
        "gap_at": 1 - in_doubles(first_one),
        "float_width": 1 + EXPONENT_BITS + (FLOAT_BITS - 1),  # a sign; the leading bit is not stored
        "float_bits": FLOAT_BITS,
        "rounds_from": where_it_turns(lambda z: in_doubles(z) == 1, first_one - 1, first_one),
        "overflows_from": mp.log(largest),
        "plain_too_far": 1 / (1 + double.inf),  # what overflows becomes infinite
        "mirrored_fails": double.isnan(double.inf / (1 + double.inf)),
        "too_far": next(z for z in count() if mp.exp(z) > largest),
    }
