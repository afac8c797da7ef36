"""Stale sentences, typed numbers, languages that disagree, and links that lead nowhere."""

import re

import pytest

TYPED = [
    ("The slope is 0.62 here.", ["0.62"]),
    ("Or 0,62, or .5, or 1e-16.", ["0,62", ".5", "1e-16"]),
    ("A 5% share, a 7 % one.", ["5%", "7 %"]),
    ("Of 7381, 12,345 or 100kg; **342**.", ["7381", "12,345", "100", "342"]),
    ("$w \\approx0{,}62 + 2.5x + 10\\%$", ["0{,}62", "2.5", "10\\%"]),
    ("Up 45 percent, to $12 million, €9 or 20 kg.", ["45 percent", "12 million", "€9", "20 kg"]),
    ("The 3 grammars, 2 millionaires and 5 mice.", []),
    ("## In 250 steps", ["250"]),
    ("- [see 0.7](https://a.org/1.5)", ["0.7"]),
    ('![At 0.8](https://a.org/p.png){alt="At 0.9" width=300}', ["0.9", "0.8"]),
    ('!!! note "At 0.4"', ["0.4"]),
    ("<p data-x='1.5'>At 0.3</p>", ["0.3"]),
    ('In 2020, 99 of $x_{1,2}^2 + \\frac{1}{2} \\hspace{0.5em} (0,1)$: `0.25`, {{ 0.5 }}, {{ "3.11" }}', []),
    ("float64, SHA256, v1.2, &#8212; <https://a.org/1.5/300>, 1,2,3 and (0,1).", []),
    ("100. A list may start anywhere.", []),
    ("Kept 0.5 {.literal}", []),
    ("$$ 0.5 $$ {.literal}", []),
    ("| a |\n|-|\n| 0.5 |\n{.literal}", []),
    ("> 0.5\n>\n> 0.6\n\n{.literal}", []),
    ("!!! note literal\n    0.5", []),
]


def test_typed_numbers_are_found_and_givens_are_not(project):
    pages = {f"content/p{n}/{code}.md": f"Hi.\n\n{text}" for n, (text, _) in enumerate(TYPED) for code in ("en", "vi")}
    messages = project.write(pages).build()
    for number, (text, expected) in enumerate(TYPED):
        assert re.findall(rf"p{number}/en.md:3: warning: the number (.*) is typed", messages) == expected, text
    assert "0.62" in project.fail("--strict")


def test_a_decimal_comma_in_math_counts_where_the_language_uses_it(project):
    messages = project.write(md="$w = 0,62$").build()
    assert "vi.md:1: warning: the number 0,62" in messages


def test_a_claim_prints_nothing_while_it_holds_and_then_gives_its_operands(project):
    text = "Intro.\n\n{{ claim(fit.errors < max(others)) }}It makes fewer errors."
    project.write(values="fit, others = {'errors': 8}, [9, 3]", md=text).build("--strict")
    assert project.text().endswith("Intro. It makes fewer errors.")
    messages = project.write(values="fit, others = {'errors': 11}, [9, 3]").fail()
    assert "en.md:3: the claim fit.errors < max(others) is false (fit.errors = 11, max(others) = 9" in messages


EMPTY_CLAIMS = {
    "flags": "is not true or false",
    "'a < b'": "is not true or false",
    "nan != 1": "it is NaN",
    "not nan": "it is NaN",
    "nothing": "is not true or false",
    "1 | fixed(0)": "is not true or false",
    "1, 2": "claim takes one test",
}


def test_a_claim_that_could_never_fail_is_a_fault(project):
    values = "flags, nan, nothing = [False], float('nan'), None"
    messages = project.write(values=values, md="\n".join(f"{{{{ claim({test}) }}}}" for test in EMPTY_CLAIMS)).fail()
    for line, cause in enumerate(EMPTY_CLAIMS.values(), 1):
        assert re.search(f"en.md:{line}: .*{cause}", messages), cause


