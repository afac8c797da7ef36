"""Front matter as people type it for Jekyll, Hugo and Quarto, and drafts however they are marked."""

import re

import pytest

from harness import Project, snapshot

BYLINES = {
    "jekyll": "---\ntitle: Bayes: a primer\ndate: 2026-03-01 23:30:00 -0500\nauthor:\n- Ann\n- Bo\ntags:\n- odds\n- R\n---",
    "hugo": "+++\ntitle = 'Bayes: a primer'\ndate = 2026-03-01T00:30:00+07:00\nauthor = ['Ann', 'Bo']\ntags = ['odds', 'R']\ndraft = false\n+++",
    "quarto": '---\ntitle: "Bayes: a primer"\ndate: "March 1, 2026"\nauthor:\n  - name: Ann\n  - name: {given: Bo}\ntags: [odds, R]  # two\n---',
    "flow": "---\ntitle: Bayes: a primer\ndate: 2026/3/1\nauthor: [\n  Ann,\n  Bo,\n]\ntags: odds, R\n---",
    "tabs": "---\n\ttitle: Bayes: a primer\n\tdate:2026-03-01T10:00Z\n\tauthor:\n\t\t- Ann\n\t\t- 'Bo'\n\ttags: [odds, R, odds]\n---",
}
META = """---
version: 1.10
country: No
count: 3
comments: false
subtitle: Bayes: a primer  # why not
og:image: a.png
format:
  html: {toc: true, theme: [a, "<b>"]}
abstract: >
  Two
  lines.
titel: Slip
---"""
TEMPLATE = """{% extends "page.html" %}{% block text %}{% set m = page.meta %}
{{ m.version }}|{{ m.country }}|{{ m["count"] + 1 }}|{{ "on" if m.comments else "off" }}|{{ m.subtitle }}|{{ m["og:image"] }}|
{{- m.format.html.theme | join }}|{{ m.abstract }}|{{ m.absent or "none" }}|{{ m.get("absent", 5) }}{% endblock %}"""
REFUSED = {
    "darft: true": "did you mean 'draft'",
    "Draft: true": "did you mean 'draft'",
    "drafts: yes": "did you mean 'draft'",
    "isDraft: true": "write `draft: true`",
    "published: false": "write `draft: true`",
    "'published': No": "write `draft: true`",
    "status: Draft": "write `draft: true`",
    "password: secret": "write `draft: true`",
    "build: {render: never}": "write `draft: true`",
    "  draft: true": "would not keep the page private",
    "draft:": "true or false",
    "draft: [true]": "true or false",
    "date: 01/02/2026": "with its year first",
    "date: 2026-02-30": "with its year first",
    "updated: today": "with its year first",
    "tags: [a, b": "not YAML",
    "tags: time series": "write [time series] or [time, series]",
    "tags: [a: b]": "list of texts",
    "author: {{ name }}": "only a title or a description",
    "author: [{email: a}]": "records with `name:`",
    "author: {name: A, url: 'javascript:f()'}": "https://",
    "languages: fr": "not a language",
    "languages: vi": "en.md is here",
    "title: Again": "given twice",
    "a: &a [*a]": "without end",
}
DRAFTS = [
    "+++\ndraft = true\n+++",
    "---\n  title: A\n  draft: true\n---",
    "---\xa0\ndraft:\xa0true\n---",
    '---\ntags:\n- a\n"draft": yes\npublished: false\n---',
]
STRAYS = [
    "draft: true\n---",
    "----\ntitle: A\ndraft: true\n----",
    '{\n  "title": "A",\n  "draft": true\n}',
    "Title: A\nStatus: draft",
    "# A\n\n---\ndraft: true\n---",
    "---\ntitle: A\n---\ndraft: true",
]


def site_of(root, texts):
    files = {f"content/{name}/en.md": f"{text}\n\nhunter2" for name, text in texts.items()}
    return Project(root).write(files | {"content/site.toml": 'languages = ["en", "vi"]\ntitle = "Notes"'})


