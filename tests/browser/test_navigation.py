"""Finding one's way: contents, chapters, languages, the root and the 404 page."""

import re

import pytest
from playwright.sync_api import expect

from harness import served

TO_TOP = "(heading) => heading.scrollIntoView()"


def test_contents_follow_the_reader(visit, specimen_url):
    page = visit(specimen_url + "en/elements/")
    current = page.locator(".sections [aria-current]")
    expect(current).to_have_count(0)
    page.locator("#tables-code-and-figures").evaluate(TO_TOP)
    expect(current).to_have_text("Tables, code and figures")
    expect(current).to_be_in_viewport()
    page.get_by_role("navigation", name="Contents").get_by_role("link", name="Formulas").click()
    expect(current).to_have_text("Formulas")
    bar = page.locator(".bar").bounding_box()
    assert page.locator("#formulas").bounding_box()["y"] >= bar["height"]


@pytest.mark.parametrize("scripts", [True, False])
def test_contents_open_from_the_bar_on_a_phone_and_shield_the_page(visit, specimen_url, scripts):
    page = visit(specimen_url + "en/elements/", 360, java_script_enabled=scripts, has_touch=True)
    contents, menu = page.locator(".contents"), page.get_by_role("button" if scripts else "link", name="Contents")
    expect(contents).to_be_hidden()
    menu.tap()
    contents.get_by_role("link", name="Boxes").tap()
    expect(page.locator("#boxes")).to_be_in_viewport()
    expect(contents).to_be_hidden()
    if scripts:
        expect(menu).to_contain_text("Boxes")

    answer = page.locator(".options summary").last
    answer.tap(trial=True)  # waits until taps count again, and may scroll to try
    answer.evaluate("(answer) => answer.scrollIntoView({block: 'end', behavior: 'instant'})")
    box = answer.bounding_box()
    menu.tap()
    expect(contents).to_be_visible()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(contents).to_be_hidden()
    assert (page.locator("details[open]").count(), answer.bounding_box()) == (0, box)


