"""Markdown and math as people type them."""

import pytest

from harness import Project

# name: (text, {selector: count}, text that shows, text that must not)
CASES = {
    "display math touching prose": ("Hence\n$$\na_1 * b_1 * c\n$$\nholds.", {"math[display=block]": 1, "em": 0}, "", "$"),
    "math lines like a list": ("So $$\na\n+ b\n- c\n> d\n$$", {"math": 1, "li, blockquote": 0}, "a+b−c>d", "$"),
    "bracket math": ("See \\(a_1\\) and\n\\[\nb\n- c\n\\]\nbut \\[d\\].", {"math": 2}, "but [d].", "\\"),
    "math in a list": ("1. One\n   $$\n   a\n   - b\n   $$\n2. $c$", {"ol > li": 2, "li math": 2}, "", "$"),
    "math in a quote": ("> So $a +\n> b$:\n> $$\n> c\n> $$", {"blockquote math": 2}, "a+b", ">"),
    "math in a footnote": ("A[^n].\n\n[^n]: As $x$:\n\n    $$ y $$", {".footnotes li math": 2, "sup a": 1}, "", "[^"),
    "math in a heading": ("Hi.\n\n## On $\\lambda$ {#on}", {"h2#on math": 1}, "", "lambda"),
    "math in a title": ("---\ntitle: On $x^2$\n---\nHi.", {"h1 math": 1}, "", "$"),
    "math in a link": ("[see $[a](b)$](#top)", {"p a math": 1}, "", "$"),
    "bars in table math and code": ("| a | b |\n|-|-|\n| `x\\|y` | $|z|$ |", {"td": 2, "td math": 1}, "x|y", ""),
    "money": ("From $5-$12, or $ 3, \\$4, ${{ 5 }}-${{ 6 }}; $n$ sold.", {"math": 1}, "$5-$12, or $ 3, $4, $5-$6", ""),
    "price ratings": ("- cheap $$\n- dear $$$", {"li": 2, "math": 0}, "cheap $$", ""),
    "lines in a formula": ("$$ a &= b \\\\ c &= d $$", {"mtr": 2}, "", ""),
    "align is not numbered twice": ("$$\\begin{align} a &= b \\end{align}$$ {#eq-a}", {"#eq-a .label": 1, "mtext": 0}, "(1)", ""),
    "equation id on the next line": ("$$\na\n$$\n{#eq-a}\n\nSee @eq-a.", {"#eq-a math": 1}, "Equation 1", "{#"),
    "palette colour in math": ("$\\textcolor{C1}{y}$", {'[style="color:var(--c1);"]': 1}, "y", ""),
    "loop in a formula": ("$ $ $${% for x in [1, 2] %}{{ x }} + {% endfor %}c$$", {"math": 1}, "1+2+c", ""),
    "inline code": ("Use `{{ x }}`, ``a`$b$`` or `<!-- c -->`.", {"code": 3, "math": 0}, "{{ x }}, a`$b$ or <!-- c -->", ""),
    "fence": ("~~~\n{% include y %} $b$\n```\n~~~", {"pre": 1}, "{% include y %} $b$ ```", ""),
    "indented code": ("Text.\n\n    {{ x }} $b$\n\n    more\n\nAfter.", {"pre": 1, "p": 2}, "{{ x }} $b$ more", ""),
    "code in a list": ("1. Run\n\n   ```py\n   go({{ x }})\n   ```\n2. Look", {"ol > li": 2, "li pre": 1}, "go({{ x }})", ""),
    "code in a quote": ("> ```\n> {{ x }}\n> ```", {"blockquote pre": 1}, "{{ x }}", ">"),
    "highlighting": ("```python\ndef f(): pass\n```", {"pre .k": 2}, "def f(): pass", ""),
    "raw html code": ("<code>{{ x }} *a*</code>\n\n<pre>\n$a$\n\n{{ y }}\n</pre>", {"em, math": 0}, "{{ x }} *a* $a$ {{ y }}", ""),
    "raw statement": ("{% raw %}{{ x }}{% endraw %} and \\{{ y }}", {}, "{{ x }} and {{ y }}", "raw"),
    "tabs": ("-\ta\n\t-\tb\n\n!!! note\n\tBoxed.", {"li li": 1, ".box p": 2, "pre": 0}, "", ""),
    "list right after prose": ("We need:\n- data\n- time\n\n3) x", {"ul li": 2, "ol[start='3']": 1}, "", ""),
    "tasks": ("- [x] done\n- [ ] not", {"input": 2, "input[checked]": 1}, "done not", "["),
    "table under a paragraph": ("Look:\n| a | b |\n|:-|-:|\n| c | d |\nAfter.", {"td": 2, "p": 2}, "", "|"),
    "table without outer bars": ("a | b\n--- | ---\nc | *d*", {"td em": 1}, "", "|"),
    "table in a list": ("- Item\n\n  | a |\n  |---|\n  | b |", {"li td": 1}, "", "|"),
    "numbered table": ("See @tbl-t.\n\n| a |\n|-|\n| b |\n\nTable: *Cap* {#tbl-t}", {"#tbl-t figcaption em": 1}, "Table 1. Cap", "{#"),
    "caption right under": ("| a |\n|-|\n| b |\nTable: Cap {#tbl-t}", {"#tbl-t td": 1}, "Table 1. Cap", ""),
    "comments": ("A <!-- {{ x }} secret --> b.\n\n<!--\n```\n\nsecret $$\n-->\n{# secret #}\nC.", {"p": 2}, "A b. C.", "secret"),
    "comment between rows": ("| a |\n|-|\n| b |\n<!-- secret -->\n| c |", {"td": 2}, "", "secret"),
    "comment between items": ("- a\n<!-- secret -->\n- b", {"ul": 1, "li": 2}, "", "secret"),
    "raw html": ('<div class="x">\n*a* {{ 2 }}\n</div>\n\nA <kbd>b</kbd> &copy; 1 < 2 & c', {"div.x": 1, "kbd": 1, "em": 0}, "© 1 < 2 & c", ""),
    "markdown in details": ("<details>\n<summary>S</summary>\n\n*a*\n\n</details>", {"details p em": 1}, "", ""),
    "boxes": ('!!! tip "On *x*"\n    - a\n\n??? note\n  Two.\n\n???+ note "Open"\n    b', {"div.tip li": 1, "details": 2, "details[open]": 1}, "Note Two.", "!!!"),
    "quiz": ('!!! quiz "Which?"\n    - [ ] a\n      > No.\n    - [x] $b$\n      > Yes.', {"details.wrong": 1, "details.right summary math": 1}, "Right. Yes.", "[x]"),
    "emphasis": ("**a *b***, ~~c~~, snake_case_name, _{{ 1 }}_, **d**{.e}", {"strong em": 1, "del": 1, "em": 2, "strong.e": 1}, "snake_case_name", "*"),
    "line breaks": ("a  \nb\\\nc\nd", {"br": 2}, "", "\\"),
    "addresses": ("https://a.org/x_y_z?q=1.50. <b@c.org> [d][e] [f](https://a.org/(g) 'T')\n\n[e]: https://a.org/e", {"a[href='https://a.org/x_y_z?q=1.50']": 1, "a[href='mailto:b@c.org']": 1, "a[href$='/e']": 1, "a[href$='(g)'][title=T]": 1}, "", "["),
    "links as on GitHub": ("[a] [b] https://a.org/L_(m) (www.a.org/x) [c](https://a.org/\\)&amp;q (T)) [https://a.org/d](#top) <a href='#top'>https://a.org/e</a>\n\n[A]: https://a.org/1\n[b]:\n  https://a.org/2\n  'Two'", {"a[href$='/1']": 1, "a[href$='/2'][title=Two]": 1, "a[href$='L_(m)']": 1, "a[href='http://www.a.org/x']": 1, "a[href$=')&q'][title=T]": 1, "p a": 7}, "a b", "["),
    "each citation has its way back": ("A[^n] b[^n].\n\n[^n]: C.", {"#fnref-1, #fnref-1-2": 2, "#fn-1 a[href='#fnref-1']": 1, "#fn-1 a[href='#fnref-1-2']": 1}, "", "[^"),
    "indented rows in a loop": ("| a |\n|-|\n{% for x in [1, 2] %}\n    | {{ x }} |\n{% endfor %}", {"td": 2, "pre": 0}, "", "|"),
    "statements close no box": ("!!! note\n{% for x in [1, 2] %}\n\n    Has {{ x }}.\n{% endfor %}", {".box p": 3, "pre": 0}, "Has 2.", ""),
    "a comment holds a fence": ("A {# b\n\n```\n#} c {{ 1 }}.", {"pre": 0}, "A c 1.", "#"),
    "a long quote": ("> a\nb\n>\n" * 40, {"blockquote": 1, "blockquote p": 40}, "", ">"),
    "the deepest loops": ("{% for x in [1] %}" * 32 + "Is {{ x }}" + "{% endfor %}" * 32, {}, "Is 1", ""),
    "brackets and braces alone": ("a[i] {b} {c=d} ] [ x@fig-y.org #tag", {"a[href]": 0, "h1": 1}, "a[i] {b} {c=d} ] [ x@fig-y.org #tag", ""),
    "heading ids": ("Hi.\n\n## Đường đi của điểm\n## Same ##\nSame\n---\n## 数", {"#duong-di-cua-diem": 1, "#same": 1, "#same-2": 1, "#section": 1}, "", "#"),
    "leading heading is the title": ("# My *title*\n\nText.", {"h1": 1, "h1 em": 1}, "My title", ""),
    "a formula alone names its cell": ("| $x^2$ | $y$ too |\n|-|-|", {"[aria-label='x^2']": 1, "math[aria-label]": 1}, "", ""),
    "GitHub's alerts and math": ("> [!WARNING]\n> Hot.\n\n```math\na\n- {{ 1 }}\n```", {".box.warning p": 2, "math": 1}, "Warning Hot. a−1", "!"),
    "Word's quotes": ('![C](https://a.org/p.png){alt=“two words”}\n\n!!! tip “A b”\n    c', {"figure [alt='two words']": 1}, "A b c", "“"),
    "a box's title without quotes": ("!!! note inline Read me first\n    a", {".box.note.inline": 1}, "Read me first a", ""),
    "a rule is not front matter": ("---\n\nText.\n\n---", {"hr": 2}, "Text.", ""),
}  # fmt: skip


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("markdown"))
    project.write({f"content/{name}/{code}.md": case[0] for name, case in CASES.items() for code in ("en", "vi")})
    project.build("--strict")
    return project


