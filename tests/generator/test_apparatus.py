"""Theorems, references, TeX macros, sub-figures, definition lists, and what a link gains by where it leads."""

import re

import pytest

from harness import SETTINGS, Project

PICTURE = '![{0}](https://a.org/{0}.png){{alt="x"}}'.format
TABLE = "| a |\n|-|\n\nTable: T {{#tbl-{}}}".format
MACROS = r"""\usepackage{amsmath} % as in a paper's preamble
\newcommand{\R}{\mathbb{R}}
\newcommand*\norm[2][2]{%
  \lVert #2 \rVert_{#1}}

\DeclareMathOperator*{\argmax}{arg\,max}
\let\oldphi\phi \renewcommand{\phi}{\varphi}
\def\pair#1#2{(#1; #2)}
"""
# name: (text, what it reads as, {selector: count})
CASES = {
    "methods": ("---\norder: 2\n---\n## The *fit* {#fit}\n\n$$ a $$ {#eq-a}\n\n@sec-fit", "The fit a(1) “The fit”", {"a[href='#fit']": 1}),
    "theorems": (
        '---\norder: 1\n---\n@lem-b, @thm-c.\n\n!!! theorem "On $x$" {#thm-a}\n    A.\n\n!!! lemma {#lem-b}\n    B.\n\n??? theorem {#thm-c}\n    C.\n\n!!! proof\n    D.\n\n!!! proof "Proof of @thm-a"\n    E.\n\n!!! example "Aside" {.unnumbered}\n    F.',
        "Lemma 1, Theorem 2. Theorem 1 (On x) A. Lemma 1 B. Theorem 2 C. Proof D. Proof of Theorem 1 E. Aside F.",
        {"details#thm-c": 1, "a[href='#thm-a']": 1},
    ),
    "in reading order": (
        f"!!! note\n    {PICTURE('a')}\n\n{PICTURE('b')}\n\n> " + TABLE("a").replace("\n", "\n> ") + f"\n\n{TABLE('b')}",
        "Note Figure 1. a Figure 2. b a Table 1. T a Table 2. T",
        {},
    ),
    "parts": (
        f"{PICTURE('a')}\n{PICTURE('b')}\n\nFigure: *Both*. {{#fig-both}}\n\n{PICTURE('c')} {PICTURE('d')}\n\n![Seen](https://a.org/e.png)\nFigure: One.\n\n@fig-both, @fig-d",
        "(a) a (b) b Figure 1. Both. (a) c (b) d Figure 2. Figure 3. One. Figure 1, Figure 2b",
        {"#fig-both .parts > figure": 2, "#fig-both > figcaption em": 1, "#fig-e [alt=Seen]": 1},
    ),
    "icons": ("![a](https://a.org/a.png) ![b](https://a.org/b.png)", "", {"p > img": 2}),
    "definitions": (
        "Odds\n: A *ratio*,\nlazily.\n: Also $p$.\nLogit\nLog-odds\n:   Its log.\n\n    More.\n\nLoose\n\n: Too.\n\nAfter.",
        "Odds A ratio, lazily. Also p. Logit Log-odds Its log. More. Loose Too. After.",
        {"dl": 1, "dt": 4, "dd": 4, "dd p": 5, "dd em": 1},
    ),
    "definitions in a loop": ("{% for n in [1, 2] %}\nTerm {{ n }}\n: Is {{ n }}.\n{% endfor %}", "Term 1 Is 1. Term 2 Is 2.", {"dt": 2}),
    "site macros": (r"$\R \norm{x} \norm[1]{y} \oldphi\phi \pair ab$ $$\argmax_x$$", "ℝ‖x‖2‖y‖1ϕφ(a;b) arg maxx", {"munder": 1}),
    "page macros": (
        "$$\n\\newcommand{\\n}{ {{ 2 }} }\n\\newcommand{\\s}{a+b}\n$$\n\n$\\n {{ 3 }} \\text{\\s}$[^n] $\\frac\\s\\s x^\\s$ $\\renewcommand{\\s}{c}$ $\\s$\n\n[^n]: $\\s$",
        "2⋅3a+b1 a+ba+bxa+b c c ↑",
        {".text > p": 1, "mfrac > mrow": 2, "msup > mrow": 1, ".equation": 0},
    ),
    "comments in a macro": ("$$\\newcommand{\\a}[1]{%\n#1% why\n+b}\\a{c}+d$$", "c+b+d", {}),
    "gaps between rows": (r"$$\begin{aligned} a &= b \\[1.5ex] c &= d \\* [e] \end{aligned}$$", "a=bc=d[e]", {"mtr:first-child > [style*='1.5ex']": 2}),
}  # fmt: skip
ELSEWHERE = (
    "@methods/eq-a, @../methods/sec-fit, @methods/, @/fig-top and @page/eq-b; @scope/package.\n\n$$ b $$ {#eq-b}"
)
FILES = '[a](số liệu.csv) [b](a.pdf) [c](a.zip){download="own.zip"} <a title="a download b" download href="a.zip">d</a>'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("apparatus"))
    texts = {name: case[0] for name, case in CASES.items()} | {".": PICTURE("top"), "page": ELSEWHERE, "files": FILES}
    project.write({f"content/{name}/{code}.md": text for name, text in texts.items() for code in ("en", "vi")})
    project.write({f"content/files/{name}": "1" for name in ("số liệu.csv", "a.pdf", "a.zip")})
    project.write({"content/macros.tex": MACROS}).build("--strict")
    return project


