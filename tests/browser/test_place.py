"""The reader's place, focus and fold-aways outlast a reload, an edit and Back."""

import pytest
from playwright.sync_api import expect

from harness import served, wait_for

FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"


def paragraphs(name, indent=""):
    return "".join(f"{indent}{name} {letter}. {'Some words. ' * 20}\n\n" for letter in "abcdef")


def fold(name, marker="???"):
    return f'{marker} note "Answer"\n{paragraphs(name, "    ")}'


TEXT = (
    f"## Top\n\n{fold('First')}{fold('Second')}{fold('Third', '???+')}{paragraphs('Middle')}"
    f"Here: [up](#top), [away](../en.md) and [inside](#inside).\n\n{paragraphs('End')}"
).replace("First a.", "<span id='inside'>First</span> a.")


@pytest.fixture
def page(visit, project):
    """The second fold-away is opened and the third closed, and the reader is far under them, on a link."""
    project.write({"content/en.md": "Front.", "content/vi.md": "Front."}, md=TEXT).build()
    with served(project.site) as url:
        page = visit(url + "en/page/", 360)
        for index in (1, 2):
            page.locator("summary").nth(index).click()
        link(page, "up").focus()
        page.evaluate(f"scrollBy(0, 77), {FRAMES}")
        yield page
        assert [problem for problem in page.problems if "404" not in problem] == []


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def state(page):
    """Where the links are on screen, what has the focus, and how each open fold-away begins."""
    page.evaluate(FRAMES)
    opened = [text.split()[0] for text in page.locator("details[open] > p:first-of-type").all_inner_texts()]
    return round(link(page, "up").bounding_box()["y"]), page.evaluate("document.activeElement.text"), opened


def expect_state(page, top, *rest):
    wait_for(lambda: state(page) in [(top + error, *rest) for error in (-1, 0, 1)], 10)


def test_reload_back_and_forward(page):
    top, focus, opened = state(page)
    assert (focus, opened) == ("up", ["Second"])
    page.reload()
    expect_state(page, top, "up", opened)
    link(page, "away").click()
    page.wait_for_url("**/en/")
    page.go_back()
    expect_state(page, top, "away", opened)

    for _ in range(2):
        link(page, "up").press("Enter")
        expect(page.locator("#top")).to_be_in_viewport()
        page.go_back()
        expect_state(page, top, "up", opened)
    # The browser unfolds what a link leads into, which moves everything under it.
    link(page, "inside").click()
    expect(page.locator("#inside")).to_be_in_viewport()
    page.go_back()
    expect_state(page, top, "inside", ["First", "Second"])
    page.go_forward()
    expect(page.locator("#inside")).to_be_in_viewport()
    # A link to where the address already points still leads there.
    link(page, "inside").click()
    expect(page.locator("#inside")).to_be_in_viewport()


def test_edits_and_a_page_that_is_briefly_gone_or_empty(page, project):
    page.route("**/page/", lambda route: route.continue_())  # turns off a cache that tells time in whole seconds
    before = state(page)
    for text in [None, "Nearly empty.", paragraphs("New") + fold("Added") + TEXT]:
        project.write(md=text).build()
        page.reload()
        page.evaluate(FRAMES)
    expect_state(page, *before)
    project.write(md=paragraphs("New") + fold("Added") + TEXT.replace("Second a.", "Second, reworded.")).build()
    page.reload()
    expect_state(page, *before[:2], ["Second,"])


def test_a_link_to_a_fold_away_or_into_one_opens_it(visit, project):
    folds = '??? note "Outer"\n    ??? note "Inner" {#inner}\n        Deep. {#sâu}\n\n'
    project.write(md=f"[Go](#inner)\n\n{paragraphs('Top')}{folds}").build()
    with served(project.site) as url:
        page = visit(url + "en/page/#sâu", 360)
        expect(page.get_by_text("Deep.")).to_be_in_viewport()
        for _ in ("a new address", "the same again"):
            page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = false))")
            link(page, "Go").press("Enter")
            expect(page.get_by_text("Deep.")).to_be_in_viewport()
