"""From probabilities to decisions: thresholds, and the mistakes that each one makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linear.arrays import Floats, Labels
from linear.logistic import fit_logistic
from linear.sigmoid import sigmoid


@dataclass(frozen=True)
class Confusion:
    threshold: float
    hits: int
    misses: int
    false_alarms: int
    rejections: int

    @property
    def recall(self) -> float | None:
        return share(self.hits, self.misses)

    @property
    def precision(self) -> float | None:
        return share(self.hits, self.false_alarms)

    def cost(self, miss_cost: float, alarm_cost: float) -> float:
        return miss_cost * self.misses + alarm_cost * self.false_alarms


@dataclass(frozen=True)
class Group:
    """The examples whose p is from `low` up to `high`, and how many of class 1 were promised and found among them."""

    low: float
    high: float
    size: int
    promised: float
    found: int


def share(right: int, wrong: int) -> float | None:
    return right / (right + wrong) if right + wrong else None


def confusion(p: Floats, y: Labels, threshold: float) -> Confusion:
    """Count the four outcomes of saying "class 1" whenever p ≥ threshold."""
    yes, true = p >= threshold, y == 1
    return Confusion(
        threshold,
        hits=int(np.sum(yes & true)),
        misses=int(np.sum(~yes & true)),
        false_alarms=int(np.sum(yes & ~true)),
        rejections=int(np.sum(~yes & ~true)),
    )


def cheapest_threshold(miss_cost: float, alarm_cost: float) -> float:
    """Return the p above which saying "class 1" costs less on average, if p is calibrated."""
    return alarm_cost / (alarm_cost + miss_cost)


def held_out_probabilities(X: Floats, y: Labels, parts: int) -> Floats:
    """Deal the examples into parts, and give each part its p from a model fitted to the others."""
    part, p = np.arange(len(y)) % parts, np.empty(len(y))
    for k in range(parts):
        p[part == k] = sigmoid(X[part == k] @ fit_logistic(X[part != k], y[part != k]))
    return p


def calibration(p: Floats, y: Labels, edges: Sequence[float]) -> list[Group]:
    group = np.digitize(p, edges[1:-1])
    return [
        Group(low, high, int(np.sum(group == k)), float(p[group == k].sum()), int(y[group == k].sum()))
        for k, (low, high) in enumerate(pairwise(edges))
    ]