def test_a_claim_must_hold_for_the_numbers_as_its_paragraph_shows_them(project):
    paragraphs = {
        "{{ claim(a > b) }}{{ a | percent }} is higher than {{ b | percent }}.": "5% and 5%",
        "{{ claim(0 < b < 0.05) }}\nOnly $p = {{ b | fixed(2) }}$, below the line.": "0.05 and 0.05",
        "{{ claim(both[0] != both[1]) }}They differ: {{ both | fixed(2) }}.": "0.05 and 0.05",
        "| {{ claim(a > b) }}{{ a | fixed(1) }} | {{ b | fixed(3) }} | {{ a | fixed(2) }} |\n|-|-|-|": None,
        "{{ claim(a > b) }}{{ a | percent(1) }} is higher than {{ b | percent(1) }}.": None,
        "{{ claim(a > b) }}It is higher, at {{ a | percent }}.": None,
        "{{ claim(a > b or a > 0) }}{{ a | percent }}, {{ b | percent }}.": None,
    }
    pages = {f"content/p{number}/en.md": text for number, text in enumerate(paragraphs)}
    messages = project.write(pages | {"content/values.py": "both = a, b = 0.054, 0.046"}).build()
    for number, shown in enumerate(paragraphs.values()):
        found = re.findall(f"p{number}/en.md:1: warning: the claim .* holds, but not for (.*) as shown", messages)
        assert found == ([shown] if shown else []), number


def test_a_short_number_is_a_result_if_it_has_a_unit_in_its_language(project):
    texts = {"fr": "63\u202f% et 2 milliards", "tr": "%63 ve 5 milyon", "vi": "45 phần trăm, 3 tỷ, 2 cách"}
    files = {f"content/page/{code}.md": text for code, text in texts.items()}
    messages = project.write(files | {"content/site.toml": f"languages = {list(texts)}\ntitle = 'T'"}).build()
    found = {code: re.findall(f"{code}.md:1: warning: the number (.*) is typed", messages) for code in texts}
    assert found == {"fr": ["63\u202f%", "2 milliards"], "tr": ["%63", "5 milyon"], "vi": ["45 phần trăm", "3 tỷ"]}


@pytest.mark.parametrize(
    ("extra", "named"),
    [
        ("{{ rows }}", "the value 'rows'"),
        ("{{ fit.b }}", "the value 'fit.b'"),
        ("{% for r in table %}{{ r.y }}{% endfor %}", "the value 'table[].y'"),
        ("{{ claim(rows > 1) }}", "the claim rows > 1"),
        ('![C](https://a.org/p.png){alt="A"}', "the figure #fig-p"),
        ("$$ x $$ {#eq-x}", "the equation #eq-x"),
        ("## H {#h}", "the id #h"),
    ],
)
def test_what_one_language_lacks_is_named(project, extra, named):
    shared = "{{ fit.w }}{% for r in table %}{{ r.x }}{% endfor %}\n\n"
    project.write(values="rows, fit, table = 9, dict(w=1, b=2), [dict(x=1, y=2)]", en=shared + extra, vi=shared)
    assert f"en.md:3: warning: {named} is here, but not in content/page/vi.md" in project.build()
    project.fail("--strict")


def test_languages_may_differ_in_order_form_and_headings(project):
    english = "{{ a }} of {{ b|fixed(0) }} {{ name.en }}{{ claim(a<b) }} {{ 0.5 }}\n\n## Example"
    vietnamese = "{{claim( a < b )}}{{ name['vi'] }} {{b | sig(2)}} có {{ a }}\n\n## Ví dụ"
    project.write(values="a, b, name = 8, 9, dict(en='x', vi='y')", en=english, vi=vietnamese)
    assert "warning" not in project.build("--strict")


def test_a_missing_translation_is_a_warning(project):
    assert "content/page/vi.md:1: warning: this translation is missing" in project.write(en="Only English.").build()
    assert not (project.site / "vi/page").exists()
    assert not project.page().select('a[href*="vi/page"]')


def test_a_figure_needs_alt_text(project):
    assert "en.md:3: warning: this figure has no alt text" in project.write(md="a\n\n![C](https://a.org/p.png)").build()


