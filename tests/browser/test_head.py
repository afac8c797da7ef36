"""What a page tells search engines and link previews."""

import re
from urllib.parse import urljoin

from bs4 import BeautifulSoup

SITE = "https://example.org/repo/"


def head(page):
    """Each link's address and each meta tag's content, by the most telling of its names."""
    name = "tag.hreflang || tag.rel || tag.name || tag.getAttribute('property')"
    pairs = f"(tags) => tags.map((tag) => [{name}, tag.href ?? tag.content])"
    return dict(page.locator("head :is(link, meta)").evaluate_all(pairs))


def test_page_names_itself_its_translations_and_its_picture(visit, specimen_url):
    page = visit(specimen_url + "vi/elements/")
    tags = head(page)
    assert page.title() == "Mỗi thứ một ít · Trang mẫu"
    assert tags["canonical"] == tags["og:url"] == tags["vi"] == SITE + "vi/elements/"
    assert tags["x-default"] == tags["en"] == SITE + "en/elements/"
    assert tags["twitter:image"] == tags["og:image"]
    assert page.request.get(tags["og:image"].replace(SITE, specimen_url)).body().startswith(b"\x89PNG")
    assert page.request.get(tags["icon"]).ok


def test_missing_translation_is_not_offered(visit, specimen_url):
    assert {"en", "vi"} & head(visit(specimen_url + "en/second/")).keys() == {"en"}


def test_front_pages_default_is_the_root(visit, specimen_url):
    assert head(visit(specimen_url + "vi/"))["x-default"] == SITE


def test_authors_text_stays_text(visit, specimen_url):
    page = visit(specimen_url + "en/elements/")
    title, description = 'Specimen <b>&</b> "proof"', 'Text with <i>tags</i> & "quotes" stays text.'
    tags = head(page)
    assert tags["og:site_name"] == page.inner_text(".site-title") == title
    assert tags["description"] == tags["og:description"] == page.inner_text(".standfirst") == description
    assert title in visit(specimen_url + "404.html").inner_text("main")


def test_without_an_address_no_page_names_itself_or_its_translations(project):
    project.write(md="Hello.").build()
    for file in project.site.rglob("*.html"):
        assert BeautifulSoup(file.read_bytes(), "html.parser").select("link[hreflang], link[rel=canonical]") == []


def test_each_fonts_licence_is_published_with_it_and_not_fetched(visit, specimen_url):
    page = visit(specimen_url + "en/elements/")
    sheets = [response for response in page.responses if response.url.endswith(".css")]
    fonts = [sheet for sheet in sheets if "@font-face" in sheet.text()]
    for sheet, holder in zip(sorted(fonts, key=lambda sheet: sheet.url), ["STIX Fonts", "Source Serif"], strict=True):
        licence = page.request.get(urljoin(sheet.url, re.search(r'[^"]*LICENSE[^"]*', sheet.text())[0])).text()
        assert "SIL OPEN FONT LICENSE" in licence and holder in licence
    assert not [response for response in page.responses if "LICENSE" in response.url]