def test_every_tool_s_form_gives_the_same_byline(tmp_path):
    project = site_of(tmp_path, BYLINES)
    project.write({f"content/{name}/vi.md": "Chào." for name in BYLINES}).build("--strict")
    for name in BYLINES:
        page = project.page("en", name)
        assert page.h1.text == "Bayes: a primer", name
        assert page.select_one(".byline").get_text(" ", strip=True) == "Ann and Bo March 1, 2026 odds R", name
        assert [meta["content"] for meta in page.select("[name=citation_author]")] == ["Ann", "Bo"]
        assert page.select_one("[name=citation_publication_date]")["content"] == "2026/03/01"
        assert project.page("vi", name).select_one(".byline").get_text(" ", strip=True) == "Ann và Bo 1 tháng 3, 2026"


def test_authors_have_affiliations_and_links_and_stay_text(project):
    authors = "- name: A <b>\n  orcid: 0000-0002\n  affiliations: [{ref: u}, Lab]\n- 'B \"x\"'"
    project.write(md=f"---\nauthor:\n{authors}\naffiliations: [{{id: u, name: Uni}}]\nupdated: 2026-04-02\n---").build(
        "--strict"
    )
    byline = project.page().select_one(".byline")
    assert byline.get_text(" ", strip=True) == 'A <b> Uni; Lab B "x" Updated April 2, 2026'
    assert byline.a["href"] == "https://orcid.org/0000-0002"


def test_other_keys_reach_templates_and_warn_once_if_none_reads_them(project):
    project.write({"templates/page.html": TEMPLATE}, md=META)
    for _ in ("fresh", "after an edit that reuses the layouts"):
        (warning,) = project.built().faults
        assert str(warning).startswith("content/page/en.md:13: warning:") and "did you mean 'title'" in str(warning)
        project.write(md=META + "\nMore.")
    project.build()
    assert project.text().endswith("1.10|No|4|off|Bayes: a primer|a.png|a<b>|Two lines.|none|5")


def test_what_cannot_be_read_is_refused_at_its_line(tmp_path):
    project = site_of(tmp_path, {f"p{n}": f"---\ntitle: T\n{typed}\n---" for n, typed in enumerate(REFUSED)})
    errors = {fault.file: fault for fault in project.built().faults if fault.is_error}
    for n, (typed, cause) in enumerate(REFUSED.items()):
        fault = errors[f"content/p{n}/en.md"]
        assert fault.line == 3 and cause in fault.message, typed


def test_pasted_toml_names_the_cause(project):
    assert re.search("en.md:2: not TOML.*straight quotes", project.write(md="+++\ntitle = “A”\n+++").fail())


def test_aliases_cannot_multiply_without_end(project):
    lines = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}' if n else 'a'] * 9)}]" for n in range(12)]
    assert "at most 10,000 values" in project.write(md="\n".join(["---", *lines, "---"])).fail()


def test_drafts_stay_private(tmp_path):
    texts = {f"p{n}": text for n, text in enumerate(DRAFTS)} | {"p0/sub": "", "_drafts/a": ""}
    site_of(tmp_path, texts).build("--strict")
    assert not [path for path, data in snapshot(tmp_path / "site").items() if b"hunter2" in data]


def test_a_draft_outside_the_fences_is_refused_unless_it_is_code(tmp_path):
    texts = {f"p{n}": text for n, text in enumerate(STRAYS)} | {
        "code": "```\ndraft: true\n```",
        "fine": "---\nstatus: final\npublished: true\n---",
    }
    errors = [fault for fault in site_of(tmp_path, texts).built().faults if fault.is_error]
    assert [fault.file for fault in errors] == [f"content/p{n}/en.md" for n in range(len(STRAYS))]


@pytest.mark.parametrize("kind", ["book", "articles"])
def test_a_page_in_one_language_is_listed_in_the_others(project, kind):
    files = {"content/a/en.md": "---\ntitle: Only\nlanguages: en\n---", "content/a/b/en.md": "Inherits."}
    project.write(files | {"content/site.toml": f'languages = ["en", "vi"]\ntitle = "N"\nkind = "{kind}"'})
    project.build("--strict")
    link = project.page("vi", "").select_one('main a[href="../en/a/"]')
    assert [part.text for part in link.select("[lang=en]")][:2] == ["Only", "English"]
    assert not (project.site / "vi/a").exists()
