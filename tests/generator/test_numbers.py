"""Quoted values are shown right in each language, or refused."""

import json
import re

import pytest

VALUES = """
import datetime, enum
from collections import namedtuple
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
import numpy as np

@dataclass
class Fit:
    slope: float
    @property
    def double(self): return 2 * self.slope
    @property
    def inverse(self): return Fit(1 / self.slope)
    @property
    def broken(self): return 1 / 0

fit = Fit(1.25)
point = namedtuple("Point", "x count")(0.5, 3)
counts = {"items": 4, 2: 7, "keys": 1.5}
day = datetime.date(2026, 3, 1)
noon = datetime.datetime(2026, 3, 1, 12, 30)
stamp = np.datetime64("2026-03-01")
narrow = np.array([0.1, 2.675], np.float32)
grid = np.arange(6).reshape(2, 3)
words = np.array(["a", "b"])
price, third, eighth = Decimal("19.995"), Fraction(1, 3), Fraction(1, 8)
yes, whole, half = np.bool_(True), np.uint8(200), np.float16(0.1)
holes, nothing, endless = np.array([1.0, np.nan]), None, float("inf")
masked = np.ma.array([1, 2], mask=[0, 1])
rows = [{"x": 2.5, "name": "b"}, {"x": 0.5, "name": "a"}]
def helper(): ...
_private = 1
latin = b"caf\\xe9.csv".decode("utf-8", "surrogateescape")
"""

SHOWN = [
    ("7381", "7381", "7381"),
    ("12345", "12,345", "12.345"),
    ("0.1 + 0.2", "0.3", "0,3"),
    ("2.0", "2", "2"),
    ("1234567.89", "1,234,568", "1.234.568"),
    ("999999.5", "1,000,000", "1.000.000"),
    ("0.0001", "0.0001", "0,0001"),
    ("0.00001234", "1.234 × 10⁻⁵", "1,234 × 10⁻⁵"),
    ("1e15", "1 × 10¹⁵", "1 × 10¹⁵"),
    ("10 ** 15", "1,000,000,000,000,000", "1.000.000.000.000.000"),
    ("2.675 | fixed(2)", "2.68", "2,68"),
    ("(-0.001) | fixed(2)", "0.00", "0,00"),
    ("(-0.125) | fixed(2)", "−0.13", "−0,13"),
    ("8.5 | fixed(0)", "9", "9"),
    ("0.00919024 | sig(3)", "0.00919", "0,00919"),
    ("0.5 | sig(3)", "0.500", "0,500"),
    ("9.996 | sig(3)", "10.0", "10,0"),
    ("0.063 | percent(1)", "6.3%", "6,3%"),
    ("0.145 | percent", "15%", "15%"),
    ("5.551e-17 | sci(3)", "5.55 × 10⁻¹⁷", "5,55 × 10⁻¹⁷"),
    ("0.6224593312018546 | exact", "0.6224593312018546", "0,6224593312018546"),
    ('70000 | currency("VND")', "₫70,000", "70.000 ₫"),
    ('(-2.675) | currency("USD")', "−$2.68", "−2,68 US$"),
    ("day", "March 1, 2026", "1 tháng 3, 2026"),
    ("day | date('yMMMM')", "March 2026", "tháng 3 năm 2026"),
    ("stamp", "March 1, 2026", "1 tháng 3, 2026"),
    ("price | fixed(2)", "20.00", "20,00"),
    ("third", "0.333333", "0,333333"),
    ("third | exact", "1/3", "1/3"),
    ("eighth | fixed(2)", "0.13", "0,13"),
    ("narrow | exact", "0.1, 2.675", "0,1; 2,675"),
    ("narrow[1] | fixed(2)", "2.68", "2,68"),
    ("half", "0.1", "0,1"),
    ("whole + whole", "400", "400"),
    ("yes", "true", "đúng"),
    ("grid", "(0, 1, 2), (3, 4, 5)", "(0; 1; 2); (3; 4; 5)"),
    ("[grid[1, 2], grid[-1][0], grid.size, grid.shape[1]]", "5, 3, 6, 3", "5; 3; 6; 3"),
    ("grid[:, 1]", "1, 4", "1; 4"),
    ("words", "a, b", "a, b"),
    ("holes[0]", "1", "1"),
    ("[fit.slope, fit.double, fit.inverse.slope]", "1.25, 2.5, 0.8", "1,25; 2,5; 0,8"),
    ("[point.x, point.count, point[0]]", "0.5, 3, 0.5", "0,5; 3; 0,5"),
    ("[counts.items, counts[2], counts.keys]", "4, 7, 1.5", "4; 7; 1,5"),
    ("(0.1 + 0.2) ~ ' m'", "0.3 m", "0,3 m"),
    ("narrow | fixed(1) | join(' / ')", "0.1 / 2.7", "0,1 / 2,7"),
    ("rows | sort(attribute='name') | map(attribute='x') | join(' < ')", "0.5 < 2.5", "0,5 < 2,5"),
    ("rows | sum(attribute='x')", "3", "3"),
    ("rows | selectattr('x', '>', 1) | length", "1", "1"),
    ("max(len(rows), abs(-3), sum(grid[0]))", "3", "3"),
    ("['95', '120'] | map('int') | max", "120", "120"),
    ("{'2024': 1, '2023': 2} | dictsort | map('last')", "2, 1", "2; 1"),
    ("gone | default(2) + (gone is defined)", "2", "2"),
    ("12.5 | currency('SEK')", "SEK 12.50", "12,50 SEK"),
    ("1200 | currency('USD', 0)", "$1,200", "1.200 US$"),
    ("day | date('MMMM')", "March", "Tháng 3"),
    ("day | date('yMMMMEEEEd')", "Sunday, March 1, 2026", "Chủ Nhật, 1 tháng 3 2026"),
    ("day | date('yyMMdd')", "03/01/26", "01/03/26"),
    ("noon | date('MMMdHm')", "Mar 1, 12:30", "12:30 1 thg 3"),
    ("'many' if all(narrow) else 'few'", "many", "many"),
]

