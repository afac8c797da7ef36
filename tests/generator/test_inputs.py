"""Whatever a script reads is an input, natively or not, inside the project or out. What it only times or logs is not."""

import os
import sqlite3
import time

import pytest

from recounted.cache import digests, probes

FAR = "../../../far"  # from the page's folder, outside the project
SUM = "select sum(a) from"

# name: (values.py, which gives x from a table that holds 1, and then 2; its file)
READERS = {
    "polars": (f"import polars as pl\nx = pl.read_csv('{FAR}/d.csv')['a'].sum()", "d.csv"),
    "polars, lazily, by a pattern": (f"import polars as pl\nx = pl.scan_csv('{FAR}/*/*.csv').collect()['a'].sum()", "s/d.csv"),
    "Arrow, by a folder": (f"import pyarrow.dataset as ds\nx = ds.dataset('{FAR}', format='csv').to_table()[0][0].as_py()", "s/d.csv"),
    "pandas through Arrow": (f"import pandas as pd\nx = pd.read_csv('{FAR}/d.csv', engine='pyarrow').a.sum()", "d.csv"),
    "a query": (f"import duckdb\nx = duckdb.sql(\"{SUM} '{FAR}/d.csv'\").fetchall()[0][0]", "d.csv"),
    "a query with holes": (f"import duckdb\nD, n = '{FAR}', chr(100)\nx = duckdb.sql(f\"{SUM} '{{D}}/{{n}}.csv'\").fetchall()[0][0]", "d.csv"),
    "a query in a file": ("import duckdb\nx = duckdb.sql(open('q.sql').read()).fetchall()[0][0]", "d.csv"),
    "a Path": ("import duckdb, pathlib\nx = duckdb.read_csv(str(pathlib.Path(__file__).parents[3] / 'raf'[::-1] / 'vsc.d'[::-1])).fetchall()[0][0]", "d.csv"),
    "a path from the settings": ("import duckdb, tomllib\nx = duckdb.read_csv(tomllib.load(open('s.toml', 'rb'))['p']).fetchall()[0][0]", "d.csv"),
    "no clue, in the project": ("import duckdb\nx = duckdb.read_csv('vsc.d/war/../..'[::-1]).fetchall()[0][0]", "../project/raw/d.csv"),
    "after chdir": (f"import duckdb, os\nos.chdir('{FAR}')\nx = duckdb.read_csv('d.csv').fetchall()[0][0]", "d.csv"),
    "polars, imported lazily": (f"lazy import polars as pl\nx = pl.read_csv('{FAR}/d.csv')['a'].sum()", "d.csv"),
    "a copy": (f"import pathlib\nx = int(pathlib.Path('{FAR}/d.csv').copy('own.csv').read_text()[2])", "d.csv"),
    "a thread": (f"from concurrent.futures import ThreadPoolExecutor as T\nx = int(T().submit(lambda: open('{FAR}/d.csv').read()[2]).result())", "d.csv"),
}  # fmt: skip


@pytest.mark.parametrize("name", READERS)
def test_a_native_reader_is_followed(project, name):
    values, file = READERS[name]
    notes = {"content/page/q.sql": f"{SUM} '{FAR}/d.csv'", "content/page/s.toml": f"p = '{FAR}/d.csv'"}
    project.write(notes | {f"../far/{file}": "a\n1\n"}, values=values, md="{{ x }}").build()
    assert "ran 0 scripts" in project.write({"README.md": "Hi."}, en="Is {{ x }}").build()
    project.write({f"../far/{file}": "a\n2\n"}).build()
    assert project.text().endswith("Is 2")


@pytest.mark.parametrize(
    "opening",
    [
        f"db = sqlite3.connect('file:{FAR}/d.db?mode=ro', uri=True)",
        f"db = sqlite3.connect(':memory:')\ndb.execute('attach ? as d', ['{FAR}/d.db'])",
    ],
)
def test_a_database_is_followed_while_its_writer_is_open(project, tmp_path, opening):
    (tmp_path / "far").mkdir()
    writer = sqlite3.connect(tmp_path / "far/d.db", isolation_level=None)
    writer.executescript("pragma journal_mode = wal; create table t (a)")
    project.write(values=f"import sqlite3\n{opening}\nx = db.execute('{SUM} t').fetchall()[0][0]", md="{{ x }}")
    for total in (1, 2):
        writer.execute("insert into t values (1)")
        project.build()
        assert project.text().endswith(str(total))
    assert "ran 0 scripts" in project.build()
    writer.close()


