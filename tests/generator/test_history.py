"""`recounted diff` and `recounted translations`, on real git repositories."""

import io
import shutil
import subprocess
from contextlib import redirect_stderr, redirect_stdout

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from harness import Project, sharing_workers, snapshot
from recounted.cli.commands import main


def git(project, *arguments):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *settings, *map(str, arguments)], cwd=project.root, check=True, capture_output=True)


def commit(project, message="Edit"):
    git(project, "add", "-A")
    git(project, "commit", "-m", message)


def run(project, *arguments, status=0):
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(output), sharing_workers():
        assert main([*map(str, arguments), "--project", str(project.root)]) == status, output.getvalue()
    return output.getvalue()


def changed_lines(output):
    return [line for line in output.splitlines() if line.startswith(("- ", "+ "))]


@pytest.fixture
def repository(project):
    git(project.write({".gitignore": "site/\nprivate.csv\n"}), "init", "-b", "main")
    return project


BEFORE = """change, same, big, xs, label = -0.008, 7, True, [1, 2, 3], {'en': 'low', 'vi': 'thấp'}
rows, fit, hidden, only = {'Adelie': 10, 'Gentoo': 20, 'Macaroni': 30}, {'a': 1, 'b': 2}, 1.001, 5"""
AFTER = """change, same, big, xs, label = 0.008, 7, False, [2, 3, 4], {'en': 'high', 'vi': 'cao'}
rows, fit, hidden, only = {'Emperor': 40, 'Gentoo': 21, 'Adelie': 10, 'King': 50}, {'a': 1, 'b': 3}, 1.002, 6"""
TEXT = """{% from "words.md" import size %}
Still {{ same }} shops.
Sales {% if change > 0 %}rose{% else %}fell{% endif %} by
{{ abs(change) | percent(1) }}. It is {{ size(big) }}. Nothing else.

{% if big %}
A whole paragraph.
{% endif %}

| Name | Count |
|---|---|
{% for name, n in rows.items() %}
| {{ name }} | {{ n }} |
{% endfor %}

{% for x in xs %}
- Item {{ x }}
{% endfor %}

About {{ hidden | fixed(1) }}. First {{ fit.a }}. Second {{ fit.b }}. It is {{ label.LANGUAGE }}.
"""


def test_diff_lists_what_values_changed_once_for_all_languages_and_no_rewording(repository):
    english, vietnamese = TEXT.replace("LANGUAGE", "en"), TEXT.replace("LANGUAGE", "vi") + "\nChỉ {{ only }}."
    words = {"content/words.md": "{% macro size(x) %}{% if x %}big{% else %}small{% endif %}{% endmacro %}"}
    commit(repository.write(words, values=BEFORE, en=english, vi=vietnamese))
    assert run(repository, "diff").startswith("No sentence or figure changed since HEAD")
    reworded = english.replace("Still", "We still have").replace("First", "Firstly").replace("Second", "Secondly")
    repository.write(values=AFTER, en=f"A new opening, on {{{{ same }}}} shops.\n\n{reworded}")
    output = run(repository, "diff")
    assert "content/page/en.md:5\n- Sales fell by 0.8%.\n+ Sales rose by 0.8%.\n" in output
    assert sorted(changed_lines(output)) == sorted(
        [
            *("- Sales fell by 0.8%.", "+ Sales rose by 0.8%.", "- It is big.", "+ It is small."),
            *(
                "- A whole paragraph.",
                "- Gentoo | 20",
                "+ Gentoo | 21",
                "- Macaroni | 30",
                "+ Emperor | 40",
                "+ King | 50",
            ),
            *("- Item 1", "+ Item 2", "- Item 2", "+ Item 3", "- Item 3", "+ Item 4"),
            *("- Second 2.", "+ Secondly 3.", "- It is low.", "+ It is high.", "- Chỉ 5.", "+ Chỉ 6."),
        ]
    )
    assert "- Gentoo | 20\n+ Gentoo | 21" in output


