import json
import math
from fractions import Fraction
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit, log_expit

from browser.explorables.driver import PHONE, centre, fixed, parsed
from linear.simulator import Slider, every_setting

TENTHS = np.array([-45, -32, -21, -13, -5, 5, 13, 21, 32, 45])
LABELS = (TENTHS > 0).astype(int)
W, B = "Weight w", "Bias b"


def scores(w, b):
    return (round(10 * w) * TENTHS + 10 * round(10 * b)) / 100


def readouts(w, b, language="en"):
    z = scores(w, b)
    right = f"{np.sum((z >= 0) == LABELS)}/10"
    loss = fixed(-np.mean(log_expit(np.where(LABELS, z, -z))), 3, language)
    if not w:
        none = {"en": "none", "vi": "không có"}[language]
        return [right, loss, none, "∞" if 0.01 < expit(b) < 0.99 else none]
    boundary = Fraction(-round(10 * b), round(10 * w))
    return [right, loss, fixed(boundary, 2, language), fixed(2 * math.log(99) / abs(w), 2, language)]


def setting(simulator):
    return parsed(simulator.value(W)), parsed(simulator.value(B))


def add_link(page, query):
    """A link to a setting, far under the simulator."""
    paragraph = f'<p><a href="{query}#fig-simulator">{query}</a></p>'
    page.locator(".text").evaluate("(text, html) => text.insertAdjacentHTML('beforeend', html)", paragraph)
    return page.get_by_role("link", name=query, exact=True)


def test_the_browser_agrees_with_python_at_every_setting(explore):
    page = explore("simulator").page
    w, b = Slider(-3, 3, 0.1).stops, Slider(-6, 6, 0.1).stops
    seen = page.evaluate(
        """async ([x, y, ws, bs]) => {
          const { setting } = await import(document.querySelector("link[href*='/logistic.']").href);
          return JSON.stringify(bs.map(b => ws.map(w => {
            const { right, loss, boundary, p } = setting(x, y, w, b);
            return [right, loss, boundary, ...p];
          })));
        }""",
        [(TENTHS / 10).tolist(), LABELS.tolist(), w.tolist(), b.tolist()],
    )
    seen = np.array(json.loads(seen), dtype=float)
    grid = every_setting(TENTHS / 10, LABELS, w, b)
    assert seen.shape == (121, 61, 13)
    assert np.sum(seen[..., 0] == 10) == 465
    np.testing.assert_array_equal(seen[..., 0], grid.right)
    np.testing.assert_allclose(seen[..., 1], grid.loss, rtol=1e-13)
    np.testing.assert_allclose(seen[..., 2], -b[:, None] / np.where(w, w, np.nan), rtol=1e-13)
    np.testing.assert_allclose(seen[..., 3:], expit([[scores(at, row) for at in w] for row in b]), rtol=1e-13)


@pytest.mark.parametrize("language", ["en", "vi"])
def test_telling_settings_read_right(explore, language):
    simulator = explore("simulator", language=language)
    w_slider, b_slider = simulator.kit.locator("input").all()
    # (3, 1.5) and (1, -1.3) put a point exactly on the boundary; (0.8, 0.3) puts the boundary on a rounding tie.
    # At (0.2, -0.1) and (0.9, -1.9), p is 0.5 and just under. From |b| = 4.6, a flat line is out of the band.
    flat = [(0, 0), (0, -2), (0, 4.5), (0, 4.6), (0, -4.6)]
    halves = [(0.2, -0.1), (0.9, -1.9)]
    for w, b in [(1, 0), *flat, *halves, (-1, 0), (3, 1.5), (1, -1.3), (0.8, 0.3), (0.1, 6), (-3, -6)]:
        w_slider.fill(str(w))
        b_slider.fill(str(b))
        assert simulator.readouts() == readouts(w, b, language)
        sign = "−" if b < 0 else "+"
        assert simulator.formulas() == [f"p=σ({fixed(w, 1, language)}x{sign}{fixed(abs(b), 1, language)})"]
        labels = simulator.kit.locator(".kit-plot text:is([fill='var(--c0)'], [fill='var(--c1)'])")
        shown = [parsed(text.replace(",", ".")) for text in labels.all_text_contents()]
        assert shown == pytest.approx(expit(scores(w, b)), abs=0.005)
        assert [p >= 0.5 for p in shown] == list(scores(w, b) >= 0)
        band = simulator.kit.locator(".kit-plot path[fill='var(--c3)']")
        assert band.count() == (w != 0 or abs(b) < 4.6)
        rings = simulator.kit.locator(".kit-plot [stroke='var(--c4)']")
        assert rings.count() == np.sum((scores(w, b) >= 0) != LABELS)