@pytest.mark.parametrize("name", CASES)
def test_markdown(built, name):
    _, counts, shown, hidden = CASES[name]
    article = built.page(name=name).article
    for header in article.select("header p"):
        header.decompose()
    assert {selector: len(article.select(selector)) for selector in counts} == counts
    text = " ".join(article.get_text().split())
    assert shown in text
    assert not hidden or hidden not in text.removeprefix(name)


def test_code_keeps_its_tabs(project):
    project.write(md="- Make:\n\n  ```\n  all:\n  \techo\ta\n  ```").build()
    assert project.select("pre")[0].get_text() == "all:\n\techo\ta\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Fine.\n\n$$\na\n\\fraq{a}{b}\n$$", 'en.md:5: bad TeX in $a \\fraq{a}{b}$: Unknown command "\\fraq"'),
        ("---\ntitle: T\n---\n\n```\na\n```\n\n$$\na\n$$\n\n<!--\n\n-->\n{{ y }}", "en.md:16: unknown name 'y'"),
        ("{% for x in [1, 2] %}\n- a\n{% endfor %}\n\n> b\n> [c](gone.png)", "en.md:6: cannot link to 'gone.png'"),
        ("${{ 5 }}% + x$", "en.md:1: % starts a comment"),
        ("a\n\n$$\nb\n\nc\n$$", "en.md:3: this $$ is never closed"),
        ("a\n\n```\nb", "en.md:3: this code block never ends"),
        ("a <!-- b\n\nc", "en.md:1: this comment never ends"),
        ('a\n\n<iframe src="https://a.org/" />\n\nb', "en.md:3: this <iframe> never ends"),
        ("<details>\n\n<details></details>\n\nb", "en.md:1: this <details> never ends"),
        ("a[^gone]", "en.md:1: the footnote [^gone] has no text"),
        ("| a |\n|-|\n| b | c |", "en.md:3: this row has 2 cells"),
        ("## A {#x}\n\n## B {#x}", "en.md:3: the id 'x' is already used on line 1"),
        ('!!! quiz "Q"\n    - [ ] a\n      > r', "en.md:1: a quiz ends with its options"),
        ('!!! quiz "Q"\n    - [x] a', "en.md:2: an option is"),
        ("![a](file:///C:/me/a.png)", "readers cannot reach your own disk"),
        ("[a](www.example.org)", "begins with https://"),
        ("---\ndraft: maybe\n---", "en.md:2: draft must be true or false"),
        ("---\ndraft: true\n\nText.", "en.md:1: the front matter never ends"),
    ],
)
def test_a_fault_names_its_line_and_cause(project, text, message):
    assert message in project.write(md=text).fail()


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("1.10", "1.10"),
        ("No", "No"),
        ("Ratio: a # b", "Ratio: a # b"),
        ("C:\\new *args", "C:\\new *args"),
        ('"C:\\new \\"x\\""  # note', 'C:\\new "x"'),
        ("""'It''s a<b & "c" &amp;'""", """It's a<b & "c" &amp;"""),
        (">\n  Two\n  lines", "Two lines"),
        ("On $\\frac{a}{b + c}$ at {{ 0.5 }}", "On a/(b+c) at 0.5"),
    ],
)
def test_a_title_stays_text(project, typed, title):
    project.write(md=f"---\ntitle: {typed}\n---\nBody.").build()
    assert project.page().title.get_text().startswith(title)


def test_a_listing_shows_the_code_that_runs(project):
    code = "import functools\nKEY = 'secret'\nclass Model:\n    @functools.cache\n    def fit(self):\n        return '{{ x }}'\n"
    project.write({"content/lib/model.py": code}, md='{{ listing("lib/model.py", "Model.fit") }}').build()
    assert project.select("pre")[0].get_text() == "@functools.cache\ndef fit(self):\n    return '{{ x }}'\n"
    assert "did you mean 'Model'" in project.write(md='{{ listing("lib/model.py", "Modle") }}').fail()