def test_contents_open_and_close_by_keyboard(visit, specimen_url):
    page = visit(specimen_url + "en/elements/", 360)
    contents, menu = page.locator(".contents"), page.get_by_role("button", name="Contents")
    menu.press("Space")
    page.keyboard.press("Tab")
    expect(contents.get_by_role("link").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(contents).to_be_hidden()
    expect(menu).to_be_focused()
    menu.press("Enter")
    contents.get_by_role("link").last.press("Tab")
    expect(page.get_by_role("button", name="Search")).to_be_focused()
    expect(contents).to_be_hidden()


def test_an_older_browser_gets_a_plain_working_page(visit, article_url):
    def without_newer_css(route):
        newer = r"has(?=\()|color-mix|popover-open|@container|(?<=\d)[sd]vh|animation-timeline|subgrid"
        route.fulfill(body=re.sub(newer, r"\g<0>-unknown", route.fetch().text()), content_type="text/css")

    def age(page):
        page.route("**/*.css", without_newer_css)
        page.add_init_script("""for (const name of ["togglePopover", "showPopover", "hidePopover"])
            delete HTMLElement.prototype[name];
            delete Array.prototype.findLast, delete Element.prototype.checkVisibility;""")

    page = visit(article_url + "en/sigmoid/", 360, before=age)
    assert page.locator("[popover]:not([hidden]), [popovertarget], [data-n][tabindex]").count() == 0
    expect(page.locator(".contents")).to_be_hidden()
    expect(page.locator(".skip")).to_have_css("position", "absolute")
    page.locator(".menu").click()
    page.locator(".sections a").last.click()
    expect(page.locator(".contents")).to_be_hidden()
    expect(page.locator(":target")).to_be_in_viewport()
    expect(page.locator(".kit").first).to_be_visible()
    assert (page.evaluate("document.documentElement.scrollWidth"), page.problems) == (360, [])


def test_next_and_previous_walk_through_the_article(visit, article_url):
    page = visit(article_url + "vi/", java_script_enabled=False)
    for name in ["score", "sigmoid", "loss", "beyond"]:
        page.locator("a[rel=next]").click()
        expect(page).to_have_url(f"{article_url}vi/{name}/")
    expect(page.locator("a[rel=next]")).to_have_count(0)
    page.locator("a[rel=prev]").click()
    expect(page).to_have_url(f"{article_url}vi/loss/")


def test_skip_link_comes_first_and_passes_the_navigation(visit, specimen_url):
    page = visit(specimen_url + "en/elements/")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to the text")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("article :focus")).to_have_text("100")


@pytest.mark.parametrize(
    ("section", "translated"), [("boxes", "boxes"), ("tables-code-and-figures", "bang-ma-va-hinh")]
)
def test_language_switch_keeps_section_and_query(visit, specimen_url, section, translated):
    page = visit(specimen_url + "en/elements/?w=2", 360)
    page.locator(f"#{section}").evaluate(TO_TOP)
    page.get_by_role("link", name="Tiếng Việt").click()
    expect(page).to_have_url(f"{specimen_url}vi/elements/?w=2#{translated}")
    expect(page.locator(f"#{translated}")).to_be_in_viewport()
    page.go_back()
    expect(page).to_have_url(specimen_url + "en/elements/?w=2")


@pytest.mark.parametrize(("path", "translated"), [("elements/", "elements/"), ("second/?w=2", "")])
def test_language_switch_from_the_top_or_without_a_translation(visit, specimen_url, path, translated):
    page = visit(f"{specimen_url}en/{path}")
    page.get_by_role("link", name="Tiếng Việt").click()
    expect(page).to_have_url(f"{specimen_url}vi/{translated}")


@pytest.mark.parametrize(("locale", "language"), [("en-GB", "en"), ("vi-VN", "vi"), ("fr-FR", "vi")])
def test_root_leads_to_the_readers_language_or_the_default(visit, article_url, locale, language):
    expect(visit(article_url + "?from=a", locale=locale)).to_have_url(f"{article_url}{language}/?from=a")


def test_root_remembers_the_language_that_was_chosen(visit, specimen_url):
    page = visit(specimen_url, locale="en-GB")
    for name, language in [("Tiếng Việt", "vi"), ("English", "en")]:
        page.get_by_role("link", name=name).click()
        page.wait_for_url(f"**/{language}/")
        page.goto(specimen_url)
        expect(page).to_have_url(f"{specimen_url}{language}/")


def test_tabbing_back_to_the_language_link_keeps_the_section(visit, specimen_url):
    page = visit(specimen_url + "en/elements/#boxes", 360)
    link = page.get_by_role("link", name="Tiếng Việt")
    for _ in range(40):
        page.keyboard.press("Shift+Tab")
        if link.evaluate("(link) => link === document.activeElement"):
            break
    page.keyboard.press("Enter")
    expect(page).to_have_url(specimen_url + "vi/elements/#boxes")


def test_blocked_storage_breaks_nothing(visit, specimen_url):
    block = """for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw Error("blocked"); } });"""
    page = visit(specimen_url, before=lambda page: page.add_init_script(block))
    page.get_by_role("link", name="Tiếng Việt").click()
    expect(page).to_have_url(specimen_url + "vi/")
    assert page.problems == []


def test_root_has_plain_links(visit, article_url):
    page = visit(article_url, java_script_enabled=False)
    page.get_by_role("link", name="English").click()
    expect(page).to_have_url(article_url + "en/")


def test_404_page_works_at_any_depth(visit, specimen_url):
    page = visit(specimen_url + "en/no/such/page/")
    assert [response.status for response in page.responses] == [404]
    expect(page.get_by_role("heading")).to_have_text(["Page not found", "Không tìm thấy trang"])
    page.get_by_role("link", name="Trang mẫu").click()
    expect(page).to_have_url(specimen_url + "vi/")


def test_long_site_in_one_language_lists_nearby_chapters(visit, project):
    pages = {f"content/p{n}/en.md": f"---\ntitle: Part {n}\norder: {n}\n---\nText." for n in range(1, 41)}
    project.write(pages | {"content/site.toml": 'languages = ["en"]\ntitle = { en = "Long" }'}).build()
    with served(project.site) as url:
        page = visit(url + "en/p30/")
        expect(page.locator(".languages")).to_have_count(0)
        expect(page.locator(".contents .number")).to_have_text([str(n) for n in range(25, 37)])
        page.get_by_role("link", name="All chapters").click()
        expect(page.locator(".chapters li")).to_have_count(40)
        assert page.problems == []