def test_keyboard(explore):
    simulator = explore("simulator")
    simulator.press(W, "ArrowRight", 5)
    simulator.page.keyboard.press("Tab")
    simulator.page.keyboard.press("Home")
    assert simulator.readouts() == readouts(1.5, -6)
    simulator.press("Boundary", "ArrowLeft", 3)
    assert simulator.readouts() == readouts(1.5, -5.7)
    simulator.button("Reset").press("Enter")
    assert simulator.readouts() == readouts(1, 0)


def test_arrows_move_the_boundary_even_when_the_curve_is_nearly_flat(explore):
    simulator = explore("simulator", query="?w=-0.1&b=0")
    simulator.press("Boundary", "ArrowRight", 2)
    assert setting(simulator) == (-0.1, 0.2)


def test_mouse(explore):
    simulator = explore("simulator")
    x, y = centre(simulator.slider("Boundary"))
    simulator.drag((x, y), (simulator.tick("2", "x"), y + 30))
    assert simulator.readouts() == readouts(1, -2)
    simulator.drag(centre(simulator.slider(W)), (1279, y))
    simulator.button(f"{B} +").click()
    assert simulator.readouts() == readouts(3, -1.9)


def test_touch(explore):
    simulator = explore("simulator", PHONE)
    x, y = centre(simulator.slider("Boundary"))
    simulator.page.touchscreen.tap(simulator.tick("4", "x"), y)
    assert simulator.readouts() == readouts(1, -4)
    simulator.swipe(centre(simulator.slider("Boundary")), (x, y))
    assert simulator.readouts() == readouts(1, 0)
    x, y = centre(simulator.slider(B))
    simulator.swipe((x, y), (359, y))
    assert simulator.readouts() == readouts(1, 6)


@pytest.mark.parametrize(("part", "aside"), [(".kit-plot", 80), ("input", 80), (".kit-handle", 0)])
def test_a_finger_scrolls_the_page_over_plot_sliders_and_a_sideways_handle(explore, part, aside):
    simulator = explore("simulator", PHONE)
    x, y = centre(simulator.kit.locator(part).first)
    before = simulator.page.evaluate("scrollY")
    simulator.swipe((x - aside, y), (x - aside + 40, y - 120))
    assert simulator.page.evaluate("scrollY") > before + 50
    assert setting(simulator) == (1, 0)


def test_a_drag_is_announced_once(explore):
    simulator = explore("simulator")
    status = simulator.kit.get_by_role("status")
    simulator.page.clock.install()
    simulator.page.clock.pause_at(2**32)
    simulator.press(W, "ArrowRight", 10)
    assert status.text_content() == ""
    simulator.page.clock.run_for(1000)
    assert status.text_content() == "Right: {}. Loss: {}. Boundary: {}. Band width: {}.".format(*readouts(2, 0))


def test_the_address_shares_a_setting(explore):
    simulator = explore("simulator", language="vi", query="?from=friend")
    page, entries = simulator.page, simulator.page.evaluate("history.length")
    simulator.press("Trọng số w", "ArrowLeft", 13)
    page.wait_for_url("**/?from=friend&w=-0.3&b=0#fig-simulator")
    assert page.evaluate("history.length") == entries
    page.reload()
    assert simulator.readouts() == readouts(-0.3, 0, "vi")
    simulator.button("Đặt lại").click()
    page.wait_for_url("**/?from=friend#fig-simulator")


def test_bad_values_in_the_address_are_ignored_or_clamped(explore):
    simulator = explore("simulator")
    chapter = simulator.page.url
    for query, expected in {
        "w=abc&b=": (1, 0),
        "w=1000&b=-1e308": (3, -6),
        "w=Infinity&b=NaN": (1, 0),
        "w=0.26&b=-0.04": (0.3, 0),
        "b=2&w=%3Cb%3E": (1, 2),
        "w=1,5&b=−2": (1.5, -2),
        "w=0,300&b=1,200": (0.3, 6),
    }.items():
        simulator.page.goto(f"{chapter}?{query}")
        assert simulator.readouts() == readouts(*expected)


