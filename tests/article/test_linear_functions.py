"""The article's functions against independent references, and each identity that its text states."""

import math
from fractions import Fraction
from itertools import product

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special, stats
from sklearn import metrics

from linear.approximations import hard_sigmoid, largest_gap, ultra_fast_sigmoid
from linear.decisions import cheapest_threshold, confusion
from linear.gates import corners, gate, linear_truth_tables, most_right
from linear.logistic import descend, gradient
from linear.losses import (
    cross_entropy,
    entropy,
    kl_divergence,
    log_loss,
    mean_absolute_error,
    mean_squared_error,
    point_losses,
    root_mean_squared_error,
)
from linear.regression import squared_error_gradient
from linear.score import boundary, classify, with_bias
from linear.sigmoid import band_width, logit, mirrored_form, plain_form, sigmoid, sigmoid_slope
from linear.simulator import Slider, every_setting, setting
from linear.softmax import one_hot, softmax, softmax_gradient, softmax_hessian, softmax_loss

pytestmark = pytest.mark.filterwarnings("error")

Z = np.linspace(-12, 12, 97)
POINTS = np.array([-4.5, -3.2, -2.1, -1.3, -0.5, 0.5, 1.3, 2.1, 3.2, 4.5])
LABELS = np.repeat([0, 1], 5)


@pytest.fixture
def rng():
    return np.random.default_rng(7)


def slopes(f, at, h=1e-6):
    """Central differences, with one row for each entry of `at`."""
    nudges = h * np.eye(at.size).reshape(at.size, *at.shape)
    return np.array([(f(at + nudge) - f(at - nudge)) / (2 * h) for nudge in nudges])


@given(st.floats(-700, 700))
def test_sigmoid_and_its_loss_and_slope_keep_their_digits(z):
    with mpmath.workdps(50):
        e = mpmath.exp(-mpmath.mpf(z))
        expected = [float(1 / (1 + e)), float(mpmath.log1p(e)), float(e / (1 + e) ** 2)]
    score = np.array([z])
    assert_allclose([sigmoid(z), log_loss(score, np.array([1])), sigmoid_slope(score)[0]], expected, rtol=2e-15)


def test_extreme_scores_neither_overflow_nor_warn():
    z = np.array([-1e308, -1000, 1000, 1e308])
    assert_array_equal(sigmoid(z), [0, 0, 1, 1])
    assert_array_equal(point_losses(z, np.array([1, 1, 1, 0])), [1e308, 1000, 0, 1e308])
    assert_array_equal(softmax(np.array([[1e4, 0, -1e4], [-1e4, -1e4, -2e4]])), [[1, 0, 0], [0.5, 0.5, 0]])
    assert softmax_loss(np.array([[1e4, 0, -1e4]]), np.array([2])) == 2e4


def test_the_naive_forms_fail_as_the_article_says():
    assert special.expit(-710.0) == 0 < sigmoid(-710.0)
    assert plain_form(-1e-16) - mirrored_form(-1e-16) == math.ulp(0.4)
    assert 0 < plain_form(-709) < 1e-300
    with pytest.raises(OverflowError):
        plain_form(-710)
    with pytest.warns(RuntimeWarning, match="overflow"):
        infinite = np.exp(710.0)
    with pytest.warns(RuntimeWarning, match="invalid"):
        assert np.isnan(infinite / (1 + infinite))