@pytest.mark.parametrize(
    "reading",
    [
        "os.path.getmtime('d/a')",
        "pathlib.Path('d/a').stat().st_mtime",
        "max(entry.stat().st_mtime for entry in os.scandir('d'))",
        "os.fstat((file := open('d/a')).fileno()).st_mtime",
    ],
)
def test_a_files_time_is_followed(project, reading):
    project.write({"content/page/d/a": ""}, values=f"import os, pathlib\nx = {reading}", md="{{ x }}")
    for seconds in (41, 42):
        os.utime(project.root / "content/page/d/a", (seconds, seconds))
        project.build()
        assert project.text().endswith(str(seconds))


def test_a_large_file_is_hashed_once_yet_an_edit_that_keeps_its_size_and_time_is_seen(project, monkeypatch):
    project.write({"big.bin": b"1" * 100_000}, values="x = int(open('../../big.bin').read(1))", md="{{ x }}")
    time.sleep(0.1)  # a file younger than its clock's tick is never trusted
    project.build()
    digests.known.clear()  # as in a new process
    with monkeypatch.context() as patch:
        hashed, usual = [], digests.hashlib.file_digest
        patch.setattr(digests.hashlib, "file_digest", lambda file, kind: hashed.append(file.name) or usual(file, kind))
        project.build()
    assert not [name for name in hashed if name.endswith("big.bin")] or os.name == "nt"
    before = (project.root / "big.bin").stat()
    os.utime(project.write({"big.bin": b"2" * 100_000}).root / "big.bin", ns=(before.st_atime_ns, before.st_mtime_ns))
    project.build()
    assert project.text().endswith("2")


CLOCKS = {
    "t0 = time.time()\nprint(f'took {time.time() - t0:.1f} s', time.perf_counter())": "unseen",
    "start = datetime.now()\nelapsed = datetime.now() - start": "unseen",
    "def log(text):\n    stamp = time.strftime('%X')\n    print(stamp, text, file=sys.stderr)\nlog('a')": "unseen",
    "import logging\nlogging.warning('at %s', datetime.now())": "unseen",
    "end = time.time() + 0.01\nwhile time.time() < end: pass": "unseen",
    "class Sim:\n    def now(self): return 1\nx = Sim().now() + Sim.now(None)": "unseen",
    "x = time.strftime('%F', time.gmtime(0)), pd.Timestamp('2020-01-01'), str('today')": "unseen",
    "x = date.today()": "date",
    "x = time.strftime('%F')": "date",
    "def age():\n    import datetime as dt\n    return dt.datetime.now().year - 1990\nx = age()": "date",
    "x = pd.Timestamp('today').normalize()": "date",
    "x = time.time()": "time",
    "x = np.log(time.time())": "time",
    "x = pd.Timestamp('today')": "time",
    "x = np.datetime64('now')": "time",
    "x = (datetime.now() - datetime(2020, 1, 1)).days": "time",
    "now = datetime.now()\nprint(now)": "time",
    "clock = datetime.utcnow\nx = time.strftime('%H')": "time",
    "import sqlite3\nx = sqlite3.connect(':memory:').execute(\"select date('now')\").fetchone()": "time",
}


def test_the_clock_is_an_input_unless_it_only_times_or_logs(project, monkeypatch):
    start = "import sys, time, numpy as np, pandas as pd\nfrom datetime import date, datetime\n"
    for number, code in enumerate(CLOCKS):
        project.write({f"content/p{number}/values.py": start + code, f"content/p{number}/en.md": "Hi."})

    def ran():
        files = project.built().progress.ran
        return {kind for number, kind in enumerate(CLOCKS.values()) if f"content/p{number}/values.py" in files}, len(
            files
        )

    kinds = list(CLOCKS.values())
    assert ran() == (set(kinds), len(kinds))
    assert ran() == ({"time"}, kinds.count("time"))
    monkeypatch.setitem(probes.ANSWERS, "date", lambda _: "tomorrow")
    assert ran() == ({"time", "date"}, len(kinds) - kinds.count("unseen"))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no TZ")
def test_the_time_zone_is_followed(project):
    project.write(values="import datetime\nx = datetime.datetime.fromtimestamp(0).hour", md="Is {{ x }}")
    for zone, hour in (("UTC0", 0), ("ICT-7", 7)):
        project.build(env={"TZ": zone})
        assert project.text().endswith(f"Is {hour}")


def test_a_style_of_the_users_own_is_followed(project, tmp_path):
    figure = (
        "import matplotlib.style\ndef draw(fig, t):\n    matplotlib.style.use('mine')\n    fig.subplots().plot([1, 2])"
    )
    project.write(figure=figure, md='![C](figures/plot.py){alt="A"}')
    for width in (3, 7):
        project.write({"../config/matplotlib/stylelib/mine.mplstyle": f"lines.linewidth: {width}.25"})
        project.build(env={"XDG_CONFIG_HOME": str(tmp_path / "config")})
        assert f"{width}.25" in (project.site / "en/page" / project.select("img")[0]["src"]).read_text()


