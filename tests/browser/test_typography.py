"""Fonts, formulas, what scrolls, colour schemes and print."""

import re
import zlib

import pytest
from playwright.sync_api import expect

from browser.formulas import READY, check_operators
from harness import wait_for

HOLDS_ALL = """(box) => {
    const whole = box.firstElementChild.getBoundingClientRect();
    return whole.left >= box.getBoundingClientRect().left && [...box.querySelectorAll("mi, th")]
        .map((part) => part.getBoundingClientRect())
        .every(({ left, right }) => left >= whole.left - 1 && right <= whole.right + 1);
}"""


@pytest.fixture
def page(visit, specimen_url):
    return visit(specimen_url + "en/elements/", 360)


def fonts_drawing(page, selector):
    """The families that the browser really took glyphs from, for all that `selector` matches."""
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    nodes = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": selector})["nodeIds"]
    used = (tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"] for node in nodes)
    return {font["familyName"] for fonts in used for font in fonts}


def font_files(page):
    page.evaluate("document.fonts.ready")
    return {response.url.split("/")[-1].split(".")[0] for response in page.responses if response.url.endswith("woff2")}


def test_vietnamese_and_common_math_need_no_further_font(visit, specimen_url, page):
    assert fonts_drawing(page, "mi, mo, mtext") == {"Recounted Math", "Recounted Serif"}
    assert fonts_drawing(page, "mn") == {"Recounted Serif"}
    assert font_files(page) == set()
    vietnamese = visit(specimen_url + "vi/elements/")
    assert fonts_drawing(vietnamese, "h1, h2, .text p") == {"Recounted Serif"}
    assert font_files(vietnamese) == set()


def test_rare_characters_load_their_own_cuts_only(visit, specimen_url):
    page = visit(specimen_url + "en/second/")
    assert font_files(page) == {"rare-math-operators", "rare-regular"}
    assert fonts_drawing(page, "mo") == {"Recounted Rare Math"}


@pytest.mark.parametrize(("bracket", "inside"), [("(", "mfrac"), ("{", "mtable")])
def test_brackets_stretch(page, bracket, inside):
    fence = page.locator(f"mo:text-is('{bracket}'):has(~ {inside}, ~ mrow > {inside})").first
    content = fence.locator("..").locator(inside).first
    assert fence.bounding_box()["height"] >= 0.95 * content.bounding_box()["height"] > 35


def test_accents_and_arrows_stretch_and_large_operators_grow(visit, specimen_url):
    page = visit(specimen_url + "en/operators/")
    page.wait_for_function(READY)
    check_operators(page.evaluate, page.screenshot())


def test_boxes_and_strikes_are_drawn(page):
    expect(page.locator("menclose[notation=box]")).to_have_css("border-top-style", "solid")
    strike = page.locator(".menclose-updiagonalstrike")
    assert strike.bounding_box()["width"] == pytest.approx(strike.locator("..").bounding_box()["width"], abs=1)
    expect(strike).not_to_have_css("background-image", "none")


@pytest.mark.parametrize("selector", ["#eq-wide .formula", "#tbl-wide .table", "pre"])
def test_wide_things_scroll_by_keyboard_only_while_they_overflow(page, selector):
    box = page.locator(selector)
    expect(box).to_have_attribute("tabindex", "0")
    assert box.evaluate(HOLDS_ALL), "an end of it lies where no scroll reaches"
    box.press("ArrowRight")
    page.wait_for_function("(box) => box.scrollLeft > 0", arg=box.element_handle())
    page.set_viewport_size({"width": 1280, "height": 740})
    expect(box).not_to_have_attribute("tabindex", "0")


def test_a_wide_formula_in_a_line_scrolls_alone_and_shows_that_it_is_cut(visit, specimen_url, page):
    sentence = "p:has-text('A line may hold')"
    box = page.locator(f"{sentence} .formula")
    expect(box).to_have_attribute("tabindex", "0")
    expect(box).not_to_have_css("mask-image", "none")
    expect(page.locator(sentence)).to_have_css("mask-image", "none")
    plain = visit(specimen_url + "en/elements/", 360, java_script_enabled=False)
    expect(plain.locator(sentence)).not_to_have_css("mask-image", "none")


def test_footnote_links_are_large_enough_for_a_finger(page):
    boxes = [link.bounding_box() for link in page.locator(".footnote-ref a, .footnotes a[href^='#fnref']").all()]
    assert len(boxes) >= 3
    assert min(box[side] for box in boxes for side in ("width", "height")) >= 24


def test_heading_anchor_links_to_its_section_and_adds_no_text(visit, specimen_url):
    page = visit(specimen_url + "en/elements/")
    heading = page.get_by_role("heading", name="Boxes", exact=True)
    heading.locator("a").click()
    assert page.url.endswith("#boxes")
    assert heading.text_content() == "Boxes"


def test_dark_scheme_reaches_page_and_figure_but_not_print(page):
    def look(**media):
        page.emulate_media(**media)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return page.locator("article img").evaluate("""async (image) => {
            image.loading = "eager";
            await image.decode();
            return [getComputedStyle(document.body).color, image.currentSrc];
        }""")

    light, dark = look(color_scheme="light"), look(color_scheme="dark")
    assert all(one != other for one, other in zip(light, dark, strict=True))
    assert look(media="print")[0] == light[0]


@pytest.mark.parametrize("scripts", [True, False])
def test_printing_from_the_dark_takes_the_light_figure(visit, specimen_url, scripts):
    def printed_colours(scheme):
        page = visit(specimen_url + "en/elements/", color_scheme=scheme, java_script_enabled=scripts)
        image = page.locator("article img")
        on_screen = image.evaluate("(image) => (image.scrollIntoView(), image.decode().then(() => image.currentSrc))")
        streams = re.findall(rb"/FlateDecode[^>]*>> stream\n(.*?)\nendstream", page.pdf(), re.DOTALL)
        wait_for(lambda: image.evaluate("(image) => image.currentSrc") == on_screen)
        return {colour for stream in streams for colour in re.findall(rb"\S+ \S+ \S+ RG", zlib.decompress(stream))}

    light = printed_colours("light")
    assert len(light) > 5
    assert printed_colours("dark") == light


@pytest.mark.parametrize("scripts", [True, False])
def test_print_shows_what_is_folded_and_no_navigation(visit, specimen_url, scripts):
    page = visit(specimen_url + "en/elements/", java_script_enabled=scripts)
    shown = "(all) => all.map((part) => part.checkVisibility())"
    folded, navigation = page.locator("details p"), page.locator("nav")
    assert not any(folded.evaluate_all(shown))
    page.emulate_media(media="print")
    assert folded.evaluate_all(shown) == [True] * 3
    assert not any(navigation.evaluate_all(shown))
    page.pdf()
    expect(page.locator("details[open]")).to_have_count(0)