def test_sigmoid_rounds_to_one_from_53_ln_2():
    edge = 53 * math.log(2)
    assert sigmoid(edge - 1e-9) < 1 == sigmoid(edge + 1e-9)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        pytest.param(lambda z: sigmoid(-z), lambda z: 1 - sigmoid(z), id="symmetry"),
        pytest.param(np.vectorize(plain_form), sigmoid, id="plain form"),
        pytest.param(np.vectorize(mirrored_form), sigmoid, id="mirrored form"),
        pytest.param(lambda z: logit(sigmoid(z)), lambda z: z, id="the score is the log-odds"),
        pytest.param(np.tanh, lambda z: 2 * sigmoid(2 * z) - 1, id="tanh"),
        pytest.param(np.tanh, lambda z: (np.exp(z) - np.exp(-z)) / (np.exp(z) + np.exp(-z)), id="tanh by exponentials"),
        pytest.param(sigmoid_slope, lambda z: np.exp(-z) / (1 + np.exp(-z)) ** 2, id="slope by the chain rule"),
        pytest.param(
            lambda z: sigmoid(z) ** (np.cos(z) > 0) * (1 - sigmoid(z)) ** (1 - (np.cos(z) > 0)),
            lambda z: np.exp(-point_losses(z, np.cos(z) > 0)),
            id="Bernoulli",
        ),
        pytest.param(sigmoid_slope, lambda z: sigmoid(z) * (1 - sigmoid(z)), id="slope"),
        pytest.param(sigmoid_slope, lambda z: np.diag(slopes(sigmoid, z)), id="slope by differences"),
        pytest.param(lambda z: classify(z), lambda z: special.expit(z) >= 0.5, id="z ≥ 0 is p ≥ 0.5"),
        pytest.param(
            lambda z: softmax(np.column_stack([np.cos(z), z]))[:, 1],
            lambda z: sigmoid(z - np.cos(z)),
            id="two-class softmax",
        ),
    ],
)
def test_identity(left, right):
    assert_allclose(left(Z), right(Z), rtol=0, atol=1e-9)


@pytest.mark.parametrize(("w", "b"), [(1, 0), (3, 1.4), (-2, 5), (1000, 0)])
def test_boundary_band_and_steepness(w, b):
    low, middle, high = (
        optimize.brentq(lambda x, p=p: special.expit(w * x + b) - p, -50, 50, xtol=1e-15) for p in (0.01, 0.5, 0.99)
    )
    assert boundary(w, b) == pytest.approx(middle, abs=1e-12)
    assert band_width(w) == pytest.approx(abs(high - low))
    assert slopes(lambda x: sigmoid(w * x + b), np.array([middle])).item() == pytest.approx(w / 4)


def test_a_zero_weight_has_no_boundary_and_an_endless_band():
    assert boundary(0, 2) is None
    assert band_width(0) == math.inf


def test_distance_to_the_boundary_is_the_score_over_the_length_of_w():
    w, b, point = np.array([3, 2]), 1.5, np.array([-2, 4])
    nearest = optimize.minimize_scalar(lambda x: math.dist(point, (x, -(w[0] * x + b) / w[1])))
    assert nearest.fun == pytest.approx(abs(with_bias(*point[:, None]) @ [b, *w]).item() / np.linalg.norm(w))


def test_simulator_counts_exactly_at_every_setting():
    grid = every_setting(POINTS, LABELS, Slider(-3, 3, 0.1).stops, Slider(-6, 6, 0.1).stops)
    points = [Fraction(str(x)) for x in POINTS]
    expected = [
        [
            sum((Fraction(w, 10) * x + Fraction(b, 10) >= 0) == y for x, y in zip(points, LABELS, strict=True))
            for w in range(-30, 31)
        ]
        for b in range(-60, 61)
    ]
    assert_array_equal(grid.right, expected)
    assert (grid.perfect, grid.size, grid.lowest) == (465, 7381, (3, 0))
    one = setting(POINTS, LABELS, w=0.3, b=-1.7)
    assert one.right == grid.right[43, 33]
    assert grid.loss[43, 33] == pytest.approx(one.loss)
    assert one.loss == pytest.approx(metrics.log_loss(LABELS, special.expit(0.3 * POINTS - 1.7)))


def test_simulator_refuses_what_it_would_have_to_round():
    with pytest.raises(ValueError, match="whole tenths"):
        setting(POINTS, LABELS, w=0.25, b=0)


