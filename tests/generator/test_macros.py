"""Jinja's macros, in a page and imported; and tags that fail alone."""

import json

MACROS = """This text is not published.

{% macro estimate(x, error, unit="g") -%}
**{{ x | fixed(1) }}** ± {{ error }} {{ unit }}
{%- endmacro %}

{% macro row(bird) %}
| {{ bird.name }} | $m = {{ bird.mass }}$ |
{% endmacro %}

{% macro aside() %}
<aside>

{{ caller() }}

</aside>
{% endmacro %}
"""
VALUES = "fit, text = dict(w=2.25, e=0.5), '*a* | $b$'\nbirds = [dict(name=text, mass=1.5), dict(name='c', mass=2)]"


def test_macros_give_markdown_whose_values_are_still_quoted(project):
    text = r"""{% from "macros.md" import estimate, row %}
{% import "macros.md" as shared %}
{% macro square(x) %}{{ x }}^2 \, \mathrm{m}{% endmacro %}
So {{ estimate(fit.w, fit.e, unit=text) }}, and ${{ square(-fit.e) }}$.

| Bird | Mass |
|---|---|
{% for bird in birds %}
{{ row(bird) }}
{% endfor %}

{% call shared.aside() %}*Only* {{ fit.e }}.{% endcall %}
"""
    project.write({"content/macros.md": MACROS}, values=VALUES, md=text).build("--strict")
    assert "So 2,3 ± 0,5 *a* | $b$, and (−0,5)2m." in project.text("vi") and "published" not in project.text()
    assert [cell.get_text() for cell in project.select("td")] == ["*a* | $b$", "m=1.5", "c", "m=2"]
    assert [len(project.select(selector)) for selector in ("strong", "em", "aside em", "msup")] == [1, 1, 1, 1]
    quotes = [row for row in json.loads(project.run("numbers", "--json").stdout) if row["language"] == "en"]
    assert [(row["line"], *row["names"]) for row in quotes] == [
        *[(4, "fit.w"), (4, "fit.e"), (4, "text"), (3, "fit.e")],
        *[(9, "birds[].name"), (9, "birds[].mass")] * 2,
        (12, "fit.e"),
    ]
    project.write({"content/macros.md": MACROS.replace("fixed(1)", "fixed(2)")}).build()
    assert "So 2.25 ±" in project.text()


def test_each_fault_around_a_macro_has_its_own_file_and_line(project):
    text = """{% from "macros.md" import estimate, gone %}
{{ estimate(text, 1) }}
{{ estimate(1) }}
{{ estimate(1, 2) | upper }}
{{ estimate(1, 2) ~ "a" }}
{{ gone() }}"""
    messages = project.write({"content/macros.md": MACROS}, values=VALUES + "\nerror = 1", en=text).fail()
    assert "macros.md:4: cannot show {{ x | fixed(1) }}: fixed needs a number" in messages
    assert (
        "macros.md:4: cannot show {{ error }}: 'error' was not given or not imported (used by content/page/en.md)"
        in messages
    )
    assert [f"page/en.md:{line}: " in messages for line in range(1, 7)] == [False] * 3 + [True] * 3


def test_a_bad_import_or_an_endless_macro_is_refused(project):
    pages = {
        "{% import 'gone.md' as m %}{{ m.a() }}": "there is no content/gone.md",
        "{% import '../../outside.md' as m %}": "outside the project",
        "{% import name as m %}": "type the file's path",
        "{% macro m() %}{{ m() }}{{ m() }}{% endmacro %}{{ m() }}": "deeper than the limit",
    }
    files = {f"content/p{number}/en.md": text for number, text in enumerate(pages)}
    circle = {"content/page/en.md": "{% import 'a.md' as a %}", "content/a.md": "\n{% import 'a.md' as a %}"}
    messages = project.write(files | circle).fail().splitlines()
    for number, cause in enumerate(pages.values()):
        (found,) = [message for message in messages if message.startswith(f"content/p{number}/en.md:1: ")]
        assert cause in found
    assert any(message.startswith("content/a.md:2: ") and "imports itself" in message for message in messages)


def test_one_bad_tag_hides_no_other_fault_and_causes_none(project):
    text = r"""{% include figure.html %}
{{< video a >}}
{% if gone %}{{ claim(0) }}{% elif lost %}{% else %}{{ claim(0) }}{% endif %}
{% for a, b in [1] %}{% else %}{{ claim(0) }}{% endfor %}
{% set c = 1 / 0 %}
{{ c }}
$\fraq$"""
    messages = project.write(en=text).fail()
    assert [messages.count(f"en.md:{line}: ") for line in range(1, 8)] == [1, 1, 1, 1, 1, 0, 1]
