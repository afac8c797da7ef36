"""The `quoted` fixture, as pytest runs it for a project."""

import inspect
import re
import subprocess
import sys

import pytest

from harness import REPOSITORY, Project
from recounted.testing import plugin

VALUES = """
import datetime, dataclasses, numpy as np, pandas as pd

class Model:
    rank = 3
    params = property(lambda self: pd.Series({"km": 1.5, "const": 2.0}))

@dataclasses.dataclass
class Line:
    slope: float
    intercept: float

a, big, limit, hidden, word = 2.5, 10**400, 4, 9, "Gentoo"
day, gap = datetime.date(2020, 1, 2), float("nan")
grid, ys = np.array([[1.0, 2.0], [3.0, 4.0]]), [1, 3]
line, drawn, handed, model = Line(1.5, 2), Line(1, 2), Line(3, 4), Model()
rows = [{"x": 1, "y": 2, "z": 0}, {"x": 3, "y": 4, "z": 0}]
birds = pd.DataFrame({"name": ["a", "b"], "mass": [1.5, 2.5]})
counts = pd.Series({"a": 1, "b": 2})
"""
TEXT = """Intro. The bridge is {{ a }} metres long. It is {{ shared }} years old.

Its slope is {{ line.slope }}, and it starts at {{ line.intercept }}.
{{ claim(grid[0, 0] < 2) }}{% if limit > 3 %}It is high.{% endif %}

{% for name, row in zip(["p", "q"], rows) %}
- {{ name }}: {{ row.x }}
{% endfor %}

{{ rows[-1].y }}, {{ len(birds) }} birds, {{ birds[0].mass }} and {{ counts.a }}.

![C](figures/plot.py){alt="x"}
"""
FIGURE = """import values
def draw(fig, t):
    line, ax = values.drawn, fig.subplots()
    ax.plot(values.ys, [line.slope, 2])
    ax.set_title(str(vars(values.handed)))
"""
HEADER = """import datetime, fractions, types, mpmath, numpy as np, pandas as pd, pytest
class Other:
    slope, intercept, extra = 1.5, 2, 7
"""
RIGHT = [
    "a=5 / 2, word='Gentoo', big=10**400, day=datetime.date(2020, 1, 2), gap=None",
    "a=fractions.Fraction(5, 2), limit=mpmath.mpf(4), hidden=np.int64(9)",
    "a=pytest.approx(2.6, abs=0.2), ys=pytest.approx([1, 3])",
    "a=2.5 + 1e-10",
    "grid=[[1, 2], [3, 4]], ys=np.array([1.0, 3.0])",
    "line={'slope': 1.5}",
    "line=Other()",
    "line=types.SimpleNamespace(intercept=2)",
    "rows=[{'x': 1}, {'x': 3}]",
    "birds=pd.DataFrame({'name': ['a', 'b'], 'mass': [1.5, 2.5]})",
    "birds={'mass': [1.5, 2.5]}",
    "birds=[{'mass': 1.5}, {'mass': 2.5}]",
    "counts=pd.Series({'a': 1, 'b': 2})",
    "counts={'b': 2}",
    "model={'rank': 3, 'params': {'km': 1.5}}",
    "slow={'low': 0.5}",
]
WRONG = {
    "": "nothing to check",
    "a=2.6": r"a is 2.5 on the page, but 2.6 in the test\n.*en.md:1: The bridge is 2.5 metres long.\n.*vi.md:1: .* 2,5",
    "a=2.5 + 1e-8": "2.50000001",
    "a='2.5'": "but '2.5'",
    "a=[2.5]": r"but \[2.5\]",
    "a=np.array([2.5])": r"but \[2.5\]",
    "a=None": "but None",
    "a=float('nan')": "but nan",
    "a=pytest.approx(3)": "but 3",
    "gap=0": "is nan",
    "big=10**400 + 1": "big is 1000",
    "limit=5": "en.md:4: It is high.",
    "wrod='Gentoo'": "no value 'wrod'; did you mean 'word'",
    "np=1": "not data",
    "ys=1": r"is \[1, 3\] on the page",
    "ys=[]": "2 items on the page, but 0",
    "ys=[1, 2]": r"ys\[1\] is 3 .*\n.*plot.py:4: values.ys",
    "grid=[1, 2, 3, 4]": "2 items on the page, but 4",
    "grid=[[1, 2], [3, 5]]": r"grid\[1\]\[1\] is 4.0 .*\n.*en.md:4: claim\(grid",
    "line={}": "no field to check",
    "line=1.5": "has fields",
    "line=object()": "has fields",
    "line={'slop': 1.5}": "no 'slop'; did you mean 'slope'",
    "line=types.SimpleNamespace(slope=1.5, intercep=2)": "no 'intercep'",
    "rows=[{'x': 1}, {}]": r"rows\[1\] is given no field",
    "birds=pd.DataFrame({'mass': [1.5]})": "2 rows on the page, but 1",
    "birds=pd.DataFrame({'mass': [1.5, 2.6]})": r"birds.mass\[1\] is 2.5",
    "birds=pd.DataFrame(index=range(2))": "birds is given no field",
    "counts=pd.Series({'b': 1, 'a': 2})": "has the labels",
    "counts={'c': 1}": "has no 'c'",
    "model={'params': {'km': 1.6}}": "model.params.km is 1.5",
    "model={'rnak': 3}": "did you mean 'rank'",
    "slow={'high': 0.5}": "the step slow has no 'high'",
}
CHECKS = f"""{HEADER}
@pytest.mark.parametrize("arguments", {RIGHT!r})
def test_right(quoted, arguments):
    eval(f"quoted('page').check({{arguments}})")

@pytest.mark.parametrize(("arguments", "message"), {list(WRONG.items())!r})
def test_wrong(quoted, arguments, message):
    with pytest.raises(AssertionError, match=message):
        eval(f"quoted('page').check({{arguments}})")

def test_tolerance(quoted):
    quoted("page", rel=0.1).check(a=2.6)
    quoted("page", abs=0.2).check(a=2.6)

def test_values(quoted):
    values = quoted("page").values
    assert values.birds.mass.sum() == 4 and (values.grid * 2).sum() == 20
    assert values.model.params.idxmax() == "const" and values.slow.low == 0.5
    with pytest.raises(AttributeError, match="did you mean 'word'"):
        values.wrod

def test_unknown_page(quoted):
    with pytest.raises(pytest.fail.Exception, match="did you mean 'page'"):
        quoted("pgae")
"""
SOME = """import pytest

@pytest.fixture(scope="module")
def page(quoted):
    return quoted("page")

def test_some(page, quoted):
    assert page.values.limit
    page.check(a=2.5, line={"slope": 1.5}, rows=[{"x": 1}, {"x": 3, "y": 4}], handed={"slope": 3}, hidden=9)
    quoted("").check(shared=7)

def test_others(page):
    page.check(birds={"mass": [1.5, 2.5]}, counts={"a": 1}, drawn={"slope": 1})

@pytest.mark.xfail
def test_that_fails_later(page):
    page.check(ys=[1, 3])
    assert False
"""
THE_REST = """def test_the_rest(quoted):
    quoted("page").check(line={"intercept": 2}, limit=4, grid=[[1, 2], [3, 4]], ys=[1, 3], handed={"intercept": 4})
    quoted("page").check(rows=[{"y": 2}, {"y": 4}])
"""


