"""Stand-ins for the sigmoid that need no exponential."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linear.arrays import Floats
from linear.sigmoid import sigmoid

RATIONAL_UNTIL = 1.7
FLAT_FROM = 3.0


@dataclass(frozen=True)
class Gap:
    size: float
    at: float


def hard_sigmoid(z: Floats, slope: float) -> Floats:
    """The slope is 0.2 in Theano and Keras 2, and 1/6 in Keras 3 and PyTorch."""
    return np.clip(slope * z + 0.5, 0.0, 1.0)


# Theano's approximation: tanh(z/2) in three pieces, rescaled.
def ultra_fast_sigmoid(z: Floats) -> Floats:
    u = np.abs(z) / 2
    rational = 1.5 * u / (1 + u)
    straight = 0.935409070603099 + 0.0458812946797165 * (u - RATIONAL_UNTIL)
    t = np.select([u < RATIONAL_UNTIL, u < FLAT_FROM], [rational, straight], 0.99505475368673)
    return np.asarray((1 + np.sign(z) * t) / 2)


def largest_gap(curve: Callable[[Floats], Floats]) -> Gap:
    """Return the curve's greatest distance from the sigmoid, trying z from 0 to 10 in thousandths.

    Each curve here is symmetric like the sigmoid, and flat well before 10.
    """
    z = np.arange(10_001) / 1000
    gaps = np.abs(curve(z) - sigmoid(z))
    return Gap(float(gaps.max()), float(z[gaps.argmax()]))
