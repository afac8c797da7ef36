"""Settings, languages, templates, files as people save them, limits, and the command line itself."""

import unicodedata

import pytest

from harness import REPOSITORY, SETTINGS, Project, snapshot

FILES = {
    "content/site.toml": SETTINGS + "provenance = true\n",
    "content/bài một/en.md": '---\ntitle: Chào\n---\n\n{{ tên }} {{ bảng.điểm }}\n\n```py\nở\n```\n\n![Ảnh](hình vẽ.py){alt="ệ"}\n',
    "content/bài một/vi.md": '{{ listing("thư.py", "hàm") }}\n\n[Tải](số.css) {{ tên }}\n',
    "content/bài một/values.py": "tên = 'Hồi quy'\nbảng = {\n    'điểm': 0.5,\n}\n",
    "content/bài một/hình vẽ.py": "def draw(fig, t):\n    fig.subplots().set(title=t(en='Ước', vi='lượng'), xlabel='Điểm')\n",
    "content/bài một/số.css": "/* ữ */\n",
    "content/thư.py": "def hàm():\n    return 'ở'\n",
    "templates/words/vi.toml": 'figure = "Ảnh {number}"\n',
    "templates/front.html": "<!doctype html>\nMở đầu\n",
}
HABITS = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.mark.parametrize("habit", HABITS)
def test_files_give_the_same_site_however_they_were_saved(project, tmp_path, habit):
    project.write(FILES).build()
    name = HABITS[habit] if habit == "decomposed accents" else str
    other = Project(tmp_path / "other").write({name(file): HABITS[habit](text) for file, text in FILES.items()})
    other.build()
    assert snapshot(other.site) == snapshot(project.site)
    assert "Hồi quy 0.5" in other.text(name="bài một")


@pytest.mark.parametrize(
    "file", ["content/site.toml", "content/bài một/en.md", "content/thư.py", "templates/front.html"]
)
@pytest.mark.parametrize("encoding", ["utf-16", "cp1258"])
def test_a_file_that_is_not_utf8_is_named(project, file, encoding):
    messages = project.write(FILES | {file: FILES[file].encode(encoding, "replace") + b"\xe0"}).fail()
    assert f"{file}:" in messages and "not UTF-8" in messages


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('title = "T"\nlangauges = ["en"]', "site.toml:2: unknown setting 'langauges'; did you mean 'languages'?"),
        ('title = "T"\nlanguages = [en]', "site.toml:2: not TOML"),
        ('title = "T"\nlanguages = "en"', "site.toml:2: languages must be a list"),
        ('title = "T"\nlanguages = ["vn"]', "unknown language 'vn'"),
        ('title = "T"\nlanguages = ["ar"]', "right to left"),
        ('languages = ["en", "vi"]\ntitle = { en = "T" }', "site.toml:2: title must be"),
        (SETTINGS + 'url = "name.github.io"', "site.toml:3: url must be"),
        (SETTINGS + 'provenance = "false"', "site.toml:3: provenance must be true or false"),
    ],
)
def test_a_bad_setting_names_its_line(project, settings, message):
    assert message in project.write({"content/site.toml": settings}, md="Hi.").fail()


def test_one_language(project):
    project.write({"content/site.toml": 'languages = ["vi"]\ntitle = "Ghi chép"'}, vi="{{ 0.5 }}").build("--strict")
    assert project.text("vi").endswith("0,5") and not (project.site / "en").exists()


def test_a_third_language_is_told_which_words_to_supply(project):
    files = {
        "content/site.toml": 'languages = ["en", "vi", "fr-CA"]\ntitle = "T"',
        "content/page/fr-CA.md": "{{ 12345.5 }} {{ 0.5 | percent }}",
    }
    assert "supply templates/words/fr-CA.toml" in project.write(files, md="Hi.").build()
    assert project.text("fr-CA").endswith("12 345,5 50 %")
    words = (REPOSITORY / "recounted/theme/words/en.toml").read_text().replace("Skip to the text", "Aller au texte")
    project.write({"templates/words/fr-CA.toml": words}).build("--strict")
    assert "Aller au texte" in project.page("fr-CA").get_text() and project.page("fr-CA").html["lang"] == "fr-CA"


def test_pages_follow_their_order_and_then_their_names(project):
    files = {"content/b/en.md": "---\norder: 10\n---", "content/c/en.md": "---\norder: 9\n---", "content/a/en.md": ""}
    project.write(files | {"templates/front.html": "{% for p in pages %}{{ p.title }}{% endfor %}"}).build()
    assert (project.site / "en/index.html").read_text() == "cba"


def test_a_template_can_extend_the_file_that_it_replaces(project):
    files = {
        "templates/page.html": '{% extends "page.html" %}',
        "templates/text.css": '@import "text.css"; p { order: 7 }',
    }
    project.write(files, md="Hi.").build()
    assert project.text().endswith("Hi.")
    (own,) = (path for path in project.site.glob("assets/*.css") if "order: 7" in path.read_text())
    original = own.parent / own.read_text().split('"')[1]
    assert ".footnotes {" in original.read_text() and "order: 7" not in original.read_text()


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("a\n{{ page.titel }}", "templates/page.html:2: UndefinedError"),
        ("a\n{% if %}", "templates/page.html:2: Expected an expression"),
        ("a\n{{ asset('gone.css') }}", "templates/page.html:2: there is no templates/gone.css"),
        ("a\n{% include 'gone.html' %}", "templates/page.html:2: there is no template 'gone.html'"),
    ],
)
def test_a_fault_in_a_template_names_its_line_once(project, template, message):
    assert project.write({"templates/page.html": template}, md="Hi.").fail().count(message) == 1


@pytest.mark.parametrize(
    "text",
    [
        "word " * 500_000,
        "word " * 20_000,
        "| a |\n|-|\n" + "| b |\n" * 100_000,
        "> " * 5000 + "a",
        "".join("  " * depth + "- a\n" for depth in range(100)),
        "{% if 1 %}" * 100 + "{% endif %}" * 100,
        "$" + "{" * 100 + "}" * 100 + "$",
        "$" + "\\sqrt" * 20_000 + "2$",
        "{% for i in range(10 ** 12) %}{% endfor %}",
    ],
    ids=["file", "paragraph", "table", "quotes", "lists", "statements", "braces", "formula", "loop"],
)
def test_past_a_limit_a_page_is_refused(project, text):
    assert "the limit of" in project.write(md=text).fail()


@pytest.mark.parametrize(
    "text", ["{{ " + "(" * 3000 + "1" + ")" * 3000 + " }}", "{% if " + "(" * 3000 + " %}"], ids=["value", "if"]
)
def test_a_bottomless_expression_is_refused(project, text):
    assert "too deeply nested" in project.write(md=text).fail()


def test_exit_status_and_refusals(project):
    assert "there is no page" in project.fail()
    assert "is no project" in project.run("build", "content", status=1).stderr
    assert "--url" in project.write(md="Hi.").fail("--url", "example.org")
    assert "cannot write the site" in project.write({"file": ""}).fail("--out", "file/site")
    for arguments in (["build", "--nonsense"], ["bild"], []):
        assert "usage:" in project.run(*arguments, status=2).stderr
