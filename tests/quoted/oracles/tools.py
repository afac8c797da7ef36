"""What the oracles share: exact arithmetic, and other people's fitting code."""

from fractions import Fraction
from types import SimpleNamespace as Record

import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import special
from sklearn.linear_model import LogisticRegression

mp = mpmath.mp.clone()
mp.dps = 50

CSV = "content/data/penguins.csv"
MEASUREMENTS = {
    "bill_length_mm": "bill_length",
    "bill_depth_mm": "bill_depth",
    "flipper_length_mm": "flipper",
    "body_mass_g": "mass",
}


def read_birds(root):
    birds = pd.read_csv(root / CSV).dropna(subset=list(MEASUREMENTS)).rename(columns=MEASUREMENTS)
    return birds.assign(gentoo=(birds.species == "Gentoo").astype(int)).reset_index(drop=True)


def fractions(text):
    return [Fraction(word) for word in text.split()]


def with_round_off(value):
    """For what is zero, or close to it, by cancellation."""
    return pytest.approx(value, rel=1e-6, abs=1e-9)


def slider(text):
    low, high, step = fractions(text)
    return Record(low=low, high=high, step=step, stops=[low + step * i for i in range((high - low) // step + 1)])


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def sigmoid(z):
    return 1 / (1 + mp.exp(-z))


POINTS = fractions("-4.5 -3.2 -2.1 -1.3 -0.5 0.5 1.3 2.1 3.2 4.5")
LABELS = [0] * 5 + [1] * 5
WEIGHT_PENALTY = Fraction("0.01")
W_SLIDER, B_SLIDER = slider("-3 3 0.1"), slider("-6 6 0.1")


def count_right(w, b):
    return sum((w * x + b >= 0) == y for x, y in zip(POINTS, LABELS, strict=True))


def likelihood(w, b, labels=LABELS, points=POINTS):
    return mp.fprod(sigmoid(w * x + b if y else -w * x - b) for x, y in zip(points, labels, strict=True))


def log_loss(w, b, labels=LABELS, points=POINTS):
    margins = (w * x + b if y else -w * x - b for x, y in zip(points, labels, strict=True))
    return mp.fsum(mp.log1p(mp.exp(-margin)) for margin in margins) / len(points)


def every_setting(labels):
    """Count in exact whole numbers, with a row for each b and a column for each w."""
    w, b, x = (np.array([int(10 * number) for number in each]) for each in (W_SLIDER.stops, B_SLIDER.stops, POINTS))
    scores = np.add.outer(10 * b, np.outer(w, x))
    right = ((scores >= 0) == np.array(labels, bool)).sum(axis=2)
    loss = -special.log_expit(np.where(labels, scores, -scores) / 100).mean(axis=2)
    _, *lowest = min((loss[i, j], w[j] / 10, b[i] / 10) for i, j in np.ndindex(loss.shape))
    perfect = (right == len(labels)).sum()
    return Record(w=w / 10, b=b / 10, right=right, loss=loss, size=w.size * b.size, perfect=perfect, lowest=lowest)


def ols(y, X):
    return sm.OLS(np.asarray(y, float), sm.add_constant(np.asarray(X, float))).fit()


def logit(y, X):
    return sm.Logit(np.asarray(y, float), sm.add_constant(np.asarray(X, float))).fit(disp=False, tol=1e-12)


def errors(fit):
    """Count the mistakes of a statsmodels fit that says class 1 from an output of one half."""
    return int(np.sum((fit.predict() >= 0.5) != fit.model.endog))


def penalised_logit(y, x, penalty=WEIGHT_PENALTY):
    """Minimise the mean log-loss + λw². scikit-learn minimises C · Σ loss + w²/2."""
    X = np.asarray(x, float)[:, None]
    fit = LogisticRegression(alpha=float(2 * penalty * len(y)), solver="newton-cholesky", tol=1e-13).fit(X, y)
    w, b, predicted = fit.coef_.item(), fit.intercept_.item(), fit.predict(X)
    return Record(
        w=w,
        b=with_round_off(b),
        weights=[with_round_off(b), w],
        outputs=list(fit.predict_proba(X)[:, 1]),
        predicted=predicted,
        errors=np.sum(predicted != y),
        boundary=with_round_off(-b / w),
        loss=log_loss(w, b, y, x),
    )
