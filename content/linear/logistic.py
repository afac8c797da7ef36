"""Logistic regression: its gradient, plain descent, and a fit that needs no tuning."""

import numpy as np

from linear.arrays import Floats, Labels, check_data
from linear.losses import log_loss
from linear.newton import minimise, whitening
from linear.penalties import penalty_rows
from linear.separation import check_overlap
from linear.sigmoid import sigmoid, sigmoid_slope


def gradient(theta: Floats, X: Floats, y: Labels) -> Floats:
    p = sigmoid(X @ theta)
    return X.T @ (p - y) / len(y)


def descend(theta: Floats, X: Floats, y: Labels, rate: float, steps: int) -> Floats:
    path = [theta]
    for _ in range(steps):
        slope = gradient(theta, X, y)
        theta = theta - rate * slope
        path.append(theta)
    return np.array(path)


def fit_logistic(X: Floats, y: Labels, penalty: float = 0.0) -> Floats:
    """Minimise the mean log-loss + penalty · Σ w², the bias aside. The features need no scaling.

    Raises SeparableError if there is no minimum.
    """
    check_data(X, y)
    if set(y.tolist()) != {0, 1}:
        raise ValueError("the labels must be 0 and 1, and both must occur")
    rows = penalty_rows(X, penalty)
    T = whitening(np.vstack([X, rows]))
    Z, R = X @ T, rows @ T
    price = 2 * R.T @ R / len(y)
    if not penalty:
        check_overlap(np.where(y[:, None] == 1, Z, -Z))
    return T @ minimise(
        loss=lambda u: log_loss(Z @ u, y) + float(u @ price @ u) / 2,
        gradient=lambda u: gradient(u, Z, y) + price @ u,
        hessian=lambda u: Z.T * sigmoid_slope(Z @ u) @ Z / len(y) + price,
        size=Z.shape[1],
    )
