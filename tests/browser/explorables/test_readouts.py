"""The six other explorables, checked against SciPy and scikit-learn."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.optimize import linprog
from scipy.special import expit, log_expit, logit, softmax
from sklearn.linear_model import LogisticRegression

from browser.explorables.driver import DESK, PHONE, centre, fixed, parsed, texts
from harness import REPOSITORY
from linear.logistic import descend

POINTERS = pytest.mark.parametrize(("device", "gesture"), [(DESK, "drag"), (PHONE, "swipe")], ids=["mouse", "touch"])
ZOOMED = {"viewport": {"width": 180, "height": 370}}


def pull(explorable, gesture, handle, x=None, y=None):
    """Drag a handle to the ticks with these labels."""
    start = centre(explorable.slider(handle))
    end = explorable.tick(x, "x") if x else start[0], explorable.tick(y, "y") if y else start[1]
    getattr(explorable, gesture)(start, end)


def pair(explorable, handle):
    return np.array([parsed(text) for text in explorable.value(handle).split(", ")])


def given(explorable, key):
    return np.array(explorable.data[key])


def classified(z):
    return [fixed(z, 2), fixed(expit(z), 5), f"class {int(z >= 0)}"]


@POINTERS
def test_readings_by_pointer(explore, device, gesture):
    readings = explore("readings", device)
    assert readings.readouts() == ["−2.0", "−1.50", "3.00"], "it opens on regression, as the text does"
    readings.kit.get_by_role("radio", name="Classification").check()
    assert readings.readouts() == classified(-4)
    pull(readings, gesture, "Point", "2", "−4")
    pull(readings, gesture, "Weights w", "−2", "4")
    point, w = pair(readings, "Point"), pair(readings, "Weights w")
    assert [*point, *w] == pytest.approx([2, -4, -2, 4], abs=0.11)
    assert readings.readouts() == classified(round(point @ w, 2))


def test_a_click_brings_the_nearest_handle(explore):
    readings = explore("readings")
    readings.kit.get_by_role("radio", name="Classification").check()
    for moved, other, x, y in [("Weights w", "Point", "4", "4"), ("Point", "Weights w", "−4", "−4")]:
        readings.slider(other).focus()
        before = readings.value(other)
        readings.page.mouse.click(readings.tick(x, "x"), readings.tick(y, "y"))
        assert pair(readings, moved) == pytest.approx([parsed(x), parsed(y)], abs=0.11)
        assert readings.value(other) == before


def test_readings_by_keyboard(explore):
    readings = explore("readings")
    readings.kit.get_by_role("radio", name="Regression").press("ArrowRight")
    readings.press("Point", "Shift+ArrowUp", 4)
    assert readings.readouts() == classified(0)
    readings.press("Bias b", "ArrowLeft")
    assert readings.readouts() == classified(-0.5)
    assert readings.formulas() == ["z=3.0·(−2.0)+2.0·3.0−0.5", "p=σ(−0.50)"]
    readings.kit.get_by_role("radio", name="Classification").press("ArrowLeft")
    assert readings.readouts() == ["−2.0", "−1.50", fixed((3 * 2 + 0.5) / 2, 2)]
    readings.press("Weights w", "Shift+ArrowDown", 4)
    assert readings.readouts() == ["−2.0", "none", "none"]
    readings.press("Weights w", "Shift+ArrowLeft", 6)
    readings.kit.get_by_role("radio", name="Classification").check()
    assert readings.readouts() == classified(-0.5)
    assert "NaN" not in readings.kit.inner_html()


@pytest.fixture(scope="module")
def decide():
    """The readouts and the confusion matrix at a threshold."""
    birds = pd.read_csv(REPOSITORY / "content/data/penguins.csv").dropna(subset="flipper_length_mm")
    x, gentoo = birds[["flipper_length_mm"]].to_numpy(), (birds.species == "Gentoo").to_numpy()
    model = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12).fit(x, gentoo)

    def at(threshold):
        said = model.predict_proba(x)[:, 1] >= threshold
        misses, alarms = np.sum(gentoo & ~said), np.sum(~gentoo & said)
        cut = (logit(threshold) - model.intercept_[0]) / model.coef_[0, 0]
        cells = [f"Misses: {misses}", np.sum(gentoo & said), np.sum(~gentoo & ~said), f"False alarms: {alarms}"]
        cost = f"Cost=9×{misses}+1×{alarms}={9 * misses + alarms}"
        # The shortest rounding that a reader can check against the counts.
        length = next(text for places in (1, 2, 3) if all((x[:, 0] >= float(text := fixed(cut, places))) == said))
        return [str(shown) for shown in [misses, alarms, f"{length} mm", *cells, cost]]

    return at


def test_threshold_at_every_stop_and_by_keyboard(explore, decide):
    threshold = explore("threshold")
    threshold.press("Threshold", "ArrowLeft", 20)
    assert threshold.readouts() == decide(0.3)[:3]
    expected = [decide(hundredths / 100) for hundredths in range(1, 100)]
    assert threshold.at_every_stop("Threshold", read=texts("dd, tbody td, math")) == expected
    rings = threshold.at_every_stop("Threshold", read=texts('[stroke="var(--c4)"]'))
    assert [len(ringed) for ringed in rings] == [int(misses) + int(alarms) for misses, alarms, *_ in expected]


@POINTERS
def test_threshold_by_pointer(explore, decide, device, gesture):
    threshold = explore("threshold", device)
    pull(threshold, gesture, "Threshold on the curve", y="1")
    assert threshold.readouts() == decide(0.99)[:3]


def slopes(outlier, height):
    x, y = given(outlier, "x"), given(outlier, "y")
    y[given(outlier, "index")] = height
    X, slack = np.column_stack([x, np.ones(len(x))]), np.eye(len(x))
    bounds = [(None, None)] * 2 + [(0, None)] * 2 * len(x)
    mae = linprog([0, 0] + [1] * 2 * len(x), A_eq=np.hstack([X, slack, -slack]), b_eq=y, bounds=bounds).x[0]
    return [fixed(np.polyfit(x, y, 1)[0], 2), fixed(round(mae, 12), 2)]


def test_outlier_at_every_stop_and_by_keyboard(explore):
    outlier = explore("outlier")
    outlier.press("Outlier", "ArrowDown", 10)
    assert outlier.readouts() == slopes(outlier, 12)
    seen = outlier.at_every_stop("Outlier’s height y", read=texts("dd"))
    assert seen == [slopes(outlier, tenths / 10) for tenths in range(141)]


@POINTERS
def test_outlier_by_pointer(explore, device, gesture):
    outlier = explore("outlier", device)
    pull(outlier, gesture, "Outlier", y="4")
    height = parsed(outlier.value("Outlier"))
    assert height == pytest.approx(4, abs=0.11)
    assert outlier.readouts() == slopes(outlier, height)


def test_a_plot_that_is_drawn_smaller_still_follows_the_pointer(explore):
    outlier = explore("outlier", ZOOMED)
    pull(outlier, "drag", "Outlier", y="4")
    assert parsed(outlier.value("Outlier")) == pytest.approx(4, abs=0.21)
    assert centre(outlier.slider("Outlier"))[1] == pytest.approx(outlier.tick("4", "y"), abs=2)


def walk(descent, w, b, rate):
    """The readouts at each step."""
    x, y = given(descent, "x"), given(descent, "y")
    path = descend(np.array([b, w]), np.column_stack([np.ones(len(x)), x]), y, rate, 60)
    losses = [-np.mean(log_expit((2 * y - 1) * (w * x + b))) for b, w in path]
    return [[str(step), fixed(w, 2), fixed(b, 2), fixed(losses[step], 3)] for step, (b, w) in enumerate(path)]


def worked_out(line):
    """What a reader gets from the digits of "w ← a − rate · slope"."""
    digits = re.fullmatch(r".←(.+?)-([\d.]+)·\(?(.+?)\)?≈.*", line.replace("−", "-")).groups()
    start, rate, slope = map(Decimal, digits)
    return fixed(start - rate * slope, 2)


def test_descent_at_every_step_and_rate(explore):
    descent = explore("descent")
    radios = descent.kit.get_by_role("radio").all()
    assert len(radios) == 4
    for radio in radios:
        radio.press("Space")
        rate = float(radio.evaluate("radio => radio.labels[0].textContent").removeprefix("η = "))
        assert descent.at_every_stop("Step", read=texts("dd")) == walk(descent, -2, 4, rate)
        lines = descent.at_every_stop("Step", read=texts("math"))
        results = [[worked_out(line) for line in step] for step in lines]
        assert results == [[line.split("≈")[1] for line in step] for step in lines]
        assert results[:-1] == [shown[1:3] for shown in walk(descent, -2, 4, rate)[1:]]


def test_descent_by_keyboard(explore):
    descent = explore("descent")
    descent.press("Start", "ArrowDown", 5)
    descent.press("Step", "ArrowRight", 2)
    steps = walk(descent, -2, 3.5, 1)
    assert descent.readouts() == steps[2]
    assert [formula.split("≈")[1] for formula in descent.formulas()] == steps[3][1:3]
    descent.button("Play").press("Enter")
    assert descent.readouts() == steps[-1], "with reduced motion, Play goes straight to the end"


@POINTERS
def test_descent_by_pointer(explore, device, gesture):
    descent = explore("descent", device)
    pull(descent, gesture, "Start", "2", "−3")
    descent.button("Step +").click()
    start = pair(descent, "Start")
    assert start == pytest.approx([2, -3], abs=0.11)
    assert descent.readouts() == walk(descent, *start, 1)[1]


def test_descent_plays_until_paused_reset_or_done(explore):
    descent = explore("descent", reduced_motion="no-preference")
    clock = descent.page.clock
    clock.install()
    clock.pause_at(2**32)
    for stop, steps in [("Pause", range(5, 15)), ("Reset", [0])]:
        descent.button("Play").dispatch_event("click")
        clock.run_for(1000)
        descent.button(stop).dispatch_event("click")
        clock.run_for(2000)
        assert int(descent.value("Step")) in steps
        expect(descent.button("Play")).to_be_visible()
    descent.slider("Step").fill("55")
    descent.button("Play").dispatch_event("click")
    clock.run_for(1000)
    assert descent.value("Step") == "60"
    expect(descent.button("Play")).to_be_visible()


def test_gates_by_keyboard_and_pointer(explore):
    gates = explore("gates")
    note = gates.kit.locator(".kit-note")
    expect(note).to_contain_text("Right: 2/4.")
    gates.kit.get_by_role("radio", name="OR", exact=True).press("ArrowLeft")
    expect(note).to_contain_text("Right: 4/4. ✓")
    gates.kit.get_by_role("radio", name="AND", exact=True).press("ArrowRight")
    gates.press("Bias b", "ArrowRight", 10)
    assert gates.rows() == [
        ["−1", "−1", "−2.0", "0 ✓", "0"],
        ["−1", "1", "0.0", "1 ✓", "1"],
        ["1", "−1", "0.0", "1 ✓", "1"],
        ["1", "1", "2.0", "1 ✓", "1"],
    ]
    gates.kit.get_by_role("radio", name="XOR").click()
    expect(note).to_contain_text("Right: 3/4. No line does better.")
    gates.kit.get_by_role("radio", name="NAND").click()
    for weight in ["Weight w₁", "Weight w₂"]:
        x, y = centre(gates.slider(weight))
        gates.drag((x, y), (0, y))
    expect(note).to_contain_text("Right: 4/4. ✓")
    assert gates.formulas() == ["z=−2.0x1−2.0x2+0.0"]


def test_a_corner_on_the_line_outputs_one(explore):
    gates = explore("gates")
    for name, value in {"Weight w₁": "0.1", "Weight w₂": "0.2", "Bias b": "0.3"}.items():
        gates.slider(name).fill(value)
    assert gates.rows()[0] == ["−1", "−1", "0.0", "1 ✗", "0"]


def shares(*z):
    rows = zip(["Adelie", "Gentoo", "Chinstrap"], z, softmax(z), strict=True)
    return [[name, fixed(score, 1), fixed(np.exp(score), 3), fixed(p, 3)] for name, score, p in rows]


def test_softmax_by_keyboard_and_pointer(explore):
    scores = explore("softmax")
    assert scores.rows() == shares(*given(scores, "scores"))
    for slider, score in zip(scores.kit.get_by_role("slider").all(), ["2", "1", "-1"], strict=True):
        slider.fill(score)
    scores.button("Double all").click()
    assert scores.rows() == shares(4, 2, -2)
    expect(scores.kit.locator(".kit-note")).to_contain_text("“Double all” would push a score past")
    scores.button("Add 1 to all").press("Enter")
    assert scores.rows() == shares(5, 3, -1)
    expect(scores.button("Add 1 to all")).to_be_disabled()
    expect(scores.kit.locator(".kit-note")).to_contain_text("Either button would push a score past")
    scores.page.keyboard.press("Enter")
    scores.press("Chinstrap z₃", "ArrowRight", 3)
    x, y = centre(scores.slider("Adelie z₁"))
    scores.drag((x, y), (0, y))
    assert scores.rows() == shares(-5, 3, -0.7)
    assert scores.formulas() == ["p1=e−5.0/(e−5.0+e3.0+e−0.7)≈0.000"]