def test_diff_reuses_the_cache_takes_untracked_data_and_touches_nothing(repository, tmp_path):
    log = tmp_path / "runs"
    noting = f"open({str(log)!r}, 'a').write('{{}} ')\n".format
    files = {
        "content/page/steps/slow.py": noting("slow") + "n = int(open('private.csv').read())",
        "content/page/private.csv": "5",
        "content/page/kept.csv": "1",
    }
    figure = "import values\ndef draw(fig, t):\n    fig.subplots().plot([0, values.a])"
    text = 'We have {{ a }} and {{ slow.n }}.\n\n![C](figures/plot.py){alt="x"}'
    commit(
        repository.write(files, values=noting("values") + "a = int(open('kept.csv').read())", md=text, figure=figure)
    )
    repository.build()
    repository.write({"content/page/kept.csv": "2"})
    before, runs = [snapshot(repository.root / ".git"), snapshot(repository.root)], log.read_text()
    output = run(repository, "diff", "--html", tmp_path / "diff.html")
    assert [snapshot(repository.root / ".git"), snapshot(repository.root)] == before
    assert log.read_text() == runs + "values "
    assert changed_lines(output) == ["- We have 1 and 5.", "+ We have 2 and 5."]
    assert "en.md:3: the figure content/page/figures/plot.py has changed" in output and "vi.md" not in output
    assert "taken from the working tree for both sides: content/page/private.csv." in output
    page = BeautifulSoup((tmp_path / "diff.html").read_text("utf-8"), "html.parser")
    assert [tag.text for tag in page.select("del, ins")] == ["1", "2"]
    assert len({image["src"] for image in page.select("img[src^='data:image/svg+xml']")}) == 2
    shutil.rmtree(repository.root / ".recounted")
    assert run(repository, "diff") == output


def test_diff_follows_paths_and_files_that_scripts_pass_to_each_other(tmp_path):
    project = Project(tmp_path / "top/notes [1]")
    git(project, "init", "..")
    files = {
        "../data/n.txt": "1",
        "content/values.py": "from pathlib import Path\nDATA = str(Path(__file__).parents[2] / 'data/n.txt')",
        "content/page/steps/write.py": "import values\nn = open(values.DATA).read()\nopen('made.txt', 'w').write(n)",
    }
    commit(
        project.write(
            files, values="import values\nvalues.write.n\nn = int(open('made.txt').read())", md="It is {{ n }}."
        )
    )
    project.write({"../data/n.txt": "2"}).build()
    assert changed_lines(run(project, "diff")) == ["- It is 1.", "+ It is 2."]
    assert (project.root / "content/page/made.txt").read_text() == "2"
    project.write(values=f"n = int(open({str(tmp_path / 'top/data/n.txt')!r}).read())")
    commit(project)
    assert "changes in these are missed" in run(project.write({"../data/n.txt": "3"}), "diff")


def test_a_pages_text_stays_text_in_markdown_and_html(repository, tmp_path):
    hostile = "``` <img src=x> @someone [a](b) \\x1b[2J"
    commit(repository.write(values="name = 'a'", md="Hello {{ name }}."))
    repository.write(values=f"name = '{hostile}\\n````\\n# b'")
    output = run(repository, "diff", "--markdown", "--html", tmp_path / "diff.html")
    tokens = MarkdownIt().parse(output)
    assert [token.type for token in tokens] == ["heading_open", "inline", "heading_close", "fence"]
    assert "<img src=x> @someone" in tokens[-1].content and "\x1b" not in output
    page = BeautifulSoup((tmp_path / "diff.html").read_text("utf-8"), "html.parser")
    assert "<img src=x>" in page.text and not page.select("img")


