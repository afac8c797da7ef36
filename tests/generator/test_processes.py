"""Scripts run and end as in plain Python, with pools under every start method; and their randomness repeats."""

import gzip
import multiprocessing
import zipfile
from compression import zstd

import pytest

from harness import Project, snapshot

BOTH_WAYS = pytest.mark.parametrize("env", [None, {"RECOUNTED_NO_FORK": "1"}], ids=["fork", "no fork"])

POOL = """
import functools, multiprocessing as mp, sqlite3, numpy as np, values
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
import lib
open("runs.log", "a").write(".")
rng, connection, offset = np.random.default_rng(), sqlite3.connect(":memory:"), None

@dataclass
class Part:
    total: int
    draws: tuple

def unused(): return connection.execute("select 1")

@functools.cache
def square(n): return n * n

def begin(n):
    global offset
    offset = n

def work(n):
    total = square(n) + offset + values.k + lib.k + int(open("../../../far.txt").read())
    return Part(total, (rng.random(), np.random.rand(), np.random.default_rng().random()))

context = mp.get_context("METHOD")
with context.Pool(2, begin, [10], maxtasksperchild=1) as pool:
    parts = pool.map(work, range(3), chunksize=1)
left_open = ProcessPoolExecutor(1, context)
x = sum(part.total for part in parts) + left_open.submit(square, 2).result()
distinct = len({draw for part in parts for draw in part.draws})
"""


# joblib, once imported, lists a method of its own, which is not meant for these pools.
@pytest.mark.parametrize("method", [each for each in multiprocessing.get_all_start_methods() if "loky" not in each])
def test_a_pool_needs_no_guard_shares_no_stream_and_is_followed(project, method):
    files = {"../far.txt": "0", "content/values.py": "k = 0", "content/lib.py": "k = 0"}
    project.write(files, values=POOL.replace("METHOD", method), md="{{ x }} {{ distinct }}").build()
    assert project.text().endswith("39 9") and (project.root / "content/page/runs.log").read_text() == "."
    assert "ran 0 scripts" in project.build()
    for file, text, total in [("../far.txt", "1", 42), ("content/values.py", "k = 1", 45)]:
        project.write({file: text}).build()
        assert project.text().endswith(f"{total} 9")


@BOTH_WAYS
def test_joblib_is_followed_in_values_and_figures(project, env):
    code = """
import numpy as np
from joblib import Parallel, delayed
def part(array, n): return array[n] + int(open("n.txt").read())
x = sum(Parallel(2)(delayed(part)(np.ones(200_000), n) for n in range(2)))
def draw(fig, t): fig.subplots().plot([0, x])
"""
    text = '{{ x }}\n\n![C](figures/plot.py){alt="A"}' if env is None else "{{ x }}"
    project.write({"content/page/n.txt": "1"}, values=code, figure=code, md=text).build(env=env)
    assert "ran 0 scripts" in project.build(env=env)
    project.write({"content/page/n.txt": "2"}, md="{{ x }}").build(env=env)
    assert project.text().endswith("6")


@BOTH_WAYS
def test_a_script_ends_as_python_would_end_it(project, env):
    values = """
import atexit, csv, gzip, logging, subprocess, sys, threading, time, zipfile
import lib
rows = csv.writer(open("rows.csv", "w"))
rows.writerows([n] for n in range(5000))
packed = gzip.open("rows.gz", "wt")
packed.write("whole")
archive = zipfile.ZipFile("rows.zip", "w")
archive.writestr("a", "whole")
from compression import zstd
sys.squeezed = zstd.open("rows.zst", "wt")
sys.squeezed.write("whole")
sys.held = open("held.txt", "w")
sys.held.write("whole")
atexit.register(lambda: open("last.txt", "w").write("whole"))
late = []
threading.Thread(target=lambda: (time.sleep(0.2), late.append(7))).start()
if __name__ == "__main__":
    said = subprocess.check_output([sys.executable, "-c", "print(8)"], text=True).strip()
"""
    files = {"content/lib.py": "cycle = [open('lib.txt', 'w')]\ncycle[0].write('whole')\ncycle.append(cycle)"}
    project.write(files, values=values, md="[a](rows.csv) {{ late }} {{ said }}").build(env=env)
    folder = project.root / "content/page"
    assert len((project.site / "en/page" / project.select("p a")[0]["href"]).read_text().split()) == 5000
    assert {(folder / name).read_text() for name in ("held.txt", "last.txt", "lib.txt")} == {"whole"}
    assert zstd.decompress((folder / "rows.zst").read_bytes()) == b"whole"
    assert (
        gzip.decompress((folder / "rows.gz").read_bytes()) == zipfile.ZipFile(folder / "rows.zip").read("a") == b"whole"
    )
    assert project.text().endswith("7 8")


def test_a_thread_that_would_never_end_is_stopped_with_a_warning(project):
    values = "import threading\nfrom recounted.worker import ending\nending.IDLE_SECONDS = 0.1\nthreading.Thread(target=threading.Event().wait).start()\nx = 3"
    assert "values.py:1: warning: a thread of this script" in project.write(values=values, md="{{ x }}").build()
    assert project.text().endswith("3")