def test_links_name_source_files_and_are_rewritten(project):
    other = "Hi.\n\n## Phần {#part}"
    files = {f"content/{name}/{code}.md": other for name in ("bài hai", "page/sub", ".") for code in ("en", "vi")}
    text = """[a](<../bài hai/en.md#part>) [b](../b%C3%A0i%20hai/?x=1) [c](sub/vi.md) [d](../en.md) [e](#here)
<a href="sub/en.md">f</a> [g](../data/số liệu.csv)

## Here"""
    project.write(files | {"content/data/số liệu.csv": "1,2"}, md=text).build()
    *pages, download = [link["href"] for link in project.select("p a")]
    assert pages == ["../b%C3%A0i%20hai/#part", "../b%C3%A0i%20hai/?x=1", "../../vi/page/sub/", "../", "#here", "sub/"]
    assert (project.site / "en/page" / download).read_text() == "1,2"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("[a](../nowhere/en.md)", "there is no content/nowhere/en.md"),
        ("[a](../Other/en.md)", "did you mean 'other'"),
        ("[a](../other/en.md#prat)", "has no id 'prat'; did you mean 'part'"),
        ("[a](#gone)", "has no id 'gone'"),
        ("[a](../wip/en.md)", "is a draft"),
        ("[a](../wip/)", "is a draft"),
        ("[a](/other/)", "base path"),
        ('<img src="gone.png">', "there is no content/page/gone.png"),
        ('<img srcset="https://a.org/a,b.png 1x, gone.png 2x">', "there is no content/page/gone.png"),
        ('<object data="gone.pdf"></object>', "there is no content/page/gone.pdf"),
        ("<style>p { background: url(gone.png) }</style>", "there is no content/page/gone.png"),
        ("![a](figures/gone.py)", "there is no content/page/figures/gone.py"),
        ("See @fig-gone.", "no figure with the id 'fig-gone'"),
    ],
)
def test_a_link_that_leads_nowhere_is_an_error(project, link, cause):
    project.write(
        {"content/other/en.md": "Hi.\n\n## Part", "content/wip/en.md": "---\ndraft: true\n---"}, md=f"a\n\n{link}"
    )
    assert re.search(rf"page/en.md:3: .*{re.escape(cause)}", project.fail())


HABITS = {
    "\\begin{equation}x\\end{equation}": "between $$ and $$",
    "See \\ref{a}.": "@fig-name",
    "::: {.callout-note}": "a box is",
    "$C = {{x}}$": "typeset as letters",
    "$e^{{x | fixed(1)}}$": "typeset as letters",
    "!!! note\nText.": "this box is empty",
    "Table: Above {#tbl-a}\n\n| a |\n|-|": "this numbers no table",
    "| a |\n|-|\n{% for n in [1] %}\n\n| {{ n }} |\n{% endfor %}": "not in the table above",
    "One^[a note].": "a footnote is",
    "Two {ref}`x`.": "role of MyST's",
    "Three \\@ref(fig:a).": "@fig-name",
    "See @sec:intro.": "@sec-name",
    "As shown \\citep[p. 3]{cox1958}.": "[@key]",
    "\\begin{lemma}": "!!! theorem",
    "\\newcommand{\\R}{x}": "macros.tex",
    "Figure: Lost {#fig-a}": "numbers no figure",
    "\\newpage": "only between dollar signs",
    "It is `r mean(x)`.": "shown, never run",
    "```{python}\nx\n```": "shown, never run",
    "```{note}\nx\n```": "a box is",
    "> [!info]\n> x": "a box is",
    "(intro)=\n## Intro": "an id goes after",
    "## Preface {-}": "attributes are written",
    "[small]{.smallcaps} text": "is shown as text",
    "* x\n{:toc}": "lists the contents",
    "*[HTML]: Markup": "<abbr",
    "H~2~O": "<sub>",
    "Term\n~ meaning": "a definition",
    "| a |\n|-|\n\n: Caption": "Table: Caption",
    "+---+---+\n| a | b |": "a table's rows",
    "| a | b |\n|-|": "one cell for each",
    "See [[Other page]].": "a link is",
    "## A {#a}\n\nSee [](#a).": "no text",
    "[^a]: Lost.": "nothing cites",
    '![C](https://a.org/p.png){alt="A" explorabel="a.js"}': "did you mean 'explorable'",
}


