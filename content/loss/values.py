import numpy as np

import values
from linear.logistic import descend, fit_logistic, gradient
from linear.losses import (
    cross_entropy,
    entropy,
    kl_divergence,
    log_loss,
    mean_absolute_error,
    mean_squared_error,
    point_losses,
)
from linear.models import least_squares_classifier, logistic_regression
from linear.overfitting import noise, split, trial
from linear.penalties import lasso, prune, ridge
from linear.regression import least_absolute_line, least_squares
from linear.score import classify, with_bias
from linear.sigmoid import logit, sigmoid
from linear.simulator import Slider, every_setting, setting

_birds = values.penguins

# Three errors to average in one's head.
misses = np.array([1.0, -2, 6])
small_mse = mean_squared_error(misses, np.zeros(len(misses)))
small_mae = mean_absolute_error(misses, np.zeros(len(misses)))
worst_share = np.max(misses**2) / np.sum(misses**2)

# One point strays from a line. Each fit is (b, w).
line_x = np.array([0.7, 1.6, 2.9, 3.8, 5.1, 5.9, 7.2, 8.3, 9.4])
line_y = np.array([1.8, 2.7, 2.9, 3.9, 4.1, 4.9, 5.6, 5.8, 6.6])
outlier_index = 7
outlier_height = 13
outlier_slider = Slider(low=0, high=14, step=0.1)
outlier_y = np.where(np.arange(len(line_y)) == outlier_index, outlier_height, line_y)
mse_before = least_squares(with_bias(line_x), line_y)
mse_after = least_squares(with_bias(line_x), outlier_y)
mae_before = least_absolute_line(line_x, line_y)
mae_after = least_absolute_line(line_x, outlier_y)
farther = 10
mae_far = least_absolute_line(line_x, np.where(outlier_y == line_y, line_y, farther * outlier_height))
sideways_x = 30
mae_sideways = least_absolute_line(np.where(outlier_y == line_y, line_x, sideways_x), line_y)

# Mass from three measurements and some noise.
_measured = _birds.flipper, _birds.bill_length, _birds.bill_depth
real_features = len(_measured)
noise_features = 12
_every = 14
_data = split(*_measured, noise(_birds.size, noise_features, seed=0), y=_birds.mass, every=_every)
train_size = len(_data.y)
test_size = len(_data.y_test)
l2_penalty, l1_penalty = 0.3, 100
unpenalised = trial(least_squares(_data.X, _data.y), _data)
with_l2 = trial(ridge(_data.X, _data.y, l2_penalty), _data)
with_l1 = trial(lasso(_data.X, _data.y, l1_penalty), _data)
noise_kept = np.count_nonzero(with_l1.weights[1 + real_features :])
_flipper_data = split(_birds.flipper, y=_birds.mass, every=_every)
flipper_only = trial(least_squares(_flipper_data.X, _flipper_data.y), _flipper_data)
_X_real = with_bias(*_measured)
r2_with_bill = 1 - mean_squared_error(_X_real @ least_squares(_X_real, _birds.mass), _birds.mass) / _birds.mass.var()
pruned = trial(prune(unpenalised.weights, with_l1.zeros), _data)

# Classes fitted by least squares.
gentoo_line = least_squares_classifier(_birds.flipper, y=_birds.gentoo)
outside = np.sum((gentoo_line.outputs < 0) | (gentoo_line.outputs > 1))
far_point = 50
far_x = np.append(values.points, far_point)
far_y = np.append(values.labels, 1)
near_line = least_squares_classifier(values.points, y=values.labels)
far_line = least_squares_classifier(far_x, y=far_y)
far_curve = logistic_regression(far_x, y=far_y, penalty=values.weight_penalty)
far_cost = -np.log(far_curve.outputs[-1])
by_mass_line = least_squares_classifier(_birds.mass, y=_birds.gentoo)
by_mass_curve = logistic_regression(_birds.mass, y=_birds.gentoo)