def test_a_fault_of_ours_is_not_laid_on_the_author(project):
    values = "from recounted.worker import job\njob.bindings = None"
    assert "values.py: Recounted itself failed" in project.write(values=values, md="a").fail()


def test_a_crash_beside_a_live_pool_is_reported_at_once(project):
    values = "import multiprocessing, os\npool = multiprocessing.Pool(1)\npool.map(abs, [1])\nos._exit(1)"
    assert "process ended" in project.write(values=values, md="a").fail()


DRAWS = """
import random, numpy as np, polars as pl
draws = [random.random(), random.Random().random(), random.Random().random(), np.random.rand(), np.random.RandomState().rand()]
draws += [np.random.default_rng().random(), np.random.default_rng().random()]
draws += [pl.int_range(10**6, eager=True).sample(1)[0] for _ in range(2)]
given = np.random.default_rng(1).random() == 0.5118216247002567 and random.Random(1).random() == 0.13436424411240122
"""
SAMPLE = """
import numpy as np
top = np.random.default_rng().random()
def draw(fig, t):
    inner = np.random.default_rng().random()
    assert inner != top
    open("samples.log", "a").write(f"{t.language} {top} {inner} {np.random.rand()}\\n")
    fig.subplots().plot([top, inner])
"""


def test_randomness_repeats_wherever_the_project_is_and_never_repeats_itself(project, tmp_path):
    files = {"content/other/values.py": DRAWS, "content/other/en.md": "{{ draws }}"}
    text = '{{ draws }} {{ claim(given) }}\n\n![C](figures/plot.py){alt="A"}'
    other = Project(tmp_path / "elsewhere")
    for each, env in ((project, None), (other, {"RECOUNTED_NO_FORK": "1"})):
        each.write(files, values=DRAWS, figure=SAMPLE, md=text).build(env=env)
    assert snapshot(other.site) == snapshot(project.site)
    built = project.built()
    assert len({*built.values("page")["draws"], *built.values("other")["draws"]}) == 18
    english, vietnamese = (project.root / "content/page/samples.log").read_text().splitlines()
    assert english.removeprefix("en") == vietnamese.removeprefix("vi")


def test_figures_that_share_a_process_leave_nothing_to_each_other(project):
    figure = """
import os, sys, warnings, matplotlib as mpl, numpy as np
import lib
lib.seen.append(1)
assert lib.seen == [1] and "MARK" not in os.environ and mpl.rcParams["lines.linewidth"] != 9 and "mark" not in sys.path
assert os.path.exists("en.md") and np.geterr()["divide"] == "warn"
os.environ["MARK"], mpl.rcParams["lines.linewidth"] = "1", 9
sys.path.append("mark"), os.chdir("..")
open("processes.log", "a").write(f"{os.getpid()}\\n")
def draw(fig, t):
    fig.subplots().plot(np.random.rand(3))
    if t.language == "vi": np.seterr(divide="raise")
"""
    count = multiprocessing.cpu_count() + 2
    files = {f"content/page/figures/f{n}.py": figure for n in range(count)} | {"content/lib.py": "seen = []"}
    project.write(files, md="\n\n".join(f'![C](figures/f{n}.py){{alt="A"}}' for n in range(count)))
    project.build(env={"RECOUNTED_NO_FORK": "1"})
    assert len(set((project.root / "content/processes.log").read_text().split())) < count
    shared = snapshot(project.site)
    project.build("--fresh")
    assert snapshot(project.site) == shared


NEWER_PYTHON = """
lazy import numpy as np
import multiprocessing as mp
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args
from recounted import live, slider
if TYPE_CHECKING:
    from numpy import ndarray

type Size = Literal[1, 2, 3]
type Tree[T] = T | list[Tree[T]]
NONE = sentinel("NONE")

def work(n: Size, given: Tree[ndarray] = NONE) -> Later:
    return (np.square(n) + len(get_args(Size.__value__)) if given is NONE else 0), given

@dataclass
class Part:
    rows: ndarray
    note: object = NONE

class Model:
    def __init__(self, size: Size, rows: ndarray = NONE): self.size, self.rows = size, rows
    @property
    def is_empty(self) -> ndarray: return int(self.rows is NONE)

@live(a=slider(1, 3, step=1, start=2))
def moving(a: ndarray) -> Later: return {"b": 2 * a}

with ProcessPoolExecutor(1, mp.get_context("spawn")) as pool:
    results = list(pool.map(work, [1, 2], [NONE, NONE]))
x = sum(total for total, given in results if given is NONE)
y, part, model = work(3)[0], Part(4), Model(2)

class Later: pass
"""


def test_lazy_imports_late_annotations_aliases_and_sentinels_reach_other_processes(project):
    figure = "import values\ndef draw(fig, t):\n    assert values.model.rows is values.part.note\n    fig.subplots().plot([1, 2])"
    text = '{{ x }} {{ y }} {{ part.rows }} {{ model.size }} {{ model.is_empty }} {{ moving.b }}\n\n![C](figures/plot.py){alt="A"}'
    project.write(values=NEWER_PYTHON, figure=figure, md=text).build()
    assert "11 12 4 2 1 4" in project.text()
