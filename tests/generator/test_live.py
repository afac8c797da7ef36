"""Live numbers, as the build sees them. tests/browser/test_live.py has the reader's side."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from harness import REPOSITORY, Project, snapshot

IMPORT = "from recounted import choice, live, slider\n"
GROWTH = f"""{IMPORT}
@live(rate=slider(0, 0.2, step=0.01, start=0.05))
def growth(rate):
    return {{"last": 1000 * (1 + rate) ** 10, "inverse": 1 / rate if rate else float("nan"), "gap": 0.1001 - rate}}

@live(kg=choice(1, 2))
def dose(kg):
    return {{"mg": kg}}

@live(rate=choice(1, 2))
def rival(rate):
    return rate
"""
REGION = re.compile(r"<!--live (\w+) (\d+)-->.*?<!--/live-->", re.DOTALL)
DATA = re.compile(r'<script type="application/json" data-live>(.*?)</script>')


def version(region, setting):
    """Read the published format, by its description."""
    versions = []
    for earlier in region["at"]:
        versions.append(earlier - 1 if earlier else max(versions, default=-1) + 1)
    form = region["form"][versions[setting]]
    row = region["form"][: versions[setting]].count(form)
    return "".join(part.split(" ")[row] if place % 2 else part for place, part in enumerate(region["forms"][form]))


def text_at(project, language="en", **settings):
    """The page's text as HTML, with each function that is named at that setting's number."""
    html = (project.site / language / "page/index.html").read_text("utf-8")
    regions = {data["name"]: data["regions"] for data in map(json.loads, DATA.findall(html))}

    def fill(found):
        return version(regions[found[1]][int(found[2])], settings[found[1]]) if found[1] in settings else found[0]

    text = re.search(r'<div class="text">(.*)</article>', REGION.sub(fill, html), re.DOTALL)[1]
    return re.sub(r"<!--.*?-->|\n", "", DATA.sub("", text))


def words_at(project, **settings):
    return re.sub("<.*?>", "", text_at(project, **settings))


def test_each_setting_reads_as_a_page_that_opens_there_and_nothing_else_is_published(tmp_path):
    project = Project(shutil.copytree(REPOSITORY / "tests/live_page", tmp_path / "project"))
    project.build("--strict")
    assert "you end with 1629" in words_at(project) and "double" not in words_at(project)
    assert "(−25) mg (p = 0.098)" in words_at(project, dose=0) and "(p &lt; 0.001)" in words_at(project, dose=3)
    assert not any(b"9876543" in data for data in snapshot(project.site).values())
    # The figure reads the first ten years, so the term makes no other picture.
    pictures = [re.search(r'<img src="(.*?)"', text_at(project, growth=setting))[1] for setting in range(10)]
    assert pictures[::2] == pictures[1::2] and len(set(pictures)) == 5

    moved = {language: text_at(project, language, growth=7, dose=4) for language in ("en", "vi")}
    source = (project.root / "content/page/values.py").read_text()
    starts = {"start=0.05": "start=0.15", "10, 30)": "10, 30, start=30)", "start=20": "start=10"}
    for old, new in (starts | {'>"),': '>", start="b</script>"),'}).items():
        source = source.replace(old, new)
    project.write(values=source).build("--strict")
    assert moved == {language: text_at(project, language) for language in moved}
    assert "66.212" in moved["vi"] and "hơn gấp đôi" in moved["vi"]

    project.write(md=(project.root / "content/page/en.md").read_text() + "\nMore prose.")
    assert "ran 0 scripts" in project.build()


FAULTY_TEXT = [
    ("{{ claim(growth.last < 2000) }}Less than double.", "at rate = 0.08: the claim growth.last < 2000 is false"),
    ("{{ growth.inverse }}", "at rate = 0.0: cannot show {{ growth.inverse }}"),
    ("{% if growth.rate > 0.1 %}{{ growth.lats }}{% endif %}", "at rate = 0.11: cannot show {{ growth.lats }}"),
    ("{% set x = growth.last %}{{ claim(x < 5000) }}Less.", "at rate = 0.18: the claim x < 5000"),
    ("{% macro m(g=growth) %}{{ claim(g.last < 4000) }}{% endmacro %}{{ m() }}", "at rate = 0.15: the claim g.last"),
    (r'{{ claim(len("\"") + growth.last + len("a") < 1500) }}', "at rate = 0.05: the claim"),
    ("{% if growth.rate < 0.1 %}{% macro n() %}{% endmacro %}{% endif %}", None),
    ("{{ n() }}", "at rate = 0.1: "),
    ('{% from "m.md" import low %}{{ low() }}', None),
    ("{{ control(growth.last, 'Sum') }}", "growth.last is not an argument of growth"),
    ("{{ control(3, 'Sum') }}", "no argument of a function marked @live"),
    ("{{ control(growth.rate) }}", "and a label"),
    ("{{ growth.at(rate=0.123).last }}", "rate = 0.123 is no stop; the stops are 0.0, 0.01, 0.02, …, 0.2"),
]
FAULTY_STRUCTURE = [
    ("{{ claim(growth.last > dose.mg) }}Both.", "this depends on dose and growth"),
    ("{% if growth.rate > 1 and dose.kg > 1 %}Both.{% endif %}", "this depends on dose and growth"),
    ("{{ growth.last }} and {{ dose.mg }}", "a block uses one live function"),
    (
        "{{ growth.last }}, {{ rival.result }}",
        "growth (content/page/values.py:3) and rival (content/page/values.py:11)",
    ),
    ("## At {{ growth.rate }}", "a heading, title or description cannot depend on a live function"),
    ("{% if growth.rate > 0.1 %}## High{% endif %}", "a heading cannot depend on a live function"),
    ("{% if growth.rate > 0.1 %}$$x$$ {#eq-x}{% endif %}", "whether a numbered thing exists cannot depend"),
    ("$r = {{ control(growth.rate, 'Rate') }}$", "a control stands in a sentence or alone"),
    ("{% if growth.rate > 0.1 %}$\\nosuch$ {% endif %}Text.", "at rate = 0.11: "),
    ("{% if growth.rate > 0.1 %}[Gone](gone.md){% endif %}", "cannot link to 'gone.md'"),
    ("{% if growth.rate > 0.1 %}It is 12.5 here.{% endif %}", "warning: at rate = 0.11: the number 12.5 is typed"),
    ("{{ claim(growth.gap != 0) }}It is {{ growth.gap | fixed(2) }}.", "warning: at rate = 0.1: the claim"),
]


def test_faults_in_the_text_name_their_line_and_the_first_setting(project):
    pages = {"content/page/en.md": "\n\n".join(text for text, _ in FAULTY_TEXT)}
    pages |= {f"content/p{number}/en.md": f"Intro.\n\n{text}" for number, (text, _) in enumerate(FAULTY_STRUCTURE)}
    macros = "{% macro low() %}{{ claim(growth.last < 3000) }}Low.{% endmacro %}"
    project.write({"content/site.toml": 'languages = ["en"]\ntitle = "N"', "content/m.md": macros} | pages)
    lines = project.write({"content/values.py": GROWTH}).fail().splitlines()
    expected = [(f"page/en.md:{2 * n + 1}", message) for n, (_, message) in enumerate(FAULTY_TEXT) if message]
    expected += [(f"p{n}/en.md:3", message.replace("page/", "")) for n, (_, message) in enumerate(FAULTY_STRUCTURE)]
    for place, message in [*expected, ("m.md:1", "at rate = 0.12: the claim")]:
        assert any(line.startswith(f"content/{place}: ") and message in line for line in lines), (message, lines)


FAULTY_SCRIPTS = [
    ("@live(x=slider(0, 1, step=0.1, start=0.55))", "return x", 2, "start=0.55 is no stop"),
    ("@live(x=slider(0, 1, step=0))", "return x", 2, "step must be above zero"),
    ("@live(x=slider(1, 0, step=0.5))", "return x", 2, "give the lower end first"),
    ("@live(x=slider(0, 1, step=1e-9))", "return x", 2, "over the limit of 10,000; widen step=1e-09"),
    ("@live(x=slider(0, 99), y=slider(0, 200))", "return x", 2, "widen the step of y"),
    ("@live(x=choice(1, 1.0))", "return x", 2, "all different"),
    ("@live(x=choice(min, max))", "return x", 2, "give each a name"),
    ("@live(z=choice(1, 2))", "return x", 2, "'z' has a control, but is not an argument of f"),
    ("@live(x=range(3))", "return x", 2, "must be a slider"),
    ("@live", "return x", 2, "a control for each argument"),
    ("@live(x=slider(-2, 2))", "return 1 / x", 4, "at x = 0: ZeroDivisionError"),
    ("@live(x=choice('a', 'b'))", "pass", 2, "at x = 'a': this live function returns nothing"),
    ("@live(x=choice(1, 2))", "return {'x': 1}", 2, "at x = 2: 'x' names both an argument and another value"),
    ("@live(x=choice(1, 2))", "return {'y': x}\ntwice = 2 * f.y", 5, "a plain value would not follow"),
]


def test_faults_in_a_live_function_name_its_line(project):
    for number, (decorator, body, _, _) in enumerate(FAULTY_SCRIPTS):
        script = f"{IMPORT}{decorator}\ndef f(x, y=0):\n    {body}\n"
        project.write({f"content/p{number}/values.py": script, f"content/p{number}/en.md": "{{ f.x }}"})
    lines = project.fail().splitlines()
    for number, (_, _, line, message) in enumerate(FAULTY_SCRIPTS):
        assert any(each.startswith(f"content/p{number}/values.py:{line}: ") and message in each for each in lines), (
            lines
        )


def test_stops_are_as_typed_and_randomness_is_the_same_at_every_setting(project):
    values = f"""{IMPORT}import random, dataclasses, numpy as np