def test_regression_losses(rng):
    predicted, y = rng.normal(size=(2, 30))
    assert mean_squared_error(predicted, y) == pytest.approx(metrics.mean_squared_error(y, predicted))
    assert root_mean_squared_error(predicted, y) == pytest.approx(metrics.root_mean_squared_error(y, predicted))
    assert mean_absolute_error(predicted, y) == pytest.approx(metrics.mean_absolute_error(y, predicted))


def test_both_losses_are_negative_log_likelihoods(rng):
    z, amounts = rng.normal(size=(2, 30))
    labels = rng.integers(2, size=30)
    assert log_loss(z, labels) == pytest.approx(-stats.bernoulli.logpmf(labels, special.expit(z)).mean())
    constant = math.log(2 * math.pi) / 2
    assert mean_squared_error(z, amounts) / 2 + constant == pytest.approx(-stats.norm.logpdf(amounts, z).mean())


@pytest.mark.parametrize(("q", "p"), [(0.8, 0.6), (0.1, 0.7), (1, 0.3), (0, 0.3)])
def test_cross_entropy_is_kl_plus_entropy(q, p):
    truth, belief = np.array([q, 1.0 - q]), np.array([p, 1 - p])
    assert entropy(truth) == pytest.approx(stats.entropy(truth))
    assert kl_divergence(truth, belief) == pytest.approx(special.rel_entr(q, p) + special.rel_entr(1 - q, 1 - p))
    assert cross_entropy(truth, belief) == pytest.approx(kl_divergence(truth, belief) + entropy(truth))


def test_both_gradients_are_the_error_times_the_input(rng):
    X, w, y = with_bias(rng.normal(size=(40, 3))), rng.normal(size=4), rng.integers(2, size=40)
    assert_allclose(gradient(w, X, y), slopes(lambda w: log_loss(X @ w, y), w), atol=1e-8)
    assert_allclose(squared_error_gradient(w, X, y), slopes(lambda w: mean_squared_error(X @ w, y) / 2, w), atol=1e-8)


@pytest.mark.parametrize("y", [0, 1])
def test_slope_of_the_loss_in_p(y):
    p = np.linspace(0.1, 0.9, 9)
    measured = slopes(lambda p: point_losses(logit(p), np.full(9, y)).sum(), p)
    assert_allclose(measured, (p - y) / (p * (1 - p)), rtol=1e-6)


def test_squared_error_on_a_sigmoid_stalls_and_is_not_convex():
    squared, cross = (sigmoid(Z) - 1) ** 2, point_losses(Z, np.ones(len(Z), dtype=int))
    assert np.diff(cross, 2).min() > 0 > np.diff(squared, 2).min()
    assert abs(np.gradient(squared, Z)[0]) < 1e-4 < 0.999 < abs(np.gradient(cross, Z)[0])


def test_descent_steps_against_the_gradient():
    X, start = with_bias(POINTS), np.array([4.0, -2.0])
    path = descend(start, X, LABELS, rate=0.5, steps=5)
    steps = [-0.5 * slopes(lambda w: log_loss(X @ w, LABELS), w) for w in path[:-1]]
    assert_allclose(path, np.cumsum([start, *steps], axis=0), atol=1e-7)


def test_softmax_and_its_derivatives(rng):
    X, W, y = with_bias(rng.normal(size=(40, 2))), rng.normal(size=(3, 4)), np.arange(40) % 4
    assert_allclose(softmax(X @ W), special.softmax(X @ W, axis=1))
    assert softmax_loss(X @ W, y) == pytest.approx(metrics.log_loss(y, special.softmax(X @ W, axis=1)))
    assert_allclose(softmax_gradient(W, X, y).ravel(), slopes(lambda W: softmax_loss(X @ W, y), W), atol=1e-8)
    assert_allclose(softmax_hessian(W, X), slopes(lambda W: softmax_gradient(W, X, y).ravel(), W), atol=1e-8)


