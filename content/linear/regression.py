"""Fitting numbers: least squares and least absolute error."""

from itertools import combinations

import numpy as np

from linear.arrays import Floats, check_data, column_sizes
from linear.losses import mean_absolute_error
from linear.score import with_bias


# Of several best fits this returns the shortest. Scaling would change which that is, so they are found unscaled.
def least_squares(X: Floats, y: Floats) -> Floats:
    check_data(X, y)
    size = column_sizes(X)
    theta, _, rank, _ = np.linalg.lstsq(X / size, y)
    if rank == len(theta):
        return np.asarray(theta / size)
    return np.asarray(np.linalg.lstsq(X, y)[0])


def squared_error_gradient(w: Floats, X: Floats, y: Floats) -> Floats:
    """Return the gradient of half the MSE."""
    return X.T @ (X @ w - y) / len(y)


def least_absolute_line(x: Floats, y: Floats) -> Floats:
    """Return the bias and weight of a line with the least MAE.

    Some best line passes through two of the points, so trying every pair is exact. The time is cubic in the
    number of points: beyond a few hundred, solve it as a linear program.
    """
    X = with_bias(x)
    check_data(X, y)
    pairs = [[i, j] for i, j in combinations(range(len(x)), 2) if x[i] != x[j]]
    if not pairs:
        raise ValueError("a line needs two points with different x")
    lines = (np.asarray(np.linalg.solve(X[pair], y[pair]), dtype=float) for pair in pairs)
    return min(lines, key=lambda w: mean_absolute_error(X @ w, y))
