"""A rebuild is never stale, and computes no more than it must."""

import os
import random
import shutil
import sqlite3

import pytest

from harness import SETTINGS, Project, snapshot

SHOW = '![C](figures/plot.py){alt="A"}\n\n![D](figures/other.py){alt="B"}'


def plotting(expression):
    return f"import values\ndef draw(fig, t):\n    fig.subplots().plot([0, {expression}])"


@pytest.fixture
def illustrated(project):
    files = {"content/page/figures/other.py": plotting("values.b")}
    project.write(files, values="a, b = 1, 2", figure=plotting("values.a"), md="{{ a }}\n\n" + SHOW).build()
    return project


def test_only_what_an_edit_reaches_is_run_again(illustrated):
    assert "ran 0 scripts, reused 3, wrote 0" in illustrated.build()
    assert "ran 0 scripts, reused 3, wrote 3 " in illustrated.write(en="New {{ a }}\n\n" + SHOW).build()
    assert "ran 0 scripts" in illustrated.write({"content/new/en.md": "Hi.", "content/page/.en.md.swp": "x"}).build()
    assert "ran 1 script (content/page/figures/plot.py)" in illustrated.write(figure=plotting("-values.a")).build()
    ran = "ran 2 scripts (content/page/figures/other.py, content/page/values.py)"
    assert ran in illustrated.write(values="a, b = 1, 3").build()
    assert "ran 3 scripts" in illustrated.build("--fresh")


def test_unchanged_files_are_not_rewritten(illustrated):
    def stamps():
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in illustrated.site.rglob("[!.]*.*")}

    before = stamps()
    illustrated.write(en="New {{ a }}\n\n" + SHOW).build("--fresh")
    written = [path for path, stamp in stamps().items() if stamp != before.get(path) and "search" not in path.name]
    assert written == [illustrated.site / "en/page/index.html"]


@pytest.mark.parametrize(
    ("values", "before", "after"),
    [
        ("x = open('d.csv').read()", {"content/page/d.csv": "1"}, {"content/page/d.csv": "2"}),
        ("x = open('../../../far.txt').read()", {"../far.txt": "1"}, {"../far.txt": "2"}),
        ("x = len(open('notes.md').read())", {"content/page/notes.md": "a"}, {"content/page/notes.md": "aa"}),
        ("from lib import x", {"content/lib.py": "x = 1"}, {"content/lib.py": "x = 2"}),
        (
            "from a.b import x",
            {"content/a/b.py": "from .c import x", "content/a/c.py": "x = 1"},
            {"content/a/c.py": "x = 2"},
        ),
        ("import sys\nsys.path.append('../../src')\nfrom m import x", {"src/m.py": "x = 1"}, {"src/m.py": "x = 2"}),
        ("try:\n    from maybe import x\nexcept ImportError:\n    x = 1", {}, {"content/maybe.py": "x = 2"}),
        ("import glob\nx = len(glob.glob('../../runs/*/*.png'))", {"runs/a/1.png": ""}, {"runs/a/2.png": ""}),
        ("from pathlib import Path\nx = 1 + Path('../../flag.png').exists()", {}, {"flag.png": ""}),
        ("import os\nx = os.path.getsize('p.png')", {"content/page/p.png": "a"}, {"content/page/p.png": "aa"}),
        ("import values\nx = getattr(values, 'k', 1)", {}, {"content/values.py": "k = 2"}),
        ("from values import *", {"content/values.py": "x = 1"}, {"content/values.py": "x = 2"}),
        ("", {"content/values.py": "x = 1"}, {"content/page/values.py": "x = 2"}),
    ],
)
def test_every_kind_of_input_is_followed(project, values, before, after):
    project.write(before, values=values, md="{{ x }}").build()
    assert project.text().endswith("1")
    stamps = {name: (project.root / name).stat() for name in after if name in before}
    project.write(after)
    for name, status in stamps.items():  # only the contents may tell
        os.utime(project.root / name, ns=(status.st_atime_ns, status.st_mtime_ns))
    project.build()
    assert project.text().endswith("2")
    assert "ran 0 scripts" in project.build()


