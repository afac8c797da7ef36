"""Ways to measure how wrong a model is. Logarithms are natural."""

import numpy as np

from linear.arrays import Floats, Labels


def mean_squared_error(predicted: Floats, y: Floats) -> float:
    return float(np.mean((predicted - y) ** 2))


def root_mean_squared_error(predicted: Floats, y: Floats) -> float:
    return float(np.sqrt(mean_squared_error(predicted, y)))


def mean_absolute_error(predicted: Floats, y: Floats) -> float:
    return float(np.mean(np.abs(predicted - y)))


def point_losses(z: Floats, y: Labels) -> Floats:
    margin = np.where(y == 1, z, -z)
    return np.logaddexp(0.0, -margin)


def log_loss(z: Floats, y: Labels) -> float:
    return float(np.mean(point_losses(z, y)))


def cross_entropy(q: Floats, p: Floats) -> float:
    """Return −Σ q ln p for a true distribution q and a model's p. An impossible class adds nothing."""
    return float(-np.sum(q[q > 0] * np.log(p[q > 0])))


def entropy(q: Floats) -> float:
    return cross_entropy(q, q)


def kl_divergence(q: Floats, p: Floats) -> float:
    return float(np.sum(q[q > 0] * np.log(q[q > 0] / p[q > 0])))