shared, seeded = np.random.default_rng(), np.random.default_rng(0)

@dataclasses.dataclass
class Draws:
    all: list

@live(a=slider(-0.3, 0.7, step=0.1), b=slider(0.0, 2.0, step=2.0), c=slider(0, 1, step=1 / 3))
def f(a, b, c):
    own = np.random.default_rng()
    return Draws([shared.random(), seeded.random(), own.random(), np.random.rand(), random.random()])

once, before = f.at(b=2).all, random.random()
"""
    md = "{{ claim(f.all == once and len(f.all | unique) == 5) }}{{ f.a | exact }} {{ f.b }} {{ f.c | exact }}"
    project.write(values=values, md=md).build("--strict")
    (data,) = DATA.findall((project.site / "en/page/index.html").read_text())
    assert '"stops":[-0.3,-0.2,-0.1,0.0,0.1,0.2,0.3,0.4,0.5,0.6,0.7]' in data and '"stops":[0,2]' in data
    assert words_at(project, f=87) == "0.7 2 1"


FIGURE = """import sys, values
def draw(fig, t):
    f = values.f
    free, floor, typed, heat = fig.subplots(4)
    for ax in (free, floor, typed):
        ax.plot([1, f.y])
    floor.set_ylim(bottom=f.y / 2)
    typed.set(ylim=(0, f.y))
    free.invert_yaxis()
    image = heat.imshow([[0, f.y]])
    if f.y > 5:
        free.set_title("A title that makes the picture taller\\n" + "!" * f.extra)
    def tell(_):
        with open("limits.log", "a") as log:
            print([round(float(end)) for ends in (*(ax.get_ylim() for ax in fig.axes[:3]), image.get_clim()) for end in ends], file=log)
    fig.canvas.mpl_connect("draw_event", tell)
