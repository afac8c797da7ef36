"""A site of articles: its lists, series, tags, feeds, 404 page and what search is given."""

import json
from xml.etree import ElementTree

import feedparser
import pytest
from bs4 import BeautifulSoup

from harness import Project, sharing_workers, snapshot
from recounted.build.builder import Builder

URL = "https://example.org/notes/"
ATOM = "{http://www.w3.org/2005/Atom}"
SEARCHED = """Before <b>any</b>
heading[^a] &amp; $x + 1$, $\\frac{1}{2}$ and 10<sup>3</sup>.<script>let unseen</script>

## Đường {#duong}

| a | b |
|---|---|
| 1 | 2 |

!!! quiz "Which?"
    - [x] This
      > A spoiler.

[^a]: A note.
"""
PAGES = {
    "old": "title: Old & <new>\ndate: 2024-05-01\nupdated: 2026-06-01\ntags: [C++, Time series]\nauthor: Ann",
    "late": "title: Late\ndate: 2026-03-01 23:00:00 -0500\ntags: [C#, time-series, ../x]",
    "early": "title: Early\ndate: 2026-03-02 01:00:00 +0000\ndescription: On $x$",
    "about": "title: About",
    "course": "title: Course",
    "course/z": "title: First\ndate: 2025-01-01\ntags: [C++]",
    "course/a": "title: Second\ndate: 2025-02-01",
    "2023/loose": "title: Loose\ndate: 2023-01-01",
    "secret": "title: hunter2\ndate: 2027-01-01\ntags: [hunter2]\ndraft: true",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {f"content/{name}/en.md": f"---\n{front}\n---\nText." for name, front in PAGES.items()}
    files["content/about/en.md"] = f"---\ntitle: About\n---\n{SEARCHED}"
    files["content/site.toml"] = f'languages = ["en"]\ntitle = "Notes"\nkind = "articles"\nurl = "{URL}"'
    files["content/404.md"] = "# Lost\n\nTry [this](about/en.md#duong), or {{ 1 + 1 }} [tables](a.csv)."
    project = Project(tmp_path_factory.mktemp("articles")).write(files | {"content/a.csv": "a"})
    project.build("--strict")
    return project


def html(site, path):
    return BeautifulSoup((site.site / path).read_text("utf-8"), "html.parser")


def texts(page, selector):
    return [" ".join(found.text.split()) for found in page.select(selector)]


def test_articles_are_listed_newest_first_with_no_numbers_and_no_next(site):
    front = site.page("en", "")
    assert texts(front, ".articles h2") == ["Early", "Late", "Course", "Old & <new>", "Loose", "About"]
    assert front.select("link[href*='math.']"), "a description holds a formula"
    assert site.page("en", "early").select(".pager, .eyebrow, .number") == []


def test_a_series_has_chapters_of_its_own(site):
    assert (
        texts(site.page("en", ""), ".parts a")
        == texts(site.page("en", "course"), ".chapters strong")
        == ["First", "Second"]
    )
    first, second = site.page("en", "course/z"), site.page("en", "course/a")
    assert texts(second, ".opening .eyebrow") == ["Course · Chapter 2"]
    assert texts(first, ".pager a") == ["Previous Course", "Next Second"]
    assert texts(second, ".pager a") == ["Previous First"]


def test_each_tag_lists_its_pages(site):
    lists = {
        link.contents[0].strip(): html(site, link["href"][3:]) for link in html(site, "en/tags.html").select(".tags a")
    }
    assert {tag: texts(page, ".articles h2") for tag, page in lists.items()} == {
        "../x": ["Late"],
        "C#": ["Late"],
        "C++": ["First", "Old & <new>"],
        "time-series": ["Late", "Old & <new>"],
    }


def test_the_feed_is_atom(site):
    data = (site.site / "en/feed.xml").read_bytes()
    feed = feedparser.parse(data)
    assert (feed.version, feed.bozo, feed.feed.updated) == ("atom10", False, "2026-06-01T00:00:00+00:00")
    assert [entry.title for entry in feed.entries] == [
        "Old & <new>",
        "Late",
        "Early",
        "Course",
        "Second",
        "First",
        "Loose",
    ]
    old, late = feed.entries[:2]
    assert (old.link, old.author, old.published[:10], old.tags[0].term) == (f"{URL}en/old/", "Ann", "2024-05-01", "C++")
    assert late.published_parsed[:4] == (2026, 3, 2, 4)
    root = ElementTree.fromstring(data)  # what RFC 4287 requires
    assert (
        root.findtext(f"{ATOM}author/{ATOM}name")
        and root.find(f"{ATOM}link[@rel='self']").get("href") == f"{URL}en/feed.xml"
    )
    for element in [root, *root.iter(f"{ATOM}entry")]:
        assert [len(element.findall(ATOM + tag)) for tag in ("id", "title", "updated", "link[@rel='alternate']")] == [
            1
        ] * 4
    assert site.page("en", "old").select_one("[type='application/atom+xml']")["href"] == "../../en/feed.xml"


def test_a_draft_is_in_no_list_but_the_preview_s_where_it_is_marked(site):
    assert not [path for path, data in snapshot(site.site).items() if b"hunter2" in data + path.encode()]
    with sharing_workers(), Builder(site.root, is_preview=True) as builder:
        pages = builder.build_and(lambda built: built.pages)
    for path in ("en/index.html", "en/tag-hunter2.html"):
        assert texts(BeautifulSoup(pages[path], "html.parser"), ".articles h2")[0] == "hunter2 Draft"


def test_the_404_page_has_the_author_s_text(site):
    page = html(site, "404.html")
    assert (page.title.text, page.h1.text, page.base["href"]) == ("Lost", "Lost", "/notes/en/")
    assert texts(page, "main p") == ["Try this, or 2 tables."]
    about, table, _ = (link["href"] for link in page.select("main a"))
    assert about == "about/#duong" and (site.site / "en" / table).read_text() == "a"


def test_a_fault_in_the_404_page_names_its_line(project):
    assert "content/404.md:3: cannot link" in project.write({"content/404.md": "Lost.\n\n[a](gone/)"}, md="Hi.").fail()


def searched(site):
    parts = json.loads((site.site / "en/search.json").read_bytes())["parts"]
    return {page["path"]: page for part in parts for page in json.loads((site.site / part).read_bytes())}


def test_search_is_given_the_words_that_a_reader_sees(site):
    assert searched(site)["en/about/"]["sections"] == [
        ["", "", "Before any heading & x+1, … and 10^3."],
        ["duong", "Đường", "a\nb\n1\n2\nWhich?\nThis\nA note."],
    ]
    assert searched(site)["en/old/"]["keywords"] == "C++ · Time series · Ann"


def test_search_follows_an_edit_and_lacks_what_a_layout_leaves_out(project):
    for text in ("One.", "Two."):
        project.write(md=text).build()
        assert searched(project)["en/page/"]["sections"] == [["", "", text]]
    project.write({"templates/page.html": "{{ page.title }}"}).build()
    assert not [path for path, data in snapshot(project.site).items() if b"Two." in data]
