"""Tapping a number shows where it comes from."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness import served

SPEED = repr(100 / 9.58)


@pytest.fixture
def page(visit, specimen_url):
    return visit(specimen_url + "en/elements/", 360, has_touch=True)


def number(page, text):
    return page.locator("article [data-n]").get_by_text(text, exact=True)


def fetches(page):
    return sum(response.url.endswith("numbers.html") for response in page.responses)


@pytest.mark.parametrize(("shown", "expression"), [("10.4", "fixed(1)"), ("10.44", "fixed(2)")])
def test_number_in_prose_or_math_shows_its_source(page, shown, expression):
    number(page, shown).first.tap()
    popover = page.get_by_role("dialog")
    for part in (SPEED, expression, "speed = distance / time"):
        expect(popover).to_contain_text(part)
    expect(popover).not_to_contain_text("never published")
    expect(popover).to_be_in_viewport(ratio=1)
    assert page.problems == []


def test_numbers_are_fetched_once_at_the_first_tap(page):
    assert fetches(page) == 0
    number(page, "10.44").tap()
    expect(page.get_by_role("dialog")).to_contain_text(SPEED)
    number(page, "100").tap()
    expect(page.get_by_role("dialog")).to_contain_text("distance = 100")
    assert fetches(page) == 1


@pytest.mark.parametrize("way", ["button", "escape", "outside"])
def test_popover_closes(page, way):
    number(page, "100").tap()
    expect(page.get_by_role("dialog")).to_be_focused()
    if way == "escape":
        page.keyboard.press("Escape")
    else:
        page.locator(".provenance button" if way == "button" else "h1").tap()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".traced")).to_have_count(0)


def test_controls_that_hold_a_number_still_work(page, specimen_url):
    number(page, "10.4384").tap()
    expect(page.get_by_text("What the fold-away holds")).to_be_visible()
    number(page, "10.438").tap()
    expect(page).to_have_url(specimen_url + "en/second/")
    assert fetches(page) == 0


def test_popover_is_accessible(page):
    number(page, "10.44").tap()
    expect(page.get_by_role("dialog")).to_contain_text(SPEED)
    assert Axe().run(page, context=".provenance").response["violations"] == []


def test_every_number_is_marked_and_reached_by_keyboard(visit, article_url):
    page = visit(article_url + "en/sigmoid/", 360)
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    numbers = page.locator("article [data-n]:not(:is(a, summary) *)")
    marks = numbers.evaluate_all("""(all) => all.map((number) => getComputedStyle(number))
        .map((style) => style.textDecorationLine === "underline" || style.borderBottomStyle === "dotted")""")
    assert len(marks) > 50 and all(marks)
    assert page.locator("td [data-n]").count() and page.locator("math [data-n]").count()
    assert page.locator("[data-n][tabindex='0']").count() < len(marks) / 2
    numbers.first.focus()
    for _ in marks[1:]:
        page.keyboard.press("ArrowRight")
    expect(numbers.last).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(numbers.nth(len(marks) - 2)).to_be_focused()


def test_keyboard_opens_a_number_and_comes_back_to_it(page):
    popover, in_math = page.get_by_role("dialog"), number(page, "10.44")
    number(page, "100").focus()
    for key in ["ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    expect(in_math).to_have_attribute("role", "button")
    expect(page.get_by_text("Enter shows its source")).to_be_in_viewport()
    for keys in [["Enter", "Escape"], ["Space", "Tab", "Enter"]]:
        page.keyboard.press(keys[0])
        expect(popover).to_contain_text("fixed(2)")
        expect(popover).to_be_focused()
        for key in keys[1:]:
            page.keyboard.press(key)
        expect(popover).to_be_hidden()
        expect(in_math).to_be_focused()
    page.keyboard.press("Enter")
    popover.get_by_role("link").press("Tab")
    expect(popover).to_be_hidden()
    expect(page.locator(":focus")).to_contain_text("A link with")


def test_popover_hides_none_of_itself_on_a_short_screen(page):
    page.set_viewport_size({"width": 360, "height": 380})
    cell = page.locator("td [data-n]")
    cell.evaluate("(cell) => cell.scrollIntoView({block: 'center'})")
    cell.tap()
    popover = page.get_by_role("dialog")
    expect(popover).to_contain_text(SPEED)
    expect(popover.get_by_role("link")).to_be_in_viewport(ratio=1)
    expect(cell).to_be_in_viewport()
    assert popover.evaluate("(box) => box.scrollHeight - box.clientHeight") == 0


def test_failed_fetch_is_told_and_tried_again(page):
    page.route("**/numbers.html", lambda route: route.abort(), times=1)
    number(page, "100").tap()
    expect(page.get_by_role("dialog")).to_contain_text("could not be loaded")
    number(page, "100").tap()
    expect(page.get_by_role("dialog")).to_contain_text("distance = 100")


def test_numbers_page_serves_readers_without_scripts(visit, specimen_url):
    page = visit(specimen_url + "vi/elements/", java_script_enabled=False)
    page.get_by_role("link", name="Các con số từ đâu ra").press("Enter")
    row = page.get_by_role("row").filter(has_text=SPEED.replace(".", ","))
    row.get_by_role("link").press("Enter")
    expect(page.locator(":target")).to_contain_text("speed = distance / time")


def test_without_the_setting_there_is_no_trace_of_it(visit, project):
    project.write(md="It is {{ 0.5 }}.").build()
    with served(project.site) as url:
        page = visit(url + "en/page/")
        assert "provenance" not in page.content()
        assert "numbers.html" not in page.content()
        assert page.problems == []
