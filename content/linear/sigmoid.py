"""The sigmoid, its inverse and its slope."""

import math

import numpy as np
from numpy.typing import ArrayLike

from linear.arrays import Floats

SURE_ODDS = 99


def sigmoid(z: ArrayLike) -> Floats:
    z = np.asarray(z, dtype=float)
    e = np.exp(-np.abs(z))
    top = np.where(z >= 0, 1.0, e)
    p: Floats = top / (1 + e)
    return p


def sigmoid_slope(z: Floats) -> Floats:
    # p(1 − p) would round to zero as soon as p rounds to one.
    return sigmoid(z) * sigmoid(-z)


def logit(p: ArrayLike) -> Floats:
    """Return the log-odds: the score whose sigmoid is p."""
    p = np.asarray(p, dtype=float)
    z: Floats = np.log(p) - np.log1p(-p)
    return z


def band_width(w: float) -> float:
    """Return how far x must travel to take p from 0.01 to 0.99."""
    return 2 * math.log(SURE_ODDS) / abs(w) if w else math.inf


def plain_form(z: float) -> float:
    """The textbook formula. Overflows for very negative z."""
    return 1 / (1 + math.exp(-z))


def mirrored_form(z: float) -> float:
    """The same function on paper. Overflows for very positive z."""
    return math.exp(z) / (1 + math.exp(z))
