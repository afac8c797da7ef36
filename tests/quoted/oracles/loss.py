"""Oracles for chapter 3."""

from fractions import Fraction
from itertools import pairwise
from types import SimpleNamespace as Record

import numpy as np
import statsmodels.api as sm
from scipy import special, stats
from sklearn.linear_model import Lasso, LinearRegression, QuantileRegressor, Ridge
from sklearn.metrics import hinge_loss, root_mean_squared_error
from sklearn.preprocessing import StandardScaler

from quoted.oracles.tools import (
    LABELS,
    POINTS,
    dot,
    errors,
    every_setting,
    fractions,
    likelihood,
    log_loss,
    logit,
    mp,
    ols,
    penalised_logit,
    sigmoid,
    slider,
    with_round_off,
)

HAND_RATE = Fraction("0.4")


def oracles(birds):
    losses = outliers() | overfitting(birds) | classes_by_least_squares(birds) | odds(birds) | hinge()
    return losses | by_hand() | descent() | training(birds) | exercises(birds)


def least_absolute(y, x):
    fit = QuantileRegressor(quantile=0.5, alpha=0).fit(np.asarray(x, float)[:, None], np.asarray(y, float))
    return [fit.intercept_, fit.coef_.item()]


def outliers():
    misses = fractions("1 -2 6")
    x = fractions("0.7 1.6 2.9 3.8 5.1 5.9 7.2 8.3 9.4")
    before = fractions("1.8 2.7 2.9 3.9 4.1 4.9 5.6 5.8 6.6")
    after = [*before[:7], 13, *before[8:]]
    sideways = [*x[:7], 30, *x[8:]]
    return {
        "misses": misses,
        "small_mse": dot(misses, misses) / len(misses),
        "small_mae": sum(map(abs, misses)) / len(misses),
        "worst_share": max(misses, key=abs) ** 2 / dot(misses, misses),
        "line_x": x,
        "line_y": before,
        "outlier_index": 7,
        "outlier_height": after[7],
        "outlier_y": after,
        "outlier_slider": slider("0 14 0.1"),
        "mse_before": ols(before, x).params,
        "mse_after": ols(after, x).params,
        "mae_before": least_absolute(before, x),
        "farther": 10,
        "mae_far": least_absolute([*before[:7], 10 * after[7], *before[8:]], x),
        "sideways_x": sideways[7],
        "mae_sideways": least_absolute(before, sideways),
        "mae_after": least_absolute(after, x),
    }


def overfitting(birds):
    measured = birds[["flipper", "bill_length", "bill_depth"]]
    noise = np.random.RandomState(0).standard_normal((len(birds), 12))
    train, test = birds.index[::14], birds.index.difference(birds.index[::14])
    l2, l1 = fractions("0.3 100")
    X, y = np.hstack([measured, noise]), birds.mass
    X = StandardScaler().fit(X[train]).transform(X)

    def trial(model, prune=0, X=X):
        model.fit(X[train], y[train])
        model.coef_[np.abs(model.coef_).argsort()[:prune]] = 0
        seen, unseen = (root_mean_squared_error(y[rows], model.predict(X[rows])) for rows in (train, test))
        weights = [model.intercept_, *model.coef_]
        return Record(weights=weights, zeros=list(model.coef_).count(0), train_error=seen, test_error=unseen)

    # The article adds its penalties to the MSE. Ridge adds them to the sum of squares, and Lasso to half the MSE.
    lasso = Lasso(alpha=float(l1 / 2), tol=1e-14, max_iter=100_000)
    with_l1 = trial(lasso)
    return {
        "real_features": measured.shape[1],
        "noise_features": noise.shape[1],
        "train_size": len(train),
        "test_size": len(test),
        "l2_penalty": l2,
        "l1_penalty": l1,
        "unpenalised": trial(LinearRegression()),
        "with_l2": trial(Ridge(alpha=float(l2 * len(train)))),
        "with_l1": with_l1,
        "noise_kept": np.count_nonzero(lasso.coef_[-noise.shape[1] :]),
        "flipper_only": trial(LinearRegression(), X=X[:, :1]),
        "r2_with_bill": ols(y, measured).rsquared,
        "pruned": trial(LinearRegression(), prune=with_l1.zeros),
    }


def line_on_labels(y, x):
    fit = ols(y, x)
    b, w = fit.params
    return Record(
        w=w,
        b=b,
        weights=[b, w],
        outputs=fit.predict(),
        predicted=fit.predict() >= 0.5,
        boundary=with_round_off((0.5 - b) / w),
        errors=errors(fit),
    )


def classes_by_least_squares(birds):
    far_point = 50
    far = [*LABELS, 1], [*POINTS, far_point]
    far_curve, by_mass = penalised_logit(*far), logit(birds.gentoo, birds.mass)
    return {
        "gentoo_line": line_on_labels(birds.gentoo, birds.flipper),
        "outside": sum(not 0 <= output <= 1 for output in ols(birds.gentoo, birds.flipper).predict()),
        "far_point": far_point,
        "near_line": line_on_labels(LABELS, POINTS),
        "far_line": line_on_labels(*far),
        "far_y": far[0],
        "far_x": far[1],
        "far_curve": far_curve,
        "far_cost": with_round_off(float(log_loss(far_curve.w, 0, [1], [far_point]))),  # its bias is zero by symmetry
        "by_mass_line": line_on_labels(birds.gentoo, birds.mass),
        "by_mass_curve": Record(errors=errors(by_mass), boundary=-by_mass.params[0] / by_mass.params[1]),
    }


