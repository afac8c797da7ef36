"""Search, on the article and on a site of articles."""

import gzip
import re
from unicodedata import normalize

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser.test_every_page import audit
from harness import Project, served

FILLER = "Some words. " * 400
SHIPS = f"""---
title: Ships
date: 2026-01-01
author: [{{name: Ann Ødegård, affiliation: Lab}}]
tags: [sea]
---
A kind of boat.

## Hull

{FILLER}

??? note "More"
    A keel is under it.

{FILLER}"""
PAGES = {
    "a/en": SHIPS,
    "a/vi": "## Một\n\nCái bàn gỗ.\n\n## Hai\n\nNgười bán hàng.",
    "b/en": "---\ntitle: Boats\nlanguages: en\n---\nIn C++, `<img src=x onerror=f()>` costs {{ 0.5 }} and 回帰分析.",
    "b/c/en": "A log, then the odds.\n\n## Later\n\nThe log-odds, 0 and 5.",
    **{
        f"n{n}/{code}": f"---\ndate: {2000 + n // 9}-01-01\ntags: [t{n}]\n---\nCommon."
        for n in range(24)
        for code in ("en", "vi")
    },
}


@pytest.fixture(scope="module")
def articles_url(tmp_path_factory):
    files = {f"content/{name}.md": text for name, text in PAGES.items()}
    files["content/site.toml"] = 'languages = ["en", "vi"]\ntitle = "Notes"\nkind = "articles"'
    project = Project(tmp_path_factory.mktemp("articles")).write(files)
    project.build("--strict")
    with served(project.site) as url:
        yield url


def ask(page, query):
    """Return the results' headings."""
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(".search-dialog [role=status]")).to_have_text(re.compile(r"\d|Nothing|Không tìm"))
    return page.locator(".search-dialog strong").all_inner_texts()


def test_the_article_is_searched_without_accents_lightly_and_only_on_demand(visit, article_url):
    page = visit(article_url + "vi/score/", 360, has_touch=True)
    before = len(page.responses)
    assert not [response for response in page.responses if re.search(r"\.json|/match\.", response.url)]
    page.get_by_role("button", name="Tìm kiếm").tap()
    expect(page.get_by_role("searchbox")).to_be_focused()
    for query in ("dao ham", "ĐẠO HÀM", "đao", normalize("NFD", "đạo hàm")):
        assert ask(page, query)
        assert page.locator(".search-dialog mark").first.inner_text().lower() in ("đạo hàm", "đạo")
    weight = sum(len(gzip.compress(response.body(), 6)) for response in page.responses[before:])
    print(f"The first query: {weight / 1000:.1f} kB")
    assert weight < 40_000
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, context=".search-dialog")
        assert results.violations_count == 0, results.generate_report()
    assert ask(page, "derivative") == []
    assert page.problems == []


def test_what_is_found_and_in_which_order(visit, articles_url):
    page = visit(articles_url + "en/")
    page.keyboard.press("/")
    for query, headings in {
        "boat": ["Boats", "Ships"],
        "oat": [],
        "ships keel": ["Hull"],
        '"log odds"': ["Later", "c"],
        "0.5": ["Boats"],
        "c++": ["Boats"],
        "分析": ["Boats"],
        "odegard": ["Ships"],
        "<img": ["Boats"],
    }.items():
        assert ask(page, query) == headings, query
    expect(page.locator(".search-dialog a")).to_contain_text("<img src=x onerror=f()>")
    page.goto(articles_url + "vi/")
    page.keyboard.press("/")
    assert [ask(page, query)[0] for query in ("bàn", "bán", "boats")] == ["Một", "Hai", "BoatsEnglish"]
    assert page.problems == []


def test_the_keyboard_leads_to_the_words_and_back(visit, articles_url):
    page = visit(articles_url + "en/")
    page.keyboard.press("/")
    assert len(ask(page, "common")) < 23
    for _ in range(23):
        page.keyboard.press("ArrowDown")
        page.evaluate("new Promise(requestAnimationFrame)")
    expect(page.locator(".search-dialog a").nth(22)).to_be_focused()
    page.keyboard.type("s")
    expect(page.get_by_role("searchbox")).to_have_value("commons")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()

    page.get_by_role("button", name="Search").press("Enter")
    ask(page, "keel")
    page.keyboard.press("Enter")
    expect(page.locator("details p")).to_be_in_viewport()
    assert page.evaluate("location.hash") == "#hull"
    page.keyboard.press("/")
    expect(page.locator(".search-dialog mark")).to_have_text("keel")


@pytest.mark.parametrize("lost", ["**/search.json", "**/assets/search.*.js*"])
def test_a_failure_is_told_and_tried_again(visit, articles_url, lost):
    page = visit(articles_url + "en/")
    page.route(lost, lambda route: route.abort())
    page.keyboard.press("/")
    expect(page.locator(".search-dialog [role=status]")).to_contain_text("could not be loaded")
    page.unroute(lost)
    assert ask(page, "keel") == ["Hull"]


def test_without_scripts_there_is_no_button(visit, articles_url):
    expect(visit(articles_url + "en/", java_script_enabled=False).locator(".search-button")).to_be_hidden()


@pytest.mark.parametrize("path", ["vi/", "en/a/", "en/tag-sea.html"])
def test_lists_and_bylines_are_accessible_and_fit(visit, articles_url, path):
    page = visit(articles_url + path)
    assert (audit(page), page.problems) == ([], [])