def test_softmax_ignores_a_shift_and_hardens_into_argmax(rng):
    z = rng.normal(size=(20, 3))
    assert_allclose(softmax(z + 1000), softmax(z))
    assert_allclose(softmax(1e6 * z), one_hot(z.argmax(axis=1), 3), atol=1e-12)


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.9])
def test_confusion(rng, threshold):
    p, y = rng.integers(11, size=200) / 10, rng.integers(2, size=200)
    counts, said = confusion(p, y, threshold), p >= threshold
    matrix = [[counts.rejections, counts.false_alarms], [counts.misses, counts.hits]]
    assert_array_equal(matrix, metrics.confusion_matrix(y, said))
    assert counts.recall == pytest.approx(metrics.recall_score(y, said))
    assert counts.precision == pytest.approx(metrics.precision_score(y, said))


def test_never_saying_yes_has_no_precision():
    assert confusion(np.array([0.2, 0.3]), np.array([0, 1]), 0.9).precision is None


def test_cheapest_threshold_is_where_both_answers_cost_the_same():
    assert cheapest_threshold(9, 2) == pytest.approx(optimize.brentq(lambda p: 9 * p - 2 * (1 - p), 0, 1))


def has_a_line(X, table):
    signs = 2 * np.array(table) - 1
    return optimize.linprog(np.zeros(X.shape[1]), -signs[:, None] * X, -np.ones(4), bounds=(None, None)).success


def test_only_xor_and_its_opposite_have_no_line():
    tables = list(product([0, 1], repeat=4))
    linear = [table for table in tables if has_a_line(with_bias(corners(2)), table)]
    assert linear_truth_tables() == linear
    assert set(tables) - set(linear) == {(0, 1, 1, 0), (1, 0, 0, 1)}
    assert most_right(np.array([0, 1, 1, 0])) == 3


def test_a_product_feature_solves_xor():
    assert has_a_line(with_bias(corners(2), corners(2).prod(axis=1)), [0, 1, 1, 0])


@pytest.mark.parametrize("n", range(2, 7))
def test_and_or_and_nand_of_many_inputs(n):
    true = corners(n) > 0
    assert_array_equal(gate([1] * n, 1 - n).outputs, true.all(axis=1))
    assert_array_equal(gate([1] * n, n - 1).outputs, true.any(axis=1))
    assert_array_equal(gate([-1] * n, n - 1).outputs, ~true.all(axis=1))


@pytest.mark.parametrize(("slope", "cut"), [(0.2, 2.5), (1 / 6, 3)])
def test_hard_sigmoid_is_a_ramp_between_its_cuts(slope, cut):
    assert_allclose(hard_sigmoid(Z, slope), np.interp(Z, [-cut, cut], [0, 1]), atol=1e-15)


def test_ultra_fast_sigmoid_is_rational_then_steps_down_then_flat():
    middle = np.array([0.5, 1, 2, 3])
    assert_allclose(ultra_fast_sigmoid(middle), 0.5 + 0.75 * middle / (2 + middle))
    assert_allclose(ultra_fast_sigmoid(-Z), 1 - ultra_fast_sigmoid(Z), atol=1e-15)
    before, after, nearly_flat, flat, far = ultra_fast_sigmoid(np.array([3.4 - 1e-9, 3.4, 6 - 1e-9, 6, 50]))
    assert before > after == pytest.approx(special.expit(3.4))
    assert [nearly_flat, flat, far] == pytest.approx([special.expit(6)] * 3)


@pytest.mark.parametrize(
    "curve", [lambda z: hard_sigmoid(z, 0.2), lambda z: hard_sigmoid(z, 1 / 6), ultra_fast_sigmoid]
)
def test_largest_gap_holds_on_a_wider_and_finer_search(curve):
    z = np.linspace(-40, 40, 800_001)
    gaps = np.abs(curve(z) - special.expit(z))
    found = largest_gap(curve)
    assert found.size == pytest.approx(gaps.max(), abs=1e-7)
    assert found.at == pytest.approx(abs(z[gaps.argmax()]), abs=1e-3)
