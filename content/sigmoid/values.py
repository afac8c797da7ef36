import math
import sys
from functools import partial

import numpy as np

import values
from linear.decisions import calibration, cheapest_threshold, confusion, held_out_probabilities
from linear.models import logistic_regression
from linear.score import with_bias
from linear.sigmoid import logit, mirrored_form, plain_form, sigmoid
from linear.simulator import Slider, every_setting, setting
from recounted import live, slider

_simulate = partial(setting, values.points, values.labels)

# The two points nearest the middle, by their place in `points`.
left, right = 4, 5
at_zero = sigmoid(0)
band_edges = [0.01, 0.99]

start = _simulate(w=1, b=0)
mirror_error = np.max(np.abs(start.p + start.p[::-1] - 1))
shifted = _simulate(w=1, b=2)
shifted_steep = _simulate(w=2, b=2)
double = _simulate(w=2, b=0)
triple = _simulate(w=3, b=0)
cliff = _simulate(w=1000, b=0)
wrong = _simulate(w=1, b=3)
very_wrong = _simulate(w=2, b=6)
flat = _simulate(w=0, b=0)
flat_raised = _simulate(w=0, b=2)
flat_counts = [_simulate(w=0, b=b).right for b in values.b_slider.stops]
mirrored = _simulate(w=-1, b=0)
timid = _simulate(w=0.1, b=0)
bold = _simulate(w=3, b=1.6)
bold_sure = np.sum(np.where(values.labels == 1, bold.p, 1 - bold.p) > 0.9)
grazing = _simulate(w=3, b=1.4)

grid = every_setting(values.points, values.labels, values.w_slider.stops, values.b_slider.stops)
steeper = [_simulate(w=w, b=0) for w in (10, 30)]
penalised = logistic_regression(values.points, y=values.labels, penalty=values.weight_penalty)
settled = _simulate(w=round(penalised.w, 1), b=0)  # the nearest stop of the sliders


@live(penalty=slider(0.004, 0.018, step=0.002, start=values.weight_penalty))
def priced(penalty: float) -> dict[str, float]:
    fit = logistic_regression(values.points, y=values.labels, penalty=penalty)
    return {"w": fit.w, "errors": fit.errors, "lowest": fit.loss + penalty * fit.w**2}


# Decisions about the penguins.
_p_gentoo, _is_gentoo = values.gentoo_curve.outputs, values.penguins.gentoo
threshold_slider = Slider(low=0.01, high=0.99, step=0.01)
miss_cost, alarm_cost = 9, 1
even = confusion(_p_gentoo, _is_gentoo, threshold=0.5)
eager = confusion(_p_gentoo, _is_gentoo, threshold=cheapest_threshold(miss_cost, alarm_cost))
strict = confusion(_p_gentoo, _is_gentoo, threshold=0.9)
even_cost = even.cost(miss_cost, alarm_cost)
eager_cost = eager.cost(miss_cost, alarm_cost)
_cuts = [confusion(_p_gentoo, _is_gentoo, threshold) for threshold in threshold_slider.stops]
lucky = min(_cuts, key=lambda cut: cut.cost(miss_cost, alarm_cost))
lucky_cost = lucky.cost(miss_cost, alarm_cost)


@live(miss=slider(1, 30, start=miss_cost))
def stakes(miss: int) -> dict[str, object]:
    cut = confusion(_p_gentoo, _is_gentoo, threshold=cheapest_threshold(miss, alarm_cost))
    return {"cut": cut, "cost": cut.cost(miss, alarm_cost), "even_cost": even.cost(miss, alarm_cost)}


_doubtful = (_p_gentoo >= eager.threshold) & (_p_gentoo < strict.threshold)
doubtful = np.sum(_doubtful)
doubtful_errors = np.sum(_doubtful & (values.gentoo_curve.predicted != _is_gentoo))
parts = 5
_p_unseen = held_out_probabilities(with_bias(values.penguins.flipper), _is_gentoo, parts)
groups = calibration(_p_unseen, _is_gentoo, edges=[0, 0.1, 0.5, 0.9, 1])
worst_promise = max(abs(group.promised - group.found) for group in groups)

# 64-bit floats.
float_width = np.finfo(float).bits
tiny = -1e-16
plain_at_tiny = plain_form(tiny)
mirrored_at_tiny = mirrored_form(tiny)
last_place = math.ulp(mirrored_at_tiny)
first_one = next(z for z in range(100) if sigmoid(z) == 1)
gap_before = 1 - sigmoid(first_one - 1)
true_gap_before = sigmoid(-(first_one - 1))
gap_at = 1 - sigmoid(first_one)
float_bits = sys.float_info.mant_dig
rounds_from = float_bits * math.log(2)
overflows_from = math.log(sys.float_info.max)
too_far = math.ceil(overflows_from)
# Without its warnings, NumPy follows IEEE 754 as JavaScript does.
with np.errstate(over="ignore", invalid="ignore"):
    plain_too_far = 1 / (1 + np.exp(too_far))
    mirrored_fails = np.isnan(np.exp(too_far) / (1 + np.exp(too_far)))

# Exercises.
task_boundary, task_x, task_p = 2, 3, 0.9
task_w = logit(task_p) / (task_x - task_boundary)
task_b = -task_w * task_boundary
daring, wary = np.array([0.9, 0.9, 0.4]), np.array([0.6, 0.6, 0.6])
daring_costs, wary_costs = -np.log(daring), -np.log(wary)
daring_loss, wary_loss = daring_costs.mean(), wary_costs.mean()
task_miss, task_alarm = 1, 4
task_threshold = cheapest_threshold(task_miss, task_alarm)
task_score = logit(task_threshold)
task_flipper = values.gentoo_curve.boundary + task_score / values.gentoo_curve.w