def odds(birds):
    chances, verdicts = fractions("0.1 0.5 0.8 0.9"), fractions("0.9 0.5 0.1 0.01")
    w, b = 1, 0
    truth, belief = [0.8, 0.2], [0.6, 0.4]
    return {
        "chances": chances,
        "odds": [p / (1 - p) for p in chances],
        "log_odds": [mp.log(p / (1 - p)) for p in chances],
        "odds_per_mm": mp.exp(logit(birds.gentoo, birds.flipper).params[1]),
        "verdicts": verdicts,
        "surprises": [-mp.log(p) for p in verdicts],
        "opening": Record(w=w, b=b, loss=log_loss(w, b)),
        "likelihood": likelihood(w, b),
        "surprise_sum": -mp.log(likelihood(w, b)),
        "truth": truth,
        "belief": belief,
        "example_cross_entropy": -special.xlogy(truth, belief).sum(),
        "example_entropy": stats.entropy(truth),
        "example_kl": stats.entropy(truth, belief),
    }


def hinge():
    margins = [-2, 0, 1, 3]
    return {
        "margins": margins,
        "hinge_losses": [hinge_loss([1, -1], [s, -s]) for s in margins],
        "margin_losses": [-mp.log(sigmoid(s)) for s in margins],
    }


def walk(points, labels, start, rate, steps):
    """Descend, with each position as (b, w). Slopes are by differences, so that no formula is taken on trust."""

    def loss(b, w):
        return log_loss(w, b, labels, points)

    path, gradients = [[mp.mpf(x) for x in start]], []
    for _ in range(steps):
        gradients.append([mp.diff(loss, path[-1], orders) for orders in [(1, 0), (0, 1)]])
        path.append([x - rate * slope for x, slope in zip(path[-1], gradients[-1], strict=True)])
    return Record(path=path, gradients=gradients, losses=[loss(*position) for position in path])


def climb(model, start, rate, steps):
    """Follow statsmodels' own slope of the log-likelihood, which is quicker than `walk`."""
    path = [np.array(start, float)]
    with np.errstate(over="ignore"):
        for _ in range(steps):
            path.append(path[-1] + rate * model.score(path[-1]) / len(model.endog))
    return path


def falls(numbers):
    return all(later < earlier for earlier, later in pairwise(numbers))


def by_hand():
    x, y = [-2, 1, 2, 3], [0, 1, 1, 1]
    step = walk(x, y, [0, 0], HAND_RATE, 1)
    return {
        "hand_x": x,
        "hand_y": y,
        "hand_p": [sigmoid(0)] * len(x),
        "hand_rate": HAND_RATE,
        "hand_gradient": step.gradients[0],
        "hand_path": step.path,
        "hand_losses": step.losses,
    }


def descent():
    labels = [0, 0, 0, 0, 1, 0, 1, 1, 1, 1]
    start, rate, steps = [4, -2], Fraction(1), 60
    walked, best = walk(POINTS, labels, start, rate, steps), logit(labels, POINTS)
    slow, fast = (climb(best.model, start, each, steps) for each in (0.1, 25))
    late = [w - best.params[1] for _, w in fast[-10:]]
    lengths = [mp.hypot(*gradient) for gradient in walked.gradients]
    return {
        "descent_start": start,
        "descent_rate": rate,
        "descent_rates": fractions("0.1 1 3 25"),
        "descent_steps": steps,
        "descent_losses": walked.losses,
        "descent_labels": labels,
        "swapped": [place for place, label in enumerate(labels) if label != LABELS[place]],
        "descent_map": every_setting(labels),
        "descent_reach": 5,
        "descent_path": walked.path,
        "descent_best": [with_round_off(best.params[0]), best.params[1]],
        "always_falls": falls(walked.losses),
        "steps_shorten": falls(lengths),
        "least_loss": -best.llf / len(POINTS),
        "slow_loss": -best.model.loglike(slow[-1]) / len(POINTS),
        "fast_reach": max(w for _, w in fast),
        "fast_bounces": min(late) < -0.2 and max(late) > 0.2,
    }


def training(birds):
    fit, gentle_rate = logit(birds.gentoo, birds.flipper), 0.0001
    raw, gentle = (climb(fit.model, [0, 0], rate, steps=1000) for rate in (10, gentle_rate))
    return {
        "gentoos": birds.gentoo.sum(),
        "flipper_mean": birds.flipper.mean(),
        "raw_path": raw,
        "raw_classes": len(set(fit.model.exog @ raw[-1] >= 0)),
        "gentle_rate": gentle_rate,
        "gentle_b": gentle[-1][0],
        "gentle_is_calm": falls(-fit.model.loglike(position) for position in gentle),
        "trained_boundary": -fit.params[0] / fit.params[1],
    }


def exercises(birds):
    x, y, (b, w), nudge = 2, 0, [-1, 0.5], Fraction("0.001")
    step = walk([x], [y], [b, w], HAND_RATE, 1)
    scores = [w * x + b for b, w in step.path]
    lone = sm.Logit(birds.gentoo.to_numpy(), np.ones(len(birds))).fit(disp=False, tol=1e-12)
    return {
        "task_x": x,
        "task_y": y,
        "task_path": step.path,
        "task_gradient": step.gradients[0],
        "task_scores": scores,
        "task_p": [sigmoid(z) for z in scores],
        "nudge": nudge,
        "nudged_by": log_loss(w + nudge, b, [y], [x]) - step.losses[0],
        "gentoo_share": lone.predict()[0],
        "lone_bias": lone.params[0],
        "mass_column": list(birds).index("mass"),
    }
