"""Many classes: softmax, its loss and its fit, and one-vs-rest beside it. W has a column for each class."""

import numpy as np

from linear.arrays import Floats, Labels, check_data
from linear.logistic import fit_logistic
from linear.newton import minimise, whitening
from linear.penalties import penalty_rows
from linear.separation import check_overlap


def softmax(z: Floats) -> Floats:
    top = z.max(axis=-1, keepdims=True)
    e = np.exp(z - top)
    total = e.sum(axis=-1, keepdims=True)
    p: Floats = e / total
    return p


def one_hot(y: Labels, classes: int) -> Floats:
    return np.eye(classes)[y]


def softmax_loss(z: Floats, y: Labels) -> float:
    """Return the mean cross-entropy, finite for all finite scores."""
    true_scores = z[np.arange(len(y)), y]
    return float(np.mean(np.logaddexp.reduce(z - true_scores[:, None], axis=1)))


def softmax_gradient(W: Floats, X: Floats, y: Labels) -> Floats:
    return X.T @ (softmax(X @ W) - one_hot(y, W.shape[1])) / len(y)


def softmax_hessian(W: Floats, X: Floats) -> Floats:
    """Return the second derivatives, in the order of `W.ravel()`."""
    p = softmax(X @ W)
    spread = p[:, :, None] * (np.eye(W.shape[1]) - p[:, None, :])
    return np.asarray(np.einsum("ni,nj,nkl->ikjl", X, X, spread).reshape(W.size, W.size) / len(X))


def count_classes(y: Labels) -> int:
    present = set(y.tolist())
    if y.dtype.kind not in "iu" or len(present) < 2 or present != set(range(len(present))):
        raise ValueError("the labels must be the integers 0, 1, …, m − 1 with m ≥ 2, and each must occur")
    return len(present)


def fit_softmax(X: Floats, y: Labels, penalty: float = 0.0) -> Floats:
    """Minimise the mean cross-entropy + penalty · Σ W², the biases aside. The features need no scaling.

    Adding one vector to every column of W changes no probability, so each row is made to sum to zero.
    Raises SeparableError if there is no minimum.
    """
    check_data(X, y)
    classes = count_classes(y)
    rows = penalty_rows(X, penalty)
    T = whitening(np.vstack([X, rows]))
    Z, R = X @ T, rows @ T
    shape = Z.shape[1], classes
    zero_sum = np.kron(np.eye(Z.shape[1]), np.vstack([np.eye(classes - 1), -np.ones(classes - 1)]))
    price = zero_sum.T @ np.kron(2 * R.T @ R / len(y), np.eye(classes)) @ zero_sum
    if not penalty:
        true_minus_other = one_hot(y, classes)[:, None, :] - np.eye(classes)
        check_overlap(np.einsum("ni,nkl->nkil", Z, true_minus_other).reshape(len(y) * classes, -1))

    def weights(u: Floats) -> Floats:
        return (zero_sum @ u).reshape(shape)

    best = minimise(
        loss=lambda u: softmax_loss(Z @ weights(u), y) + float(u @ price @ u) / 2,
        gradient=lambda u: softmax_gradient(weights(u), Z, y).ravel() @ zero_sum + price @ u,
        hessian=lambda u: zero_sum.T @ softmax_hessian(weights(u), Z) @ zero_sum + price,
        size=len(price),
    )
    return T @ weights(best)


def fit_one_vs_rest(X: Floats, y: Labels, penalty: float = 0.0) -> Floats:
    """Fit one logistic regression for each class, against all the others."""
    return np.column_stack([fit_logistic(X, (y == k).astype(np.int64), penalty) for k in range(count_classes(y))])
