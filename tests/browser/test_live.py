"""Live numbers, as a reader moves them."""

import random
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness import REPOSITORY, Project, served

NAMES = {
    "en": {"number": "Interest", "slider": "Rate", "reset": "Reset", "double": "more than double", "mark": "."},
    "vi": {"number": "Lãi suất", "slider": "Mức lãi", "reset": "Đặt lại", "double": "hơn gấp đôi", "mark": ","},
}
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
PICTURE = "document.querySelector('figure img').currentSrc"
# All that the page says and leads to, less the controls, which the script makes.
CONTENT = """() => {
    const text = document.querySelector(".text").cloneNode(true);
    for (const added of text.querySelectorAll(".kit, .live-reset, script")) added.remove();
    const attributes = [...text.querySelectorAll("*")].map((part) => [part.localName, ...["href", "id", "data-n", "alt", "src"].map((name) => part.getAttribute(name))]);
    return [text.textContent.replace(/\\s+/g, ""), attributes];
}"""  # noqa: E501


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    project = Project(shutil.copytree(REPOSITORY / "tests/live_page", tmp_path_factory.mktemp("live") / "project"))
    shutil.copy(REPOSITORY / "tests/live_page/content/site.toml", project.root / "content")
    project.build("--strict")
    with served(project.site) as address:
        yield address + "{}/page/"


def total(page):
    return page.locator("p:has(.live-number) strong").inner_text()


def touch(page, *points):
    """Put a finger down, and move it through the points."""
    finger = page.context.new_cdp_session(page)
    for place, (x, y) in enumerate(points):
        kind = "touchMove" if place else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    return lambda: finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("language", NAMES)
def test_keys_move_the_text_the_address_and_the_trace_and_reset_brings_all_back(visit, url, language):
    names, page = NAMES[language], visit(url.format(language), 360)
    opening, number = page.evaluate(CONTENT), page.get_by_role("slider", name=names["number"])
    number.focus()
    box = number.bounding_box()
    page.keyboard.press("ArrowRight")
    assert total(page) == "2594" and names["double"] in page.inner_text("article")
    assert number.bounding_box() == pytest.approx(box, abs=1), "a paragraph has come above it"
    expect(number).to_be_focused()
    for slider in (number, page.get_by_role("slider", name=names["slider"])):
        expect(slider).to_have_attribute("aria-valuetext", "10%")
    page.wait_for_url("**/?rate=0.1&years=10")
    expect(page.get_by_role("status").filter(has_text="2594")).to_contain_text(names["double"])

    page.get_by_text(f"593{names['mark']}7", exact=True).click()  # no number of the opening page
    expect(page.locator(".provenance")).to_contain_text(
        f"(rate = 0{names['mark']}1; years = 10)593{names['mark']}74246"
    )
    expect(page.locator(".provenance")).to_contain_text("def growth")
    page.keyboard.press("Escape")

    page.get_by_role("button", name=names["reset"]).first.click()
    page.wait_for_url(url.format(language))
    page.wait_for_function("!document.querySelector('.live-waiting')")
    assert page.evaluate(CONTENT) == opening and page.problems == []


def test_any_way_to_a_setting_gives_the_same_page(visit, url):
    page, chance = visit(url.format("en")), random.Random(0)
    page.locator("summary").click()
    seen = {}
    for _ in range(14):
        rate, years, kg = (
            chance.choice(["0", "0.05", "0.2"]),
            chance.choice(["10", "30"]),
            chance.choice(["Home", "End"]),
        )
        page.get_by_role("slider", name="Rate").fill(rate)
        page.get_by_role("radio", name=years).check()
        page.get_by_role("slider", name="Weight").press(kg)
        page.wait_for_function("!document.querySelector('.live-waiting')")
        content = page.evaluate(CONTENT)
        assert seen.setdefault((rate, years, kg), content) == content
        assert int(total(page).replace(",", "")) == round(1000 * (1 + float(rate)) ** int(years))
    arrived = visit(url.format("en") + f"?rate={rate}&years={years}&kg={10 if kg == 'Home' else 40}&drug=nonsense")
    assert arrived.evaluate(CONTENT) == content and len(seen) < 14
    page.evaluate(Axe().axe_script)
    assert page.evaluate("axe.run({include: 'article', exclude: '.footnotes'}).then((found) => found.violations)") == []
    assert page.problems == []