def run_pytest(root, *arguments, status=0):
    # Other plugins would only slow the start.
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-Werror",
        "--disable-plugin-autoload",
        "-p",
        "recounted",
        *arguments,
    ]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def tested(tmp_path_factory):
    files = {"content/values.py": "shared = 7", "content/page/steps/slow.py": "low = 0.5"}
    files |= {"content/en.md": "{{ shared }}", "content/vi.md": "{{ shared }}"}
    files |= {"tests/test_checks.py": CHECKS, "tests/test_some.py": SOME, "tests/test_rest.py": THE_REST}
    project = Project(tmp_path_factory.mktemp("tested")).write(files, values=VALUES, md=TEXT, figure=FIGURE)
    project.built().check()
    return project


def test_right_values_pass_and_wrong_ones_fail_with_their_sentences(tested):
    assert f"{len(RIGHT) + len(WRONG) + 3} passed" in run_pytest(tested.root, "tests/test_checks.py")
    assert not tested.site.exists()


def test_coverage_lists_what_no_passing_test_has_checked(tested):
    output = run_pytest(tested.root, "tests/test_some.py", "--quoted-fail-under=100", status=1)
    assert sorted(re.findall("content/page/.*", output)) == [
        "content/page/en.md:10: rows[].y is not checked",
        "content/page/en.md:3: line.intercept is not checked",
        "content/page/en.md:4: grid is not checked",
        "content/page/en.md:4: limit is not checked",
        "content/page/figures/plot.py:4: ys is not checked",
        "content/page/figures/plot.py:5: handed is not checked in full; it lacks intercept",
    ]
    assert "8 of 14 quoted values checked" in output