def test_a_stale_pyc_is_not_trusted(project):
    import py_compile

    project.write({"content/lib.py": "x = 1"}, values="from lib import x", md="{{ x }}")
    py_compile.compile(project.root / "content/lib.py", invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    project.write({"content/lib.py": "x = 2"}).build()
    assert project.text().endswith("2")


@pytest.mark.parametrize("folder", ["page", "data"])
def test_a_file_that_only_native_code_reads_is_followed(project, folder):
    values = f"""import sqlite3
db = sqlite3.connect(":memory:")
db.execute("attach '../{folder}/d.db' as d")
(x,) = db.execute("pragma d.user_version").fetchone()"""
    project.write({f"content/{folder}/d.db": ""}, values=values, md="{{ x }}")
    for version in (1, 2):
        database = sqlite3.connect(project.root / f"content/{folder}/d.db")
        database.execute(f"pragma user_version = {version}")
        database.close()
        project.build()
        assert project.text().endswith(str(version))


@pytest.mark.parametrize(
    "reading", ["os.environ.get('KEY', '')", "os.getenv('KEY', '')", "os.environ.copy().get('KEY', '')"]
)
def test_the_environment_is_followed_and_never_stored(project, reading):
    project.write(values=f"import os\nx = len({reading})", md="{{ x }}").build()
    project.build(env={"KEY": "hunter2"})
    assert project.text().endswith("7")
    assert "ran 0 scripts" in project.build(env={"KEY": "hunter2"})
    assert not any(b"hunter2" in path.read_bytes() for path in project.root.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ("import subprocess, sys\nsubprocess.run([sys.executable, '-c', ''])", "starts a process"),
        ("import socket\nsocket.socket().close()", "opens a socket"),
        ("import datetime\nnow = datetime.datetime.now()", "reads the clock (values.py:2)"),
    ],
)
def test_a_script_whose_inputs_cannot_be_known_always_runs(project, values, reason):
    project.write(values=values, md="a").build()
    messages = project.build()
    assert f"content/page/values.py {reason}, so it is never cached" in messages and "ran 1 script" in messages


def test_what_a_library_does_as_it_loads_does_not_count(project):
    project.write(values="import scipy.stats, pandas, sklearn.linear_model", md="a").build()
    assert "ran 0 scripts" in project.build(env={"UNRELATED": "1"})


def test_a_file_that_a_script_writes_is_no_edit_but_is_written_again_if_lost(project):
    project.write(values="with open('out.csv', 'a') as f: f.write('1')", md="[Download](out.csv)").build()
    assert "ran 0 scripts" in project.build()
    assert "ran 1 script" in project.write({"content/page/out.csv": None}).build()


def test_a_file_that_a_script_no_longer_writes_is_data_again(project):
    project.write(values="import sqlite3\nopen('d.bin', 'w').close()", md="a").build()
    project.write(values="import sqlite3").build()
    project.build()
    assert "ran 1 script" in project.write({"content/page/d.bin": "edited"}).build()


def test_what_rests_on_a_file_that_a_script_writes_follows_it_in_the_same_build(project):
    figure = plotting("int(open('out.txt').read())")
    for number in (1, 2):
        values = f"import time\ntime.sleep(1)\nwith open('out.txt', 'w') as f: f.write('{number}')"
        project.write(values=values, figure=figure, md='[Download](out.txt)\n\n![C](figures/plot.py){alt="A"}').build()
        assert (project.site / "en/page" / project.select("p a")[0]["href"]).read_text() == str(number)
        built = snapshot(project.site)
        project.build("--fresh")
        assert snapshot(project.site) == built


def test_a_changed_library_runs_everything_again(project, tmp_path):
    libraries = tmp_path / "site-packages"
    (libraries / "lib-1.dist-info").mkdir(parents=True)
    (libraries / "lib.py").write_text("x = 1")
    project.write(values="from lib import x", md="{{ x }}").build(env={"PYTHONPATH": str(libraries)})
    (libraries / "lib.py").write_text("x = 20")
    (libraries / "lib-1.dist-info").rename(libraries / "lib-2.dist-info")
    project.build(env={"PYTHONPATH": str(libraries)})
    assert project.text().endswith("20")


@pytest.mark.parametrize("damage", [b"", b"\x00garbage" * 50, None])
@pytest.mark.parametrize("where", ["index", "blobs/*"])
def test_a_damaged_cache_is_rebuilt_without_complaint(illustrated, where, damage):
    expected = snapshot(illustrated.site)
    illustrated.write(dict.fromkeys((illustrated.root / ".recounted").glob(where), damage))
    shutil.rmtree(illustrated.site)
    assert len(illustrated.build().splitlines()) == 2
    assert snapshot(illustrated.site) == expected
    assert "ran 0 scripts" in illustrated.write(en="{{ a }}!\n\n" + SHOW).build()


def test_a_copied_project_follows_its_own_files_and_gives_the_same_bytes(illustrated, tmp_path):
    copy = Project(shutil.copytree(illustrated.root, tmp_path / "một nơi khác"))
    copy.build()
    assert snapshot(copy.site) == snapshot(illustrated.site)
    copy.write(values="a, b = 5, 2").build()
    assert copy.select("p")[-1].get_text() == "5"