REFUSED = [
    ("fti", "did you mean 'fit'"),
    ("fit.slop", "did you mean 'slope'"),
    ("_private", "unknown name"),
    ("holes[1] | fixed(2)", "NaN"),
    ("holes", "NaN"),
    ("endless", "infinite"),
    ("nothing", "None"),
    ("nothing ~ ' m'", "None"),
    ("masked[1]", "None"),
    ("helper", "a function, not data"),
    ("helper()", "cannot call"),
    ("np.pi", "a module is not data"),
    ("fit", "quote one of its parts"),
    ("fit.broken", "ZeroDivisionError"),
    ("fit.__class__", "there is no"),
    ("third | round(2)", "fixed"),
    ("round(third, 2)", "fixed"),
    ("'%.2f' | format(third)", "fixed"),
    ("'%.2f' % third", "fixed"),
    ("'{}'.format(third)", "there is no 'format'"),
    ("[0.5] | map('round') | list", "fixed"),
    ("third | upper", "fixed"),
    ("3 * 4 | fixed(0)", "format last"),
    ("third | fixed(2) + 1", "format last"),
    ("third | fixed(2) | fixed(1)", "already formatted"),
    ("third | fixed", "fixed(2)"),
    ("third | fixed(1.5)", "whole number"),
    ("third | fixd(2)", "did you mean 'fixed'"),
    ("'a' | fixed(2)", "needs a number"),
    ("narrow * 2", "values.py"),
    ("narrow == 0.1", "a list can only be"),
    ("grid[5]", "no item 5 among 2"),
    ("max(holes)", "NaN"),
    ("[{'x': 1}, {'x': holes[1]}] | sort(attribute='x') | length", "NaN"),
    ("max(['95', '120'])", "is text"),
    ("'95' > '120'", "is text"),
    ("rows.x", "map(attribute='x')"),
    ("1,500", "two numbers"),
    ("third:.2f", "fixed(2)"),
    ("third^2", "**"),
    ("3 | date", "needs a date"),
    ("1 / 0", "ZeroDivisionError"),
    ("[] | first", "empty"),
    ('1 | currency("XYZ1")', "unknown currency"),
    ("1 +", "cannot read"),
    ("latin", "not UTF-8"),
    ("[latin] | join", "not UTF-8"),
    ("holes[1] | int", "NaN"),
    ("holes | map('int') | first", "NaN"),
    ("'1,200' | int", "cannot read"),
    ("nothing | float", "cannot read"),
    ("holes | select('gt', 0) | length", "NaN"),
    ("holes | select | length", "NaN"),
    ("holes | select('number') | length", "NaN"),
    ("holes | unique | length", "NaN"),
    ("holes[1] is odd", "NaN"),
    ("1 in holes[::-1]", "NaN"),
    ("holes != [1, 2]", "NaN"),
    ("{'a': 1, 'b': holes[1]} | dictsort(by='value') | length", "NaN"),
    ("[{'x': holes[1]}] | groupby('x') | length", "NaN"),
    ("[{'x': holes[1]}] | max(false, 'x') | length", "NaN"),
    ("max(zip(holes, words))[1]", "NaN"),
    ("'95' is gt('120')", "is text"),
    ("['95', '120', 'NA'] | sort", "is text"),
    ("[{'x': '95', 'y': 1}, {'x': '120', 'y': 1}] | sort(attribute='y,x') | length", "is text"),
    ("[{'year': '2024'}] | selectattr('year', 'eq', 2024) | length", "never equals a number"),
    ("third | fixed(2) is gt(0)", "format last"),
    (" + ".join(["1"] * 100), "too long"),
]


