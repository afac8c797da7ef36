"""A slip in a script, a style sheet or a template stops the build at its line, where a browser would say nothing."""

import pytest

EXTENDS = '{% extends "base.html" %}\n'
PICTURE = '![C](a.svg){alt="A" explorable="a.js"}'


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("content/page/a.js", "export default () => {\n  let = = 1;\n};", "a.js:2: not JavaScript"),
        ("templates/text.css", "p { color: red }\nh1 { color: red\nh2 { color: blue }", "text.css:2:"),
        ("templates/base.html", EXTENDS + "{% block foter %}a{% endblock %}", "base.html:2: no template that this extends has a block 'foter'; did you mean 'footer'?"),
        ("templates/base.html", EXTENDS + "{% block footer %}\n<style>p {}{% endblock %}", "base.html:3: this <style> never ends"),
        ("templates/base.html", EXTENDS + "{% block footer %}<script>{% endblock %}", "base.html:2: this <script> never ends"),
        ("templates/base.html", EXTENDS + "{% block footer %}<!-- a{% endblock %}", "base.html:2: this comment never ends"),
        ("templates/palette.toml", '[light]\nC0 = "reed"', "palette.toml:2:"),
    ],
)  # fmt: skip
def test_a_slip_stops_the_build_at_its_line(project, file, text, message):
    files = {"content/page/a.js": "export default () => {};", "content/page/a.svg": "<svg/>"}
    assert message in project.write(files | {file: text}, md=PICTURE).fail()


def test_a_string_or_a_comment_that_looks_like_an_import_is_none(project):
    module = "// import './gone.js'\nconst hint = \"import './x.js'\";\nimport './b.js';\nexport default () => hint;"
    files = {"content/page/a.js": module, "content/page/b.js": "", "content/page/a.svg": "<svg/>"}
    project.write(files, md=PICTURE).build("--strict")
    (published,) = project.site.glob("assets/a.*.js")
    assert "'./x.js'" in published.read_text() and "'./b.js'" not in published.read_text()