# Odds and likelihood.
chances = np.array([0.1, 0.5, 0.8, 0.9])
odds = chances / (1 - chances)
log_odds = logit(chances)
odds_per_mm = np.exp(values.gentoo_curve.w)
verdicts = np.array([0.9, 0.5, 0.1, 0.01])
surprises = -np.log(verdicts)
opening = setting(values.points, values.labels, w=1, b=0)
likelihood = np.prod(np.where(values.labels == 1, opening.p, 1 - opening.p))
surprise_sum = -np.log(likelihood)
truth, belief = np.array([0.8, 0.2]), np.array([0.6, 0.4])
example_cross_entropy = cross_entropy(truth, belief)
example_entropy = entropy(truth)
example_kl = kl_divergence(truth, belief)
margins = np.array([-2.0, 0, 1, 3])
hinge_losses = np.maximum(0, 1 - margins)
margin_losses = point_losses(margins, np.ones(len(margins), np.int64))

# One step by hand, from zero. Each position is (b, w).
hand_x, hand_y = np.array([-2, 1, 2, 3]), np.array([0, 1, 1, 1])
hand_rate = 0.4
_X_hand = with_bias(hand_x)
hand_path = descend(np.zeros(2), _X_hand, hand_y, hand_rate, steps=1)
hand_p = sigmoid(_X_hand @ hand_path[0])
hand_gradient = gradient(hand_path[0], _X_hand, hand_y)
hand_losses = [log_loss(_X_hand @ position, hand_y) for position in hand_path]

# Descent. The two middle points swap labels, so that the loss has a minimum. Each position is (b, w).
descent_labels = np.array([0, 0, 0, 0, 1, 0, 1, 1, 1, 1])
swapped = np.flatnonzero(descent_labels != values.labels)
_X = with_bias(values.points)
descent_start = np.array([4.0, -2.0])
descent_rate = 1.0
descent_rates = [0.1, descent_rate, 3.0, 25.0]
descent_reach = 5  # the largest w on the explorable's map
descent_steps = 60
descent_map = every_setting(values.points, descent_labels, values.w_slider.stops, values.b_slider.stops)
descent_path = descend(descent_start, _X, descent_labels, descent_rate, descent_steps)
descent_losses = [log_loss(_X @ position, descent_labels) for position in descent_path]
always_falls = np.all(np.diff(descent_losses) < 0)
steps_shorten = np.all(np.diff(np.linalg.norm(np.diff(descent_path, axis=0), axis=1)) < 0)
descent_best = fit_logistic(_X, descent_labels)
least_loss = log_loss(_X @ descent_best, descent_labels)
_slow, *_, _fast = (descend(descent_start, _X, descent_labels, rate, descent_steps) for rate in descent_rates)
slow_loss = log_loss(_X @ _slow[-1], descent_labels)
fast_reach = _fast[:, 1].max()
_late = _fast[-10:, 1] - descent_best[1]
fast_bounces = _late.min() < -0.2 and _late.max() > 0.2

# What train.py does, step by step.
train_rate, train_steps = 10, 1000
_X_raw = with_bias(_birds.flipper)
raw_path = descend(np.zeros(2), _X_raw, _birds.gentoo, train_rate, train_steps)
raw_classes = len(set(classify(_X_raw @ raw_path[-1])))
gentoos = _birds.gentoo.sum()
flipper_mean, flipper_spread = _birds.flipper.mean(), _birds.flipper.std()
_X_scaled = with_bias((_birds.flipper - flipper_mean) / flipper_spread)
scaled_b, scaled_w = descend(np.zeros(2), _X_scaled, _birds.gentoo, train_rate, train_steps)[-1]
trained_boundary = flipper_mean - flipper_spread * scaled_b / scaled_w
gentle_rate = 0.0001
_gentle_path = descend(np.zeros(2), _X_raw, _birds.gentoo, gentle_rate, train_steps)
gentle_b = _gentle_path[-1, 0]
gentle_is_calm = np.all(np.diff([log_loss(_X_raw @ position, _birds.gentoo) for position in _gentle_path]) < 0)

# Exercises.
task_x, task_y = 2, 0
_X_task, _y_task = with_bias([task_x]), np.array([task_y])
task_path = descend(np.array([-1, 0.5]), _X_task, _y_task, hand_rate, steps=1)
task_gradient = gradient(task_path[0], _X_task, _y_task)
task_scores = task_path @ _X_task[0]
task_p = sigmoid(task_scores)
nudge = 0.001
nudged_by = log_loss(_X_task @ (task_path[0] + [0, nudge]), _y_task) - log_loss(_X_task @ task_path[0], _y_task)
gentoo_share = _birds.gentoo.mean()
lone_bias = logit(gentoo_share)
mass_column = 5