def test_each_kind_of_value_is_written_for_each_language(project):
    project.write(values=VALUES, md="\n".join(f"- {{{{ {expression} }}}}" for expression, _, _ in SHOWN)).build()
    for column, language in enumerate(["en", "vi"], 1):
        shown = [item.get_text().replace("\xa0", " ") for item in project.select("li", language)]
        assert shown == [row[column] for row in SHOWN]


def test_every_bad_value_is_reported_at_its_line_in_one_run(project):
    text = "\n".join(f"{{{{ {expression} }}}}" for expression, _ in REFUSED)
    messages = project.write(values=VALUES, md=text).fail().splitlines()
    for line, (expression, cause) in enumerate(REFUSED, 1):
        for language in ("en", "vi"):
            found = [message for message in messages if message.startswith(f"content/page/{language}.md:{line}: ")]
            assert len(found) == 1 and cause in found[0], (expression, found)


def test_pandas_tables_are_lists(project):
    values = """
import pandas as pd
table = pd.DataFrame({"kind": ["a", "a", "b"], "n": [1, 2, 3], "x": [0.5, 1.5, 4.0]})
column, means = table.x, table.groupby("kind").mean()
"""
    project.write(
        values=values, md="{{ column }} / {{ table[2].n }} / {% for m in means %}{{ m.kind }}={{ m.x }} {% endfor %}"
    )
    project.build()
    assert project.text("vi").endswith("0,5; 1,5; 4 / 3 / a=1 b=4")


IN_MATH = [
    ("g = {{ 9.81 }}", "g=9.81", "g=9,81"),
    ("{{ -2 }}^2 + {{ 3 }}^2", "(−2)^{2}+3^{2}", "(−2)^{2}+3^{2}"),
    (r"3 \cdot {{ -2 }} + {{ -1 }} = {{ -7 }}", "3·(−2)+(−1)=−7", "3·(−2)+(−1)=−7"),
    (r"e^{{ -0.5 }} \approx {{ -1 }}x", "e^{−0.5}≈−1x", "e^{−0,5}≈−1x"),
    ("w {{ -2 }}", "w(−2)", "w(−2)"),
    ("({{ [0.5, -1] }})", "(0.5,−1)", "(0,5;−1)"),
    ("{{ 5.5e-17 }}", "5.5×10^{−17}", "5,5×10^{−17}"),
    (r"\text{is {{ 0.5 }}} {{ '\\x<' }}", "is\xa00.5\\x<", "is\xa00,5\\x<"),
    ("e^{{x}}", "e^{x}", "e^{x}"),
    ("1/{{ 2.5e-9 }} = {{ 4e15 }} x", "1/(2.5×10^{−9})=4×10^{15}x", "1/(2,5×10^{−9})=4×10^{15}x"),
    (r"\ln {{ 2e-9 }} \div {{ 2e-9 }}", "ln(2×10^{−9})÷(2×10^{−9})", None),
    (r"\sigma {{ -2 }} + x^2 \, {{ -2 }} + \textcolor{C0}{ {{ -2 }} }^2", "σ(−2)+x^{2}(−2)+(−2)^{2}", None),
    ("{{ third | exact }} x = {{ third | exact }}", "(1/3)x=1/3", None),
    ("{{ 2 }} {{ 4 }} + 3 {{ 4 }} + {{ 4 }} 3", "2·4+3·4+4·3", None),
    (r"{{ 2 }} \, {{ 4 }}^2 + {{ 2 }} \mathbf{ {{ 4 }} } + {{ 2 }} \frac{1}{2}", "2·4^{2}+2·4+2·{1}/{2}", None),
    (r"{{ 2 }} {{ -4 }} + {{ 2 }} x_{ {{ 1 }}{{ 2 }} } + \frac{{ 1 }}{{ 2 }}", "2(−4)+2x_{12}+{1}/{2}", None),
]


