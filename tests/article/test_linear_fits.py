"""The fitting code that readers will copy, against statsmodels, scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special
from sklearn import linear_model, metrics, preprocessing

from harness import REPOSITORY
from linear.logistic import fit_logistic, gradient
from linear.losses import mean_absolute_error
from linear.models import fit_line, least_squares_classifier, logistic_regression
from linear.overfitting import noise, split, trial
from linear.penalties import lasso, prune, ridge
from linear.regression import least_absolute_line, least_squares
from linear.score import with_bias
from linear.separation import SeparableError
from linear.softmax import fit_one_vs_rest, fit_softmax, softmax

BIRDS = pd.read_csv(REPOSITORY / "content/data/penguins.csv").dropna()
FLIPPER, MASS, BILL, DEPTH = (
    BIRDS[name].to_numpy() for name in ("flipper_length_mm", "body_mass_g", "bill_length_mm", "bill_depth_mm")
)
SPECIES = pd.factorize(BIRDS.species)[0]
GENTOO = (BIRDS.species == "Gentoo").to_numpy(dtype=int)
MALE = (BIRDS.sex == "male").to_numpy(dtype=int)
FITS = [least_squares, fit_logistic, fit_softmax, lambda X, y: ridge(X, y, 1), lambda X, y: lasso(X, y, 1)]


def weights_of(model):
    return np.vstack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_).T]).squeeze()


def test_line_matches_statsmodels():
    line, reference = fit_line(FLIPPER, MASS), sm.OLS(MASS, sm.add_constant(FLIPPER)).fit()
    expected = [*reference.params, np.sqrt(reference.ssr / len(MASS)), reference.rsquared]
    assert_allclose([line.b, line.w, line.rmse, line.r2], expected, rtol=1e-10)


def test_least_squares_solves_the_normal_equations_and_equals_the_pseudo_inverse():
    X = with_bias(FLIPPER, BILL, DEPTH)
    w = least_squares(X, MASS)
    assert_allclose(X.T @ X @ w, X.T @ MASS, rtol=1e-10)
    assert_allclose(w, np.linalg.pinv(X) @ MASS, rtol=1e-9)


@pytest.mark.parametrize("rows", [len(MASS), 2], ids=["dependent columns", "fewer rows than weights"])
def test_of_many_best_fits_least_squares_returns_the_shortest(rows):
    X, y = with_bias(FLIPPER, FLIPPER / 25.4)[:rows], MASS[:rows]
    w = least_squares(X, y)
    assert_allclose(w, np.linalg.pinv(X, rcond=1e-12) @ y, rtol=1e-8)
    assert w[1] == pytest.approx(25.4 * w[2])


def test_least_squares_survives_columns_that_defeat_the_normal_equations():
    x = np.linspace(1, 2, 40)
    X = with_bias(*(x**power for power in range(1, 8)))
    assert np.linalg.cond(X.T @ X) > 1e15
    assert_allclose(least_squares(X, X @ np.ones(8)), np.ones(8), rtol=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_least_absolute_line_matches_a_linear_program(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.integers(10, size=15).astype(float), rng.standard_cauchy(15)
    reference = linear_model.QuantileRegressor(alpha=0).fit(x[:, None], y).predict(x[:, None])
    found = with_bias(x) @ least_absolute_line(x, y)
    assert mean_absolute_error(found, y) == pytest.approx(metrics.mean_absolute_error(y, reference))


def test_least_absolute_line_needs_two_places():
    with pytest.raises(ValueError, match="different x"):
        least_absolute_line(np.ones(3), np.arange(3.0))


@pytest.mark.parametrize("penalty", [0.3, 100, 1e5])
def test_ridge_and_lasso_match_scikit_learn(penalty):
    features = np.column_stack([FLIPPER, BILL, DEPTH, noise(len(MASS), 5, seed=1), np.full(len(MASS), 0.1)])
    X = with_bias(features)
    l2 = linear_model.Ridge(penalty * len(MASS)).fit(features, MASS)
    l1 = linear_model.Lasso(penalty / 2, tol=1e-14, max_iter=10**5).fit(features, MASS)
    assert_allclose(ridge(X, MASS, penalty), weights_of(l2), rtol=1e-7, atol=1e-6)
    assert_allclose(lasso(X, MASS, penalty), weights_of(l1), rtol=1e-7)


def test_pruning_spares_the_bias():
    assert_array_equal(prune(np.array([0.1, -5, 2, -1, 3]), 2), [0.1, -5, 0, 0, 3])


def test_the_test_rows_play_no_part_in_training():
    data = split(FLIPPER, BILL, y=MASS, every=10)
    features, rest = np.column_stack([FLIPPER, BILL]), np.arange(len(MASS)) % 10 > 0
    scaler = preprocessing.StandardScaler().fit(features[::10])
    reference = linear_model.LinearRegression().fit(scaler.transform(features[::10]), MASS[::10])
    result = trial(least_squares(data.X, data.y), data)
    assert_allclose(result.weights, weights_of(reference))
    predicted = reference.predict(scaler.transform(features[rest]))
    assert result.test_error == pytest.approx(metrics.root_mean_squared_error(MASS[rest], predicted))


@pytest.mark.parametrize(("features", "y"), [([FLIPPER], GENTOO), ([MASS], GENTOO), ([DEPTH, MASS], MALE)])
def test_logistic_regression_matches_statsmodels_on_unscaled_data(features, y):
    model, reference = logistic_regression(*features, y=y), sm.Logit(y, with_bias(*features)).fit(disp=0, tol=1e-12)
    assert_allclose(model.weights, reference.params, rtol=1e-9)
    assert_allclose(model.outputs, reference.predict(), atol=1e-10)
    assert model.loss == pytest.approx(-reference.llf / len(y))
    assert model.errors == len(y) - np.trace(reference.pred_table())


def test_both_classifiers_cross_one_half_at_their_boundary():
    line, curve = least_squares_classifier(FLIPPER, y=GENTOO), logistic_regression(FLIPPER, y=GENTOO)
    assert np.polyval(np.polyfit(FLIPPER, GENTOO, 1), line.boundary) == pytest.approx(0.5)
    assert special.expit(curve.w * curve.boundary + curve.b) == pytest.approx(0.5)
    assert line.errors == np.sum((line.boundary <= FLIPPER) != GENTOO)


@pytest.mark.parametrize(("fit", "y"), [(least_squares, MASS), (fit_logistic, GENTOO), (fit_softmax, SPECIES)])
@pytest.mark.parametrize(
    "features",
    [
        pytest.param([BILL * 1e-12, FLIPPER * 1e12], id="wild units"),
        pytest.param([BILL + 1e6, FLIPPER - 1e6], id="far from zero"),
        pytest.param([BILL, FLIPPER, FLIPPER / 25.4, 0 * BILL], id="dependent columns"),
    ],
)
def test_scores_do_not_depend_on_how_the_features_are_written(fit, y, features):
    X, rewritten = with_bias(BILL, FLIPPER), with_bias(*features)
    assert_allclose(rewritten @ fit(rewritten, y), X @ fit(X, y), rtol=1e-7, atol=1e-6)


def test_softmax_fit_matches_statsmodels():
    X = with_bias(BILL, FLIPPER)
    W = fit_softmax(X, SPECIES)
    assert_allclose(softmax(X @ W), sm.MNLogit(SPECIES, X).fit(disp=0, tol=1e-12).predict(), atol=1e-9)
    assert_allclose(W.sum(axis=1), 0, atol=1e-9)


def test_two_class_softmax_is_logistic_regression():
    X = with_bias(DEPTH, MASS)
    assert_allclose(fit_softmax(X, MALE) @ [-1, 1], fit_logistic(X, MALE), rtol=1e-9)


def test_one_vs_rest_is_one_logistic_fit_for_each_class():
    X = with_bias(BILL, FLIPPER)
    expected = [sm.Logit(np.equal(SPECIES, k), X).fit(disp=0, tol=1e-12).params for k in range(3)]
    assert_allclose(fit_one_vs_rest(X, SPECIES).T, expected, rtol=1e-8)


@pytest.mark.parametrize(("fit", "y"), [(fit_logistic, GENTOO), (fit_softmax, SPECIES)])
def test_separable_data_is_refused_until_there_is_a_penalty(fit, y):
    features = np.column_stack([DEPTH, FLIPPER])
    with pytest.raises(SeparableError, match=r"separable.*penalty"):
        fit(with_bias(features), y)
    reference = linear_model.LogisticRegression(alpha=0.02 * len(y), solver="newton-cholesky", tol=1e-12)
    assert_allclose(fit(with_bias(features), y, penalty=0.01), weights_of(reference.fit(features, y)), rtol=1e-6)


@pytest.mark.parametrize("fit", [fit_logistic, fit_softmax])
def test_classes_that_only_touch_are_separable_and_a_hair_of_overlap_is_not(fit):
    y = np.array([0, 0, 0, 1, 1, 1])
    with pytest.raises(SeparableError):
        fit(with_bias([-2, -1, 0, 0, 1, 2]), y)
    X = with_bias([-2, -1, 1e-4, -1e-4, 1, 2])
    w = fit(X, y)
    assert_allclose(gradient(w if w.ndim == 1 else w @ [-1, 1], X, y), 0, atol=1e-12)


def separable(X, y):
    """Whether some weights widen a margin and narrow none, by a linear program."""
    classes = np.eye(y.max() + 1)
    margins = np.array([np.kron(x, classes[k] - other) for x, k in zip(X, y, strict=True) for other in classes])
    return optimize.linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1)).fun < -1e-7


@pytest.mark.parametrize(("fit", "classes"), [(fit_logistic, 2), (fit_softmax, 3)])
def test_separability_agrees_with_a_linear_program(fit, classes):
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(150):
        # Small whole numbers put many points exactly on a candidate boundary.
        X = with_bias(rng.integers(-2, 3, size=(rng.integers(4, 14), rng.integers(1, 4))))
        y = np.arange(len(X)) % classes
        verdicts.append(separable(X, y))
        if verdicts[-1]:
            with pytest.raises(SeparableError):
                fit(X, y)
        else:
            assert np.isfinite(fit(X, y)).all()
    assert 30 < sum(verdicts) < 120


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    ("x", "y", "message"),
    [([1, np.nan, 3], [0, 1, 0], "NaN"), ([1, 2, 3], [0, 1], "one row for each"), ([], [], "at least one")],
)
def test_bad_data_is_named(fit, x, y, message):
    with pytest.raises(ValueError, match=message):
        fit(with_bias(x), np.array(y))


@pytest.mark.parametrize("fit", [fit_logistic, fit_softmax, fit_one_vs_rest])
@pytest.mark.parametrize("y", [[1, 1, 1], [-1, 1, -1], [0, 2, 0]])
def test_bad_labels_are_named(fit, y):
    with pytest.raises(ValueError, match="labels must be"):
        fit(with_bias([1, 2, 3]), np.array(y))


@pytest.mark.parametrize("fit", [ridge, lasso, fit_logistic, fit_softmax])
def test_a_negative_penalty_is_refused(fit):
    with pytest.raises(ValueError, match="not negative"):
        fit(with_bias([1, 2, 3]), np.array([0, 1, 0]), -1)