def test_habits_from_other_tools_are_pointed_out(project):
    pages = {f"content/p{number}/en.md": text for number, text in enumerate(HABITS)}
    ordinary = "`{ref}` `r` a[[i]] [[1, 2]] x == y == z, ~5 to ~6, 2^n, me@sec-ond.org, C:\\new \\^[a]"
    others = {"content/values.py": "x = 1", "content/tides/index.md": "a", "content/moon/EN.md": "a"}
    messages = project.write(pages | others, md="$e^{{x}} + \\frac{{x}}{2}$ " + ordinary).build()
    for number, advice in enumerate(HABITS.values()):
        assert re.search(rf"p{number}/en.md:\d: warning: .*{re.escape(advice)}", messages), advice
    assert messages.count("this is not published") == 2 and "content/page/" not in messages


def test_every_address_in_raw_html_is_rewritten(project):
    text = """<picture><source srcset="a.svg 1x, a.svg 2x"><img SRC=a.svg alt=""></picture>
<p style="background: url('a.svg'); content: 'url(no)'"><a href="https://a.org/?a&copy=1">a</a></p>

<script src="a.js"></script>
<style>@import "a.css"; /* url(no) */ p { mask: image-set("a.svg" 1x), url(#b) }</style>
<pre><a href="a.svg" id="in-pre">{{ x }}</a></pre>

<svg viewBox="0 0 1 1"><use xlink:href="a.svg#b"/></svg> [b](#in-pre)"""
    project.write({f"content/page/a.{suffix}": "" for suffix in ("svg", "js", "css")}, md=text).build("--strict")
    html = project.page().article.decode()
    addresses = re.findall(r"\.\./\.\./assets/a\.\w+\.\w+", html)
    assert len(addresses) == 9 and all((project.site / "en/page" / address).exists() for address in addresses)
    assert not re.search(r"a\.(svg|js|css)", html) and html.count("url(no)") == 2
    assert project.select("p a")[0]["href"] == "https://a.org/?a&copy=1"


CHOSEN = {
    "[a]({{ '../../secret.csv' }})": "only among the files in content/page/",
    "[a](../data/{{ '../../secret' }}.csv)": "only among the files in content/data/",
    "[a]({{ '%2e%2e/%2e%2e/secret.csv' }})": "only among",
    "[a](.{{ './data/2024.csv' }})": "only among",
    "[a]({{ 'link.csv' }})": "only among",
    "[a]({{ 'alias.csv' }})": "only a picture",
    "[a]({{ '..\\\\..\\\\secret.csv' }})": "there is no",
    "[a]({{ 'values.py' }})": "only a picture",
    "[a]({{ 'keys.toml?' }}.csv)": "only a picture",
    "[a](keys.{{ 'to' }}ml)": "only a picture",
    "![a]({{ 'keys.toml' }}) b": "only a picture",
    "<img srcset=\"{{ 'keys.toml' }} 2x\">": "only a picture",
    "<b style=\"background: url({{ 'keys.toml' }})\">a</b>": "only a picture",
    "![a](https://a.org/p.png){alt=a explorable=\"{{ 'a.js' }}\"}": "only a picture",
    "{{ listing(name) }}": "only among the files in content/page/",
    "{{ listing('page/' ~ name) }}": "only a picture",
    "{{ listing('data/' + '../page/' + name[:-3] + '.py') }}": "only among the files in content/data/",
}


def test_a_value_chooses_only_among_the_files_that_the_typed_part_allows(project):
    files = [
        "secret.csv",
        "content/data/2024.csv",
        "content/data/2024.zip",
        "content/page/keys.toml",
        "content/page/a.js",
    ]
    project.write(dict.fromkeys(files, "1"), values="name = 'values.py'", md="\n\n".join(CHOSEN))
    (project.root / "content/page/link.csv").symlink_to("../../secret.csv")
    (project.root / "content/page/alias.csv").symlink_to("keys.toml")
    messages = project.fail()
    for number, cause in enumerate(CHOSEN.values()):
        assert re.search(f"en.md:{2 * number + 1}: .*{cause}", messages), number
    allowed = """[a](../data/{{ 2024 }}.zip) [b](../data/{{ '2024.csv' }}) [c](keys.toml?v={{ 1 }}) [d]({{ '../page/' }})

{{ listing("page/" ~ name[:-3] ~ ".py") }}"""
    project.write(md=allowed).build("--strict")
    assert [(project.site / "en/page" / a["href"].split("?")[0]).exists() for a in project.select("p a")] == [True] * 4
    assert "name = 'values.py'" in project.text()