WRITERS = {
    "Python": "open('../data/../data/n.csv', 'w').write('a\\n{n}')",
    "polars": "import polars as pl\npl.DataFrame({{'a': [{n}]}}).write_csv('../data/n.csv')",
    "a query": "import duckdb\nduckdb.sql(\"copy (select {n} as a) to '../data/n.csv'\")",
    "a rename": "import os\nopen('t', 'w').write('a\\n{n}')\nos.replace('t', '../data/n.csv')",
    "a program": "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'print(\"a\\\\n{n}\")'], stdout=open('../data/n.csv', 'w'))",
}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_script_that_feeds_another_is_followed_in_the_same_build(project, writer):
    project.write({"data/n.csv": "a\n0"}, values="x = int(open('../../data/n.csv').read().split()[1])", md="{{ x }}")
    for number in (1, 2):
        project.write({"content/values.py": "import time\ntime.sleep(0.3)\n" + WRITERS[writer].format(n=number)})
        assert "every run" not in project.build()
        assert project.text().endswith(str(number))
    assert f"ran {int(writer == 'a program')} script" in project.build()


def test_what_a_script_imports_lazily_can_be_quoted_and_is_followed(project):
    values = "lazy import polars, missing\nlazy from lib import k\nlazy from values import shared\nimport sys\n"
    files = {"content/values.py": "shared = 5"}
    project.write(files, values=values + "import atexit\natexit.register(lambda: print('polars' in sys.modules))")
    for k in (1, 2):
        said = project.write({"content/lib.py": f"k = {k}"}, md="{{ k }} {{ shared }}").build(env={})
        assert project.text().endswith(f"{k} 5") and "False" in said


@pytest.mark.parametrize("kind", ["TemporaryFile", "NamedTemporaryFile"])
def test_a_temporary_file_does_not_make_its_folder_an_output(project, kind):
    values = f"import tempfile\nwith tempfile.{kind}(dir='../../..') as file: file.write(b'a')\nx = open('n').read()"
    project.write({"content/page/n": "1"}, values=values, md="{{ x }}").build()
    assert "ran 0 scripts" in project.write({"../unrelated.txt": "a"}).build()
    project.write({"content/page/n": "2"}).build()
    assert project.text().endswith("2")


def test_a_script_that_writes_is_not_run_twice_for_it(project):
    values = "import polars as pl, shutil, tempfile\npl.DataFrame({'a': [1]}).write_csv('o.csv')\nshutil.copy('o.csv', 'p.csv')"
    values += "\nwith tempfile.TemporaryDirectory() as d: open(d + '/a', 'w').close()"
    assert project.write({"content/page/o.csv": "old"}, values=values, md="a").built().progress.ran == [
        "content/page/values.py"
    ]
    assert "ran 0 scripts" in project.build()
    project.write({"content/page/o.csv": "edited"}).build()
    assert (project.root / "content/page/o.csv").read_text() == "a\n1\n"


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ("x = int(open('n').read()) + 1\nopen('n', 'w').write(str(x))", "changes n, which it also reads"),
        ("import sqlite3\nsqlite3.connect('d.db').executescript('create table if not exists t (a); insert into t values (1)')", "d.db finds it changed by every run"),
        ("import duckdb\ndef unused(): duckdb.sql(\"from 's3://bucket/a.csv'\")", "reads from the network"),
        ("from concurrent.futures import InterpreterPoolExecutor as Pool\nwith Pool(1) as pool: x = pool.submit(eval, 'open(\"n\").read()', {}).result()", "starts another interpreter"),
    ],
)  # fmt: skip
def test_what_cannot_be_followed_is_not_cached_and_the_summary_says_why(project, values, reason):
    project.write({"content/page/n": "0"}, values=values, md="a").build()
    messages = project.build()
    assert reason in messages and "ran 1 script" in messages


def test_scripts_that_feed_each_other_for_ever_are_refused(project):
    def counting(source, target):
        return f"import os\nn = int(open('../{source}').read())\nopen('../t{target}', 'w').write(str(n + 1))\nos.replace('../t{target}', '../{target}')"

    files = {
        "content/a": "0",
        "content/b": "0",
        "content/other/en.md": "a",
        "content/other/values.py": counting("a", "b"),
    }
    assert "anew on every run" in project.write(files, values=counting("b", "a"), md="a").fail()
