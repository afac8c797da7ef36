"""What the oracles share: exact arithmetic, and other people's fitting code."""

from fractions import Fraction
from types import SimpleNamespace as Record

import mpmath
import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression

mp = mpmath.mp.clone()
mp.dps = 50

MEASUREMENTS = {
    "bill_length_mm": "bill_length",
    "bill_depth_mm": "bill_depth",
    "flipper_length_mm": "flipper",
    "body_mass_g": "mass",
}


def read_birds(csv):
    birds = pd.read_csv(csv).dropna(subset=list(MEASUREMENTS)).rename(columns=MEASUREMENTS)
    return birds.assign(gentoo=(birds.species == "Gentoo").astype(int)).reset_index(drop=True)


def fractions(text):
    return [Fraction(word) for word in text.split()]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def sigmoid(z):
    return 1 / (1 + mp.exp(-z))


POINTS = fractions("-4.5 -3.2 -2.1 -1.3 -0.5 0.5 1.3 2.1 3.2 4.5")
LABELS = [0] * 5 + [1] * 5
WEIGHT_PENALTY = Fraction("0.01")


def count_right(w, b):
    return sum((w * x + b >= 0) == y for x, y in zip(POINTS, LABELS, strict=True))


def likelihood(w, b, labels=LABELS, points=POINTS):
    return mp.fprod(sigmoid(w * x + b if y else -w * x - b) for x, y in zip(points, labels, strict=True))


def log_loss(w, b, labels=LABELS, points=POINTS):
    return -mp.log(likelihood(w, b, labels, points)) / len(points)


def ols(y, X):
    return sm.OLS(np.asarray(y, float), sm.add_constant(np.asarray(X, float))).fit()


def logit(y, X):
    return sm.Logit(np.asarray(y, float), sm.add_constant(np.asarray(X, float))).fit(disp=False, tol=1e-12)


def errors(fit):
    """Count the mistakes of a statsmodels fit that says class 1 from an output of one half."""
    return int(np.sum((fit.predict() >= 0.5) != fit.model.endog))


def penalised_logit(y, x):
    """Minimise the mean log-loss + λw². scikit-learn minimises C · Σ loss + w²/2."""
    X = np.asarray(x, float)[:, None]
    fit = LogisticRegression(C=float(1 / (2 * WEIGHT_PENALTY * len(y))), solver="newton-cholesky", tol=1e-13).fit(X, y)
    return Record(w=fit.coef_.item(), b=fit.intercept_.item())