def as_tex(element):
    """Unlike its text, this shows a formula's scripts and fractions."""
    parts = [as_tex(child) if child.name else child for child in element.children]
    form = {"msup": "{}^{{{}}}", "msub": "{}_{{{}}}", "mfrac": "{{{}}}/{{{}}}"}.get(element.name)
    return (form.format(*parts) if form else "".join(parts)).replace("⋅", "·").replace("\u2061", "")


def test_values_in_math(project):
    project.write(values=VALUES, md="\n\n".join(f"${tex}$" for tex, _, _ in IN_MATH)).build("--strict")
    assert list(map(as_tex, project.select("math"))) == [english for _, english, _ in IN_MATH]
    assert list(map(as_tex, project.select("math", "vi"))) == [other or english for _, english, other in IN_MATH]


def test_a_number_in_a_formula_is_one_token(project):
    project.write(md="${{ 12345.5 }}$").build()
    assert [number.get_text() for number in project.select("math > *", "vi")] == ["12.345,5"]


def test_quoted_text_stays_text_everywhere(project):
    nasty = """*a* <b>x</b> $y$ {{ 1 }} | [l](u) "q" 'r' &amp; </script>\n\n# H"""
    text = """---
title: {{ s }}
description: {{ s }}
---
| k |
|---|
| {{ s }} |

## {{ s }} {#h}

${{ s }}$ [link](?q={{ s }}) <span title="{{ s }}" data-x={{ s }}>z</span>

![{{ s }}](dot.svg){alt="{{ s }}"}
"""
    project.write({"content/page/dot.svg": "<svg/>"}, values=f"s = {nasty!r}", md=text).build()
    page = project.page()
    for selector in ("h1", "td", "h2#h", "math"):
        assert page.article.select_one(selector).get_text() == nasty
    span = page.select_one("article span[title]")
    assert span["title"] == span["data-x"] == page.select_one("article img")["alt"] == nasty
    assert page.select_one('meta[name="description"]')["content"] == nasty
    assert nasty in page.title.get_text()
    assert page.select_one('article a[href^="?q="]')["href"].startswith("?q=%2Aa%2A%20%3Cb%3E")
    assert not page.select("b, em, a[href=u]")


AS_SCRIPT = [
    "[a]({{ u }})",
    '<a href="{{ u }}">a</a>',
    '<b onclick="f({{ u }})">a</b>',
    '<form action="{{ u }}"></form>',
    "<button formaction={{ u }}>a</button>",
    '<object DATA=" {{ u }}"></object>',
    '<svg><a xlink:href="{{ u }}">a</a></svg>',
    '<svg><set attributeName="href" to="{{ u[:4] }}{{ u[4:] }}"/></svg>',
    '<a href="{{ u[:4] }}{{ u[4:10] }}:f()">a</a>',
    '<a href="java&#115;cript:f({{ u }})">a</a>',
    "[a]({{ u[:4] ~ '\\t' ~ u[4:] | upper }})",
    '[a](#top){href="{{ u }}"}',
    '*a*{onclick="{{ u }}"}',
    '$$ a $$ {onclick="{{ u }}"}',
    '<iframe srcdoc="{{ u }}"></iframe>',
    '<iframe src="{{ "data:text/html,a" }}"></iframe>',
    "![a]({{ u }}) b",
    "[a][r]",
]


def test_quoted_text_cannot_become_a_script(project):
    text = "\n\n".join(AS_SCRIPT).replace("[a][r]", "[r]: {{ u }}\n[a][r]") + "\n\n<div {{ u }}></div>"
    messages = project.write(values="u = 'javascript:alert(1)'", en=text).fail()
    lines = re.findall(r"en.md:(\d+): the quoted text .* would run as code here", messages)
    assert sorted(set(map(int, lines))) == list(range(1, 2 * len(AS_SCRIPT), 2))
    assert "in a tag, a value goes inside an attribute" in messages
    harmless = '<a href="javascript:f({{ 1 }})" onclick="f({{ 2 }})" title="{{ u }}" data-u="{{ u }}">a</a>'
    project.write(en=harmless).build()
    assert project.select("a[onclick]")[0]["href"] == "javascript:f(1)"


def test_a_value_in_an_address_or_attribute_is_plain_ascii(project):
    text = '[Try {{ w }}](?w={{ w }}&n={{ n }}&e={{ 1e-7 }}) <meter value="{{ w | fixed(2) }}" title="{{ w }}"></meter>'
    project.write(values="w, n = -0.5, 12345", md=text).build()
    assert project.select("p a", "vi")[0]["href"] == "?w=-0.5&n=12345&e=1e-7"
    assert project.select("meter", "vi")[0].attrs == {"value": "-0.50", "title": "−0,5"}


