"""What holds for all seven."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser.explorables.driver import CHAPTERS, DESK, PHONE, Explorable, settle

EACH_CHAPTER = pytest.mark.parametrize("chapter", sorted(set(CHAPTERS.values())))
MEASURE = """kit => {
  const boxes = (selector) => [...kit.querySelectorAll(selector)]
    .filter(element => element.checkVisibility()).map(element => element.getBoundingClientRect());
  const edge = kit.getBoundingClientRect();
  return {
    parts: boxes(".kit-body > :not(.kit-status)").map(box => [box.top - edge.top, box.height]),
    smallestTarget: Math.min(...boxes("button, input, [role=slider]").flatMap(box => [box.width, box.height])),
    smallestText: Math.min(...[...kit.querySelectorAll("text")]
      .map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)),
    spills: [
      ...boxes("math, text").filter(box => box.left < edge.left - 8 || box.right > edge.right + 8),
      ...[...kit.querySelectorAll("dd, td, th")].filter(cell => cell.scrollWidth > cell.clientWidth),
    ].length,
    sideways: document.documentElement.scrollWidth > innerWidth,
  };
}"""


def extremes(explorable):
    """Push every slider and handle to each of its ends, under every choice."""
    for radio in explorable.kit.get_by_role("radio").all() or [None]:
        if radio:
            radio.check()
        for end, arrows in [("min", ["ArrowLeft", "ArrowDown"]), ("max", ["ArrowRight", "ArrowUp"])]:
            explorable.kit.evaluate(
                """(kit, [end, arrows]) => {
                  for (const handle of kit.querySelectorAll("[role=slider]:not([hidden])"))
                    for (const key of Array(12).fill(arrows).flat())
                      handle.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true }));
                  for (const input of kit.querySelectorAll("[type=range]")) {
                    input.value = input[end];
                    input.dispatchEvent(new Event("input"));
                  }
                }""",
                [end, arrows],
            )
            yield


@pytest.mark.parametrize("name", CHAPTERS)
@pytest.mark.parametrize("language", ["en", "vi"])
def test_on_a_phone_it_fits_stays_still_and_resets(explore, name, language):
    explorable = explore(name, PHONE, language)
    for part in explorable.kit.locator(".kit-plot, [type=range], dl, .kit-note").all():
        expect(part).to_be_in_viewport(ratio=1)
    opening, parts = explorable.kit.locator(".kit-plot").first.inner_html(), explorable.kit.evaluate(MEASURE)["parts"]
    for _ in extremes(explorable):
        seen = explorable.kit.evaluate(MEASURE)
        assert seen["parts"] == parts
        assert seen["smallestTarget"] >= 43.99
        assert seen["smallestText"] >= 11
        assert (seen["spills"], seen["sideways"]) == (0, False)
        assert not any(word in explorable.kit.inner_html() for word in ["NaN", "undefined", "Infinity"])
    assert explorable.kit.locator(".kit-plot").first.inner_html() != opening
    explorable.button({"en": "Reset", "vi": "Đặt lại"}[language]).tap()
    assert explorable.kit.locator(".kit-plot").first.inner_html() == opening


def test_a_step_of_a_slider_restyles_its_figure_and_not_the_chapter(browser, explore):
    explorable = explore("simulator")
    explorable.kit.locator("[type=range]").first.focus()
    settle(explorable.page)
    browser.start_tracing(page=explorable.page, categories=["devtools.timeline"])
    explorable.page.keyboard.press("ArrowRight")
    settle(explorable.page)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) <= explorable.figure.locator("*").count()


def names_in(chapter):
    return [name for name in CHAPTERS if CHAPTERS[name] == chapter]


@EACH_CHAPTER
@pytest.mark.parametrize(("device", "language", "scheme"), [(PHONE, "vi", "dark"), (DESK, "en", "light")])
def test_results_are_announced_and_axe_finds_nothing(explore, chapter, device, language, scheme):
    page = explore(names_in(chapter)[0], device, language, color_scheme=scheme).page
    kits = [Explorable(page, name).kit for name in names_in(chapter)]
    for kit in kits:
        kit.locator("[type=range]").last.press("End")
    for kit in kits:
        expect(kit.get_by_role("status")).not_to_be_empty()
    results = Axe().run(page, context="[data-explorable]")
    assert results.violations_count == 0, results.generate_report()


@EACH_CHAPTER
def test_the_static_figure_serves_print_and_readers_without_scripts(new_page, article_url, chapter):
    live, plain = new_page(), new_page(java_script_enabled=False)
    for page in (live, plain):
        page.goto(f"{article_url}en/{chapter}/")
    for name in names_in(chapter):
        explorable = Explorable(live, name)
        expect(Explorable(plain, name).figure.locator("img")).to_be_visible()
        for media, shown, hidden in [("screen", ".kit", "img"), ("print", "img", ".kit")]:
            live.emulate_media(media=media)
            expect(explorable.figure.locator(shown)).to_be_visible()
            expect(explorable.figure.locator(hidden)).to_be_hidden()


def test_printing_fetches_the_pictures_that_the_screen_did_not_need(explore):
    page = explore("simulator").page
    fetched = "[...document.querySelectorAll('[data-explorable] img')].map(image => image.naturalWidth > 0)"
    assert page.evaluate(fetched) == [False, False]
    page.pdf()
    assert page.evaluate(fetched) == [True, True]
