"""Citations, theorems and sub-figures, as a reader meets them."""

import pytest
from playwright.sync_api import expect

from browser.test_every_page import audit
from harness import Project, served

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200"/>'
TEXT = r"""As shown[^n] [@doe], and again[^n].

!!! theorem "Mirror" {#thm-a}
    It holds.

!!! proof
    $$ a &= b \\ c &= d \\[2em] e &= f $$

![Left](a.svg){alt="A"}
![Right](b.svg){alt="B"}

Odds
: A ratio.

[^n]: A note."""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("apparatus"))
    files = {f"content/page/{name}.svg": PICTURE for name in "ab"}
    files["content/references.bib"] = (
        "@book{doe, author = {Doe, C.}, title = {Ants}, year = 2008, url = {https://a.org/}}"
    )
    project.write(files, md=TEXT).build("--strict")
    with served(project.site) as address:
        yield address + "en/page/"


def test_a_citation_shows_its_entry_and_gives_the_focus_back(visit, url):
    page = visit(url, 360)
    citation, entry = page.locator("a.citation[aria-haspopup]"), page.get_by_role("dialog", name="Doe, 2008")
    citation.click()
    expect(entry).to_contain_text("Doe, C. (2008). Ants.")
    expect(entry).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(entry).to_be_hidden()
    expect(citation).to_be_focused()
    page.keyboard.press("Enter")
    assert page.url == url and audit(page) == [] and page.problems == []
    entry.get_by_role("link", name="References").click()
    expect(page.locator(":target")).to_have_id("ref-doe")


def test_without_scripts_a_citation_leads_to_its_entry(visit, url):
    page = visit(url, 360, java_script_enabled=False)
    page.locator("a.citation").click()
    expect(page.locator("#ref-doe")).to_be_in_viewport()


@pytest.mark.parametrize(("width", "are_beside"), [(360, False), (1280, True)])
def test_parts_stand_side_by_side_where_there_is_room_and_rows_keep_their_gap(visit, url, width, are_beside):
    page = visit(url, width)
    left, right = (part.bounding_box() for part in page.locator(".parts > figure").all())
    assert (left["y"] == right["y"]) == are_beside
    first, second, third = (sign.bounding_box()["y"] for sign in page.locator("mtd > mo").all())
    assert third - second > second - first + 25