def test_the_sites_values_reach_each_page_and_a_pages_own_name_wins(project):
    files = {"content/values.py": "rows, name = 342, 'site'", "content/other/en.md": "{{ name }} {{ rows }}"}
    project.write(
        files, values="import values\nname, half = 'page', values.rows / 2", md="{{ name }} {{ rows }} {{ half }}"
    )
    project.build()
    assert project.text().endswith("page 342 171")
    assert project.text(name="other").endswith("site 342")


def test_loops_and_conditions(project):
    text = """| x | p |
|---|---|
{% for x, p in zip(xs, ps) if x > 0 %}
  {% set double = 2 * p %}
| {{ loop.index }} | ${{ double }}$ |
{% endfor %}

> {% if xs | length > 5 %}
> long
> {% elif xs %}
> short
> {% else %}
> none
> {% endif %}
> list

{% for x in xs -%}
  {{ x }}{% if not loop.last %}+{% endif %}
{%- endfor %}
"""
    project.write(values="xs, ps = [-1, 1, 2], [0.1, 0.2, 0.3]", md=text).build()
    assert [cell.get_text() for cell in project.select("td", "vi")] == ["1", "0,4", "2", "0,6"]
    assert project.text().endswith("short list −1+1+2")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\n\n{% for x in [1] %}\n{{ x }}", "en.md:3: Unexpected end"),
        ("a\n{% endif %}", "en.md:2:"),
        ("{% include 'x' %}", "en.md:1: {% include %} is not available"),
        ("a\n{{ x", "en.md:2: this {{ is never closed"),
        ("{% set t = 0 %}\n{% for x in [1] %}{% set t = t + x %}{% endfor %}", "en.md:2: a set inside a loop"),
        ("{% if 5 > 2,000 %}{% endif %}", "en.md:1: 2,000 would be read as two numbers"),
        ("{% for x in 3 %}{% endfor %}", "en.md:1: a loop needs a list"),
    ],
)
def test_a_bad_statement_names_its_line(project, text, message):
    assert message in project.write(md=text).fail()


def test_numbers_lists_each_quoted_value(project):
    project.write(values="p = 2 / 3\nprint('noise')", md="Text.\n\n{{ p | fixed(2) }}{{ claim(p > 0) }}")
    rows = json.loads(project.run("numbers", "--json").stdout)
    fields = [[row[key] for key in ("page", "language", "line", "expression", "value", "text")] for row in rows]
    assert fields == [
        ["page", "en", 3, "p | fixed(2)", 2 / 3, "0.67"],
        ["page", "vi", 3, "p | fixed(2)", 2 / 3, "0,67"],
    ]
    assert project.run("numbers").stdout.splitlines()[2].split() == [
        "page",
        "vi",
        "3",
        "p",
        "|",
        "fixed(2)",
        str(2 / 3),
        "0,67",
    ]
    assert not project.site.exists()


def test_a_rebuild_says_which_numbers_changed(project):
    project.write(values="a, b = 1.5, 7", md="{{ a }} and {{ b }}").build()
    assert "changed" not in project.write(md="Now\n\n{{ b }} and {{ a }} and {{ a }}").build()
    project.write(values="a, b = 2.5, 7").run("numbers")
    messages = project.build("--fresh")
    assert "1 sentence changed:\n  content/page/en.md:3\n  - 7 and 1.5 and 1.5\n  + 7 and 2.5 and 2.5\n" in messages
    assert "changed" not in project.build()


def test_a_faulty_value_causes_no_other_fault(project):
    text = '!!! quiz "Q"\n    - [x] {{ gone }}\n      > Since $a^{{ gone }}$.'
    assert project.write(en=text).fail().count("en.md:") == 2


def test_a_series_is_read_by_label_only_where_that_cannot_mean_a_position(project):
    values = """
import pandas as pd
years, months, row = pd.Series([5, 6], [2023, 2024]), pd.Series([7, 8], [1, 2]), pd.Series({"k": 9})
"""
    project.write(values=values, md="{{ years[2024] }} {{ years[0] }} {{ row.k }} {{ months }}").build()
    assert project.text().endswith("6 5 9 7, 8")
    messages = project.write(md="{{ months[1] }}\n{{ claim(2023 not in years) }}").fail()
    assert "en.md:1: cannot show {{ months[1] }}: 1 is both" in messages and "en.md:2: 2023 is a label" in messages