def test_diff_says_what_it_could_not_compare(repository):
    repository.write({"content/site.toml": None, "README.md": "x"})
    commit(repository)
    commit(Project(repository.root).write(values="a = 1", md="{{ claim(a > 1) }}It is {{ a }}."))
    assert "is false" in run(repository, "diff", status=1)
    output = run(repository.write({"content/new/en.md": "New."}, values="a = 2"), "diff")
    assert "That commit does not build" in output and "New, and so not compared: content/new/en.md" in output
    assert changed_lines(output) == ["- It is 1.", "+ It is 2."]
    assert "The project is not in that commit" in run(repository, "diff", "HEAD~")


def test_no_repository_an_unknown_commit_and_a_shallow_clone_are_named(project, tmp_path):
    project.write(md="One.")
    for command in ("diff", "translations"):
        assert "in no git repository" in run(project, command, status=1)
    git(project, "init")
    assert "no commit yet" in run(project, "diff", status=1)
    commit(project)
    commit(project.write(md="Two."))
    assert "there is no commit 'nope'" in run(project, "diff", "nope", status=1)
    git(project, "clone", "--depth=1", project.root.as_uri(), tmp_path / "clone")
    assert "fetch-depth: 0" in run(Project(tmp_path / "clone"), "translations", status=1)
    assert "shallow" in run(Project(tmp_path / "clone"), "diff", "HEAD~", status=1)


def behind(project):
    output = run(project, "translations")
    assert run(project, "translations", "--check", status=int("up to date" not in output)) == output
    return [line.replace("content/page/", "") for line in output.splitlines()[1:] if line]


def test_a_translation_falls_behind_and_catches_up(repository):
    commit(repository.write(en="One.\n\nTwo words.\n"))
    assert behind(repository) == ["vi.md is missing"]
    commit(repository.write(vi="Một.\n\nHai.\n"))
    assert not behind(repository.write(en="\ufeffOne.\r\n\r\n\r\nTwo\r\nwords."))
    expected = ["vi.md is behind en.md", "- Two words.", "+ line 3: Two words, corected."]
    assert behind(repository.write(en="One.\n\nTwo words, corected.")) == expected
    commit(repository)
    assert behind(repository) == expected
    commit(repository.write(en="One!\n\nTwo words, corrected.", vi="Một!\n\nHai."), "Typos\n\nTranslations: unaffected")
    assert behind(repository) == [*expected[:2], "+ line 3: Two words, corrected."]
    assert not behind(repository.write(vi="Một!\n\nHai, đã sửa."))
    commit(repository)
    commit(repository.write(en="One!\n\nThree."))
    commit(repository.write(en="One!\n\nTwo words, corrected."))
    assert not behind(repository)
    assert behind(repository.write(vi="Một!\n\nHai, đã sửa.\n\nBa.")) == ["en.md is behind vi.md", "+ line 5: Ba."]


def test_translations_follow_renames_and_branches(repository):
    commit(repository.write(en="One.\n\nTwo.\n\nThree.", vi="Một.\n\nHai.\n\nBa."))
    git(repository, "switch", "-c", "side")
    commit(repository.write(vi="Một.\n\nHai.\n\nBa, bốn."))
    git(repository, "switch", "main")
    commit(repository.write(en="One.\n\nTwo, mended.\n\nThree."))
    git(repository, "merge", "side", "-m", "Merge")
    assert [line for line in behind(repository) if "behind" in line] == [
        "en.md is behind vi.md",
        "vi.md is behind en.md",
    ]
    (repository.root / "content/page").rename(repository.root / "content/trang mới")
    uncommitted = behind(repository)
    assert "content/trang mới/vi.md is behind content/trang mới/en.md" in uncommitted
    commit(repository)
    assert behind(repository) == uncommitted


def test_drafts_and_pages_of_one_language_need_no_translation(repository):
    commit(repository.write({"content/a/en.md": "---\ndraft: true\n---\nA."}, en="---\nlanguages: en\n---\nOne."))
    assert not behind(repository)