def test_a_mouse_drags_a_number_and_links_and_choices_set_it(visit, url):
    page = visit(url.format("en"))
    box = page.get_by_role("slider", name="Interest").bounding_box()
    page.mouse.move(x := box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(x + 85, y + 60, steps=4)
    page.mouse.up()
    assert total(page) == "4046"
    page.evaluate("window.isSamePage = true")
    page.get_by_role("link", name="ten per cent").click()
    assert total(page) == "2594"
    page.get_by_role("link", name="the other term").click()
    assert total(page) == "4322" and page.evaluate("window.isSamePage")
    expect(page.get_by_role("radiogroup", name="Years").get_by_role("radio", name="30")).to_be_checked()
    page.get_by_role("radio", name="<Other>").check()
    page.wait_for_url("**drug=b%3C%2Fscript%3E&kg=20")
    page.get_by_role("link", name="Tiếng Việt").click()
    page.wait_for_url("**/vi/**")
    expect(page.get_by_role("radio", name="<Other>")).to_be_checked()
    assert total(page) == "4322"


def test_a_finger_drags_and_taps_and_pictures_load_ahead_in_its_colours(visit, url):
    page = visit(url.format("en"), color_scheme="dark", **PHONE)
    page.wait_for_function("document.querySelector('figure img').naturalWidth")

    def pictures():
        return {response.url for response in page.responses if "/plot." in response.url}

    opening = page.evaluate(PICTURE)
    assert pictures() == {opening}
    number = page.get_by_role("slider", name="Interest")
    box = number.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    lift = touch(page, (x, y), (x + 30, y), (x + 60, y), (x + 80, y))
    expect(page.locator(".live-bubble")).to_have_text("15%")
    assert number.bounding_box() == pytest.approx(box, abs=1)
    lift()
    page.wait_for_function(f"{PICTURE} !== '{opening}'")
    page.wait_for_load_state("networkidle")
    assert len(pictures()) == 5 and all('fill="#22252b"' not in page.request.get(each).text() for each in pictures())
    number.tap(position={"x": 5, "y": 10})
    assert total(page) == "2594"


def test_a_slow_picture_leaves_the_last_one_in_place(visit, url):
    page, held = visit(url.format("en")), []
    page.wait_for_function("document.querySelector('figure img').naturalWidth")
    opening = page.evaluate(PICTURE)
    page.route("**/plot.*", lambda route: held.append(route))
    page.get_by_role("slider", name="Interest").press("ArrowRight")
    assert total(page) == "2594" and page.evaluate(PICTURE) == opening
    expect(page.locator("figure img")).to_have_css("opacity", "0.3")
    page.unroute_all(behavior="ignoreErrors")
    page.wait_for_function(f"{PICTURE} !== '{opening}'")
    expect(page.locator("figure img")).to_have_css("opacity", "1")


def test_without_scripts_and_in_print_it_stands_at_the_opening_setting(visit, url):
    plain = visit(url.format("vi") + "?rate=0.2", java_script_enabled=False)
    assert total(plain) == "1629" and "Số năm: 10\n\nMức lãi: 5%" in plain.inner_text("article")
    assert plain.get_by_role("slider").count() == 0
    page = visit(url.format("en") + "?rate=0.2")
    page.evaluate(
        "addEventListener('beforeprint', () => (window.printed = document.querySelector('strong').textContent))"
    )
    page.pdf()
    assert page.evaluate("window.printed") == "1629" and total(page) == "6192"


def test_the_controls_have_their_room_before_the_script_runs(visit, url):
    bottom = "document.querySelector('.footnotes').getBoundingClientRect().bottom"
    before = visit(url.format("en"), 360, before=lambda page: page.route("**/live.*.js", lambda route: route.abort()))
    assert visit(url.format("en"), 360).evaluate(bottom) == pytest.approx(before.evaluate(bottom), abs=1)


@pytest.mark.parametrize(
    ("language", "name", "threshold"), [("en", "Cost of a miss", "0.032"), ("vi", "bỏ sót", "0,032")]
)
def test_the_article_moves_its_threshold_with_the_cost_of_a_miss(visit, article_url, language, name, threshold):
    page = visit(f"{article_url}{language}/sigmoid/", 360)
    page.get_by_role("slider", name=name).press("End")
    assert threshold in page.locator("p:has(.live-number)").inner_text() and page.problems == []