def test_every_link_in_the_text_sets_the_sliders_without_a_reload(explore):
    simulator = explore("simulator")
    simulator.page.evaluate("window.same = true")
    links = simulator.page.locator("article a[href*='w='][href$='#fig-simulator']").all()
    assert links
    for link in links:
        query = parse_qs(urlsplit(link.get_attribute("href")).query)
        link.dispatch_event("click")
        assert setting(simulator) == (float(query["w"][0]), float(query["b"][0]))
    assert simulator.page.evaluate("window.same")


@pytest.mark.parametrize("way_back", ["browser", "button"])
def test_a_link_brings_the_simulator_into_view_and_back_returns(explore, way_back):
    simulator = explore("simulator", PHONE, reduced_motion="no-preference")
    page = simulator.page
    link = add_link(page, "?w=3&b=1.6")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.press("Enter")
    expect(simulator.kit.locator("dd")).to_have_text(readouts(3, 1.6))
    for part in [simulator.kit.locator("dl"), simulator.slider(B), simulator.button("Back")]:
        expect(part).to_be_in_viewport(ratio=1)
    expect(simulator.slider(W)).to_be_focused()
    simulator.press(W, "ArrowLeft")
    page.wait_for_url("**/?w=2.9&b=1.6#fig-simulator")
    page.go_back() if way_back == "browser" else simulator.button("Back").click()
    expect(link).to_be_focused()
    page.wait_for_function("place => Math.abs(scrollY - place) < 2", arg=place)
    expect(simulator.button("Back")).to_be_hidden()


def test_back_leaves_the_setting_and_doubling_it_never_moves_the_boundary(explore):
    simulator = explore("simulator", PHONE, reduced_motion="no-preference")
    page = simulator.page
    first, doubled = add_link(page, "?w=1&b=3"), add_link(page, "?w=2&b=6")
    first.press("Enter")
    page.go_back()  # before the glide has ended
    page.wait_for_url("**/?w=1&b=3")
    assert setting(simulator) == (1, 3)
    simulator.kit.evaluate("""(kit) => new MutationObserver(() => (window.seen ??= new Set())
        .add(kit.querySelectorAll("dd")[2].textContent)).observe(kit, { subtree: true, childList: true })""")
    doubled.press("Enter")
    expect(simulator.kit.locator("dd")).to_have_text(readouts(2, 6))
    assert page.evaluate("[...seen]") == ["−3.00"]


def test_a_double_tap_on_a_link_sets_only_what_the_link_says(explore):
    simulator = explore("simulator", PHONE)
    page, link = simulator.page, add_link(simulator.page, "?w=1&b=2")
    link.evaluate("(link) => link.scrollIntoView({block: 'start'}) || scrollBy(0, -150)")
    x, y = centre(link)
    page.clock.install()
    page.clock.pause_at(2**32)
    for _ in range(2):
        page.touchscreen.tap(x + 20, y)
        page.clock.run_for(200)
    assert setting(simulator) == (1, 2)
    page.clock.run_for(1000)
    page.touchscreen.tap(x + 20, y)
    assert setting(simulator) != (1, 2), "a later tap on the same spot does reach the plot"


def test_a_link_shows_plot_sliders_and_way_back_on_a_short_screen(explore):
    simulator = explore("simulator", PHONE, "vi")
    page, link = simulator.page, add_link(simulator.page, "?w=1&b=2")
    for width, height in [(375, 553), (320, 568), (414, 630), (667, 331), (844, 340)]:
        page.set_viewport_size({"width": width, "height": height})
        link.press("Enter")
        for part in simulator.kit.locator("dl, .kit-plot, input, .kit-back").all():
            box = part.bounding_box()
            assert 47 <= box["y"] <= height + 4 - box["height"], (width, height, part)


def test_a_link_to_a_section_keeps_the_setting(explore):
    simulator = explore("simulator")
    simulator.press(W, "End")
    simulator.page.locator("nav a[href^='#']").last.click()
    simulator.page.wait_for_url("**/?w=3&b=0#*")
    assert setting(simulator) == (3, 0)
    assert not simulator.page.url.endswith("#fig-simulator")