def test_checks_add_up_across_the_processes_of_xdist(tested):
    arguments = ["-p", "xdist", "-n", "2", "--quoted-fail-under=100", "tests/test_some.py", "tests/test_rest.py"]
    assert "14 of 14 quoted values checked" in run_pytest(tested.root, *arguments)


def test_a_failed_build_is_reported_once_and_fails_every_test(project):
    tests = "def test_one(quoted):\n    quoted('page')\ndef test_two(quoted):\n    quoted('page')"
    output = run_pytest(project.write({"test_it.py": tests}, en="{{ gone }}").root, "--quoted", status=1)
    assert output.count("en.md:1: unknown name 'gone'") == 1 and "2 failed" in output


def test_a_run_that_does_not_use_the_fixture_loads_only_the_hooks(tmp_path):
    test = (
        "import sys\ndef test_it():\n    assert not {'recounted.build', 'recounted.values', 'numpy'} & set(sys.modules)"
    )
    (tmp_path / "test_it.py").write_text(test)
    assert "there is no content/site.toml" in run_pytest(tmp_path, "--quoted")


@pytest.mark.parametrize("doc", ["README.md", "docs/testing.md"])
def test_the_example_in_the_docs_passes(project, doc):
    files = re.findall(r'title="(.*?)"\n(.*?)```', (REPOSITORY / doc).read_text("utf-8"), re.DOTALL)
    assert "2 of 2 quoted values checked" in run_pytest(project.write(dict(files)).root, "--quoted")


def test_a_value_is_known_with_its_sentence_in_every_place(project):
    text = """---
title: Title {{ x.title }}
description: Description {{ x.description }}
---

A note.[^note] Math $y = {{ x.math }}$ and [a link](?w={{ x.address }}).

![Caption {{ x.caption }}](a.svg){alt="Alt {{ x.alt }}"}

## Heading {{ x.heading }}

!!! note "Box {{ x.box }}"
    <progress value="{{ x.element }}"></progress>

[^note]: Footnote {{ x.footnote }}.
"""
    places = re.findall(r"x\.(\w+)", text)
    values = f"x = { {place: 11.5 + number for number, place in enumerate(places)} }"
    wording = (
        project.write({"content/page/a.svg": "<svg/>"}, values=values, en=text)
        .built()
        .check()
        .wording("content/page/en.md")
    )
    said = {wording.tags[tag].names[0]: sentence.text for sentence in wording.sentences for tag in sentence.tags}
    assert said.pop("x.address") == "Math $y = 13.5$ and a link."
    for number, place in enumerate(places):
        assert place == "address" or str(11.5 + number) in said[f"x.{place}"], place


def test_the_plugins_signatures_can_be_read_as_older_pytests_read_them():
    classes = [each for each in vars(plugin).values() if inspect.isclass(each) and each.__module__ == plugin.__name__]
    functions = [each for owner in (plugin, *classes) for each in vars(owner).values() if inspect.isfunction(each)]
    signatures = [inspect.signature(function) for function in (inspect.unwrap(plugin.quoted), *functions)]
    assert "Page" in str(signatures[0].return_annotation)