"""


def test_a_figure_keeps_still_what_its_script_leaves_free_and_follows_all_that_it_reads(project):
    values = f"{IMPORT}@live(y=choice(2, 10), extra=choice(1, 2))\ndef f(y, extra):\n    return {{}}\n"
    project.write(values=values, figure=FIGURE, md='{{ control(f.y, "y") }}\n\n![A](figures/plot.py){alt="a"}').build()
    limits = (project.root / "content/page/limits.log").read_text().splitlines()
    assert {"[10, 1, 1, 10, 0, 2, 0, 10]", "[10, 1, 5, 10, 0, 10, 0, 10]"} == set(limits) - {limits[0]}, (
        "the first is unheld"
    )
    pictures = [re.search(r'<img src="../../(.*?)"', text_at(project, f=setting))[1] for setting in range(4)]
    assert pictures[0] == pictures[1] and len(set(pictures)) == 3
    assert len({re.search('viewBox="(.*?)"', (project.site / path).read_text())[1] for path in pictures}) == 1


@pytest.mark.parametrize(
    ("stops", "drawn", "message"),
    [
        (600, "f.x", "en.md:3: cannot show 'figures/plot.py': it differs at 601 settings of f, over the limit of 500 for a figure; widen the step of x"),
        (20, "1 / (f.x - 3) / (f.x - 17)", "plot.py:3: at x = 3, y = 0: ZeroDivisionError"),
    ],
)  # fmt: skip
def test_a_figure_that_cannot_be_drawn_at_every_setting(project, stops, drawn, message):
    values = f"{IMPORT}@live(x=slider(0, {stops}), y=slider(0, 2))\ndef f(x, y):\n    return {{}}\n"
    figure = f"from values import f\ndef draw(fig, t):\n    fig.subplots().plot([{drawn}])\n"
    messages = project.write(values=values, figure=figure, md='{{ f.x }}\n\n![A](figures/plot.py){alt="a"}').fail()
    assert message in messages and "x = 17" not in messages


ORACLES = """
def test_right(quoted):
    page = quoted("page")
    assert page.values.growth.rate == 0.05 and page.values.growth.at(rate=0.1).inverse == 10
    page.check(growth=lambda rate: {"last": 1000 * (1 + rate) ** 10})
    page.check(growth={"gap": 0.0501}, dose={"mg": lambda kg: kg}, rival=lambda rate: rate)

def test_wrong_at_one_setting(quoted):
    quoted("page").check(growth=lambda rate: {"last": 1000 * (1 + rate) ** 10 + (rate == 0.07)})
"""


def test_an_oracle_is_asked_at_every_setting(project):
    text = "{{ growth.rate }}: {{ growth.last }}, {{ growth.at(rate=0).last }}.\n\n{{ dose.mg }}\n\n"
    project.write(
        {"test_it.py": ORACLES}, values=GROWTH, md=text + "{% if growth.last > 5000 %}{{ growth.gap }}{% endif %}"
    )
    said = subprocess.run(
        [sys.executable, "-m", "pytest", "--quoted"], cwd=project.root, capture_output=True, text=True
    ).stdout
    assert "1 failed, 1 passed" in said and re.search(
        r"growth.last is 1967.15\d* on the page, but .*, at rate = 0.07", said
    )
    assert "en.md:5: growth.gap is not checked at every setting" in said and "3 of 4 quoted values checked" in said
