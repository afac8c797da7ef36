"""A step runs only if it is used, and again only when what it read has changed."""

import re

from harness import snapshot

FIGURE = '![A](figures/plot.py){alt="x"}'


def step(name, code, folder="content/page"):
    return {f"{folder}/steps/{name}.py": f"import values\n{code}"}


def runs(project, files=None, **page):
    """Make an edit, build, and return how many scripts ran."""
    return int(re.search(r"ran (\d+) script", project.write(files, **page).build())[1])


def test_a_step_is_cached_alone_and_undoing_an_edit_runs_nothing(project):
    steps = step("slow", "total = sum(range(values.n))") | step("idle", "x = 1 / 0")
    assert runs(project, steps, values="n = 4", md="{{ n }}") == 1
    assert runs(project, md="{{ slow.total }}") == 1
    assert runs(project, values="n = 4\nother = 1") == 1
    before = snapshot(project.site)
    assert runs(project, values="n = 5") == 2 and project.text().endswith("10")
    assert runs(project, values="n = 4\nother = 1") == 0 and snapshot(project.site) == before


def test_a_failing_step_loses_no_other_results(project):
    steps = step("good", "x = 1") | step("bad", "y = valeus.good.x + 1")
    messages = project.write(steps, md="{{ good.x }} {{ bad.y }}").fail()
    assert "content/page/steps/bad.py:2: NameError" in messages and "Stopped by 1 error" in messages
    assert runs(project, step("bad", "y = values.good.x + 1")) == 1 and project.text().endswith("1 2")
    assert runs(project, step("good", "x = 1\nz = 3")) == 1  # the other read only x
    messages = project.write(md="{{ good.zz }}\n\n{{ good }}\n\n{{ goood.x }}").fail()
    assert "en.md:1: cannot show {{ good.zz }}: the step good has no 'zz'; did you mean 'z'?" in messages
    assert "en.md:3: cannot show {{ good }}: it is a step" in messages
    assert "en.md:5: unknown name 'goood'; did you mean 'good'?" in messages


def test_the_nearest_name_wins_and_values_py_beats_a_step(project):
    files = step("a", "x = 'site'", "content") | step("b", "x = 'site'", "content") | step("b", "x = 'page'")
    files |= step("c", "x = 'step'") | {"content/other/en.md": "{{ a.x }}", "content/other/vi.md": "{{ a.x }}"}
    values = "import values\nc = {'x': 'value'}\nd = values.a.x + values.b.x"
    assert runs(project, files, values=values, md="{{ a.x }} {{ b.x }} {{ c.x }} {{ d }}") == 3
    assert project.text().endswith("site page value sitepage")


def test_a_circle_is_one_fault_that_names_it(project):
    messages = project.write(step("a", "x = values.b.x") | step("b", "x = values.a.x"), md="{{ a.x }}").fail()
    circle = " → ".join(f"content/page/steps/{name}.py" for name in "bab")
    assert f"steps/b.py:2: these read each other in a circle: {circle}" in messages and "by 1 error" in messages
    messages = project.write(step("b", "x = values.n"), values="import values\nn = 1\nm = values.a.x").fail()
    assert "circle" in messages and "content/page/values.py →" in messages


def test_a_step_may_read_any_name_that_values_py_binds_before_it_waits_for_the_step(project):
    values = "import values\ndef load():\n    global n\n    n = 2\nload()\nfrom math import pi as p\n"
    project.write(step("a", "x = values.n + round(values.p)"), values=values, md="{{ a.x }}").build()
    assert project.text().endswith("5")


def test_a_steps_model_reaches_figures_can_be_traced_and_is_fitted_once(project):
    settings = {"content/site.toml": 'languages = ["en"]\ntitle = "Notes"\nprovenance = true'}
    code = "import os\nclass Fit: slope, level = 1.5, os.urandom(8).hex()\nfit = Fit()\nunquoted = 7\nlevel = fit.level"
    figure = "import values\ndef draw(fig, t): fig.subplots().plot([0, values.model.fit.slope])"
    project.write(
        settings | step("model", code), figure=figure, en=FIGURE + "\n\n{{ model.fit.slope }} {{ model.level }}"
    ).build()
    before = project.text()
    project.write(en=FIGURE + "\n\n{{ model.fit.slope }} {{ model.fit.level }}").build()
    assert project.text() == before
    numbers = (project.site / "en/numbers.html").read_text("utf-8")
    assert "steps/model.py" in numbers and "Fit" in numbers and "unquoted" not in numbers


def test_a_bootstrap_that_seaborn_draws_is_the_same_in_every_build(project):
    figure = "import seaborn as sns\ndef draw(fig, t): sns.barplot(y=[n**1.5 % 7 for n in range(30)], n_boot=20)"
    project.write(figure=figure, md=FIGURE).build()
    before = snapshot(project.site)
    assert "ran 1 script" in project.build("--fresh") and snapshot(project.site) == before