def test_the_cache_keeps_a_few_recent_results_and_no_more(project):
    sizes = []
    for turn in range(8):
        files = {f"content/p{turn}/en.md": f"```py\nx{turn}\n```", f"content/p{turn - 1}/en.md": None}
        project.write(files, values=f"x = {turn}", md="{{ x }}").build()
        sizes.append(len(list((project.root / ".recounted").rglob("*"))))
    assert len(set(sizes[-3:])) == 1
    project.write(values="x = (").fail()
    for turn, ran in [(7, 0), (4, 0), (7, 0), (1, 1)]:
        assert f"ran {ran} script" in project.write(values=f"x = {turn}").build()
        assert project.text().endswith(str(turn))


TABLES = ["../../../far.csv", "../../made.csv", "../data/../../copy.csv"]


def random_edit(choose):
    n = choose(range(2, 6))
    prose = choose(
        ["{{ x }}", "{{ x * shared }} ${{ y }}$", '{{ listing("lib.py") }}', "[a](../other/en.md#h)", "{{ typo }}"]
    )
    return choose(
        [
            {f"content/page/{choose(['en', 'vi'])}.md": f'# T{n}\n\n{prose}\n\n![C](figures/plot.py){{alt="A"}}'},
            {"content/page/values.py": f"import lib\nx = lib.k * {n}\ny = int(open('../data/d.csv').read())"},
            {"content/page/figures/plot.py": plotting(choose(["values.x", "values.y", "values.shared"]))},
            {"content/page/values.py": f"import polars as pl\nx = {n}\ny = pl.read_csv({choose(TABLES)!r})['a'].sum()"},
            {
                "content/page/values.py": f"import duckdb\nx = y = duckdb.sql(\"from '{choose(TABLES)}'\").fetchall()[0][0]"
            },
            {
                "content/values.py": f"import polars as pl\nshared = 1\npl.DataFrame({{'a': [{n}]}}).write_csv('../made.csv')"
            },
            {"content/values.py": f"shared = 2\nopen('data/../../made.csv', 'w').write('a\\n{n}')"},
            {"content/other/values.py": f"import duckdb\nduckdb.sql(\"copy (select {n} as a) to '../../copy.csv'\")"},
            {choose(["../far.csv", "made.csv", "copy.csv"]): f"a\n{n}"},
            {"content/lib.py": f"k = {n}"},
            {"content/values.py": f"shared = {n}"},
            {"content/data/d.csv": str(n)},
            {"content/other/en.md": f"---\norder: {n}\ndraft: {n == 5}\n---\n## Heading {n} {{#h}}"},
            {"content/other/vi.md": choose([None, "Chào."])},
            {"content/site.toml": SETTINGS + choose(["", "provenance = true", f'url = "https://a.org/r{n}/"'])},
            {
                "templates/page.html": choose(
                    [None, f'{{% extends "page.html" %}}{{# {n} #}}', f"{n} {{{{ page.content }}}}"]
                )
            },
            {"templates/words/vi.toml": choose([None, f'figure = "H{n} {{number}}"'])},
            {"templates/palette.toml": choose([None, f'[light]\nC0 = "#00000{n}"'])},
            {"templates/text.css": choose([None, f"p {{ order: {n} }}"])},
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_a_rebuild_equals_a_fresh_build(project, tmp_path, seed):
    choose = random.Random(seed).choice
    files = {"content/lib.py": "k = 1", "content/values.py": "shared = 1", "content/data/d.csv": "1"}
    files |= dict.fromkeys(["../far.csv", "made.csv", "copy.csv"], "a\n1") | {"content/other/en.md": "## H"}
    project.write(files, values="x = y = 1", figure=plotting(1), md="{{ x }} {{ y }}").build()
    successes = 0
    for _ in range(12):
        project.write(random_edit(choose) | random_edit(choose) | random_edit(choose))
        twin = Project(tmp_path / "twin")
        shutil.copytree(
            project.root, twin.root, ignore=shutil.ignore_patterns("site", ".recounted"), dirs_exist_ok=True
        )
        rebuilt, fresh = project.built(), twin.built()
        assert rebuilt.faults == fresh.faults
        if any(fault.is_error for fault in rebuilt.faults):
            project.write({"content/other/en.md": "## H"}, md="{{ y }}")
        else:
            successes += 1
            project.build()
            assert snapshot(project.site) == {path: fresh.read(path) for path in fresh.site.files}
        shutil.rmtree(twin.root)
    assert successes >= 5