@pytest.mark.parametrize("name", CASES)
def test_apparatus(built, name):
    _, shown, counts = CASES[name]
    text = built.page(name=name).select_one(".text")
    assert {selector: len(text.parent.select(selector)) for selector in counts} == counts
    assert " ".join(text.get_text().replace("\u2061", "").split()) == shown


def test_a_reference_to_another_page_says_where_it_leads(built):
    assert [(link.get_text(), link["href"]) for link in built.select(".text a")] == [
        ("Equation 1 in Chapter 2", "../methods/#eq-a"),
        ("“The fit” in Chapter 2", "../methods/#fit"),
        ("Chapter 2", "../methods/"),
        ("Figure 1 in “Notes”", "../#fig-top"),
        ("Equation 1", "./#eq-b"),
    ]
    assert "Bổ đề 1, Định lý 2." in built.text("vi", "theorems")


def test_an_article_goes_by_its_title_and_one_with_no_translation_is_marked(project):
    text = "@solo/eq-a [a](../../solo/) [b](../../solo/vi.md#eq-a) [c](../../solo/en.md) [d](../two/en.md) @series/two/"
    pages = {"series": "Hi.", "series/one": text, "series/two": "Hi."}
    project.write({f"content/{name}/{code}.md": text for name, text in pages.items() for code in ("en", "vi")})
    project.write({"content/solo/en.md": "---\ntitle: Solo\nlanguages: en\n---\n$$ a $$ {#eq-a}"})
    project.write(
        {"content/site.toml": SETTINGS + 'kind = "articles"', "content/series/one/en.md": text.replace("/vi.", "/en.")}
    )
    project.build("--strict")
    links = project.page("vi", "series/one").select(".text a")
    assert [link["href"].partition("#")[0] for link in links[:4]] == ["../../../en/solo/"] * 4
    assert [(link.get_text(), link.get("hreflang"), link.get("data-language")) for link in links] == [
        *((text, "en", "English") for text in ("Equation 1 trong “Solo”", "a", "b", "c")),
        ("d", "en", None),
        ("Chương 2", None, None),
    ]
    assert not project.page("en", "series/one").select(".text [hreflang]")


def test_a_file_is_saved_under_its_own_name(built):
    links = built.page(name="files").select(".text a")
    assert [link.get("download") for link in links] == ["số liệu.csv", None, "own.zip", "a.zip"]
    assert links[-1]["title"] == "a download b"


FAULTS = {
    "@thm-mirorr\n\n!!! theorem {#thm-mirror}\n    A.": "1: this page has no theorem with the id 'thm-mirorr'; did you mean 'thm-mirror'?",
    "## A\n\n@sec-a": "3: this page has no section with the id 'sec-a'; put {#sec-a} after it",
    "a\n@methods/eq-bot": "2: cannot refer to 'methods/eq-bot': content/methods/en.md has no equation with the id 'eq-bot'; did you mean 'eq-boot'?",
    "@method/eq-boot": "1: cannot refer to 'method/eq-boot': there is no page 'method'; did you mean 'methods'?",
    "@wip/": "1: cannot refer to 'wip/': that page is a draft",
    "a\n\n## On @methods/eq-boot": "3: @methods/eq-boot cannot stand in a title",
    "!!! lemma {#lem-a}\n    A.\n\n!!! lemma {#lem-a}\n    B.": "4: the id 'lem-a' is already used on line 1",
    "$\\early$\n\n$\\newcommand{\\early}{a}$": '1: bad TeX in $\\early$: Unknown command "\\early"',
    "$\\def\\a{\\a\\a}\\a$": "1: bad TeX: \\a expands without end",
    "$$\n\\newcommand{\\a}[1]{\n#1}\n\\a\n$$": "5: bad TeX: \\a needs 1 argument",
    "$\\newcommand{\\a}{#1}$": "1: bad TeX: \\a uses #1, but has 0",
    f"{PICTURE('a')}\n![At 0.5](https://a.org/b.png){{alt=x}}\n\nFigure: Fine.": "2: warning: the number 0.5",
    f"Look:\n{PICTURE('a')}": "2: warning: this picture's caption is not shown",
    "---\ndescription: On [@a]\n---": "2: warning: [@a] is shown as text",
    "Term\n: Fine.\n\nAt 0.5\n: Fine.": "4: warning: the number 0.5",
}


def test_each_fault_names_its_line_and_cause(project):
    others = {"content/methods/en.md": "$$ a $$ {#eq-boot}", "content/wip/en.md": "---\ndraft: true\n---"}
    messages = project.write(others | {f"content/p{n}/en.md": text for n, text in enumerate(FAULTS)}).fail()
    for number, message in enumerate(FAULTS.values()):
        assert f"p{number}/en.md:{message}" in messages


def test_a_translated_word_must_keep_its_blanks(project):
    project.write({"templates/words/vi.toml": 'on_page = "{label} ở {trang}"'}, md="Hi.")
    assert "on_page must hold {page}" in project.fail()


def test_a_rebuild_follows_the_sites_macros_and_another_pages_numbers(project):
    other = {f"content/other/{code}.md": "$$ a $$ {#eq-a}" for code in ("en", "vi")}
    assert "Unknown command" in project.write(other, md="$\\w$ @other/eq-a").fail()
    project.write({"content/macros.tex": "\\def\\w{u}"}).build()
    assert "u Equation 1" in project.text()
    project.write({name: "$$ b $$ {#eq-b}\n\n" + text for name, text in other.items()})
    project.write({"content/macros.tex": "\\def\\w{v}"}).build()
    assert "v Equation 2" in project.text()
    messages = project.write({"content/macros.tex": "\\def\\w{\nv}\n\\newtheorem{a}{A}"}).fail()
    assert re.search(r"macros.tex:3: cannot use \\newtheorem", messages)
