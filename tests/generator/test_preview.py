"""`recounted serve`, in a real browser."""

import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from harness import COMMAND, wait_for
from recounted.build.builder import Builder

LONG = "{{ x }} is first.\n\n" + "A paragraph.\n\n" * 200
expect.set_options(timeout=30_000)


@contextmanager
def previewing(project, port=0):
    """Give the port, and a function that returns what the preview has said."""
    log = project.root.parent / "log"
    with log.open("w") as messages:
        server = subprocess.Popen([*COMMAND, "serve", "--port", str(port)], cwd=project.root, stderr=messages)
    try:
        yield int(wait_for(lambda: re.search(r"127\.0\.0\.1:(\d+)", log.read_text()))[1]), log.read_text
    finally:
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == 0
    assert "Traceback" not in log.read_text()


def get(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def shows(port, text, path="/en/page/"):
    return wait_for(lambda: text in get(port, path)[1])


def test_a_save_reloads_in_place_and_a_fault_shows_over_the_last_good_page(project, browser):
    project.write(values="x = 1", md=LONG)
    with previewing(project) as (port, _), browser.new_page() as page:
        page.goto(f"http://127.0.0.1:{port}/en/page/")
        article, fault = page.locator("article"), page.get_by_role("alert")
        expect(article).to_contain_text("1 is first.")
        page.evaluate("scrollTo({ top: 2000, behavior: 'instant' })")

        project.write(en=LONG.replace("first", "foremost"))
        expect(article).to_contain_text("1 is foremost.")
        page.wait_for_function("Math.abs(scrollY - 2000) < 5")

        project.write(values="x = 1\ny = <b>")
        expect(fault).to_contain_text("content/page/values.py:2: SyntaxError")
        expect(article).to_contain_text("1 is foremost.")
        project.write(values="x = 1")
        expect(fault).to_have_count(0)

        project.write(en=LONG + "{{ typo }}")
        expect(fault).to_contain_text("content/page/en.md:403: unknown name 'typo'")
        project.write(values="x = 2", en=LONG)
        expect(article).to_contain_text("2 is first.")
        expect(fault).to_have_count(0)
    assert not project.site.exists()


def test_a_project_that_is_broken_from_the_start_shows_its_fault_until_mended(project, browser):
    project.write({"content/site.toml": "languages = 1"}, md="Hello.")
    with previewing(project) as (port, _), browser.new_page() as page:
        page.goto(f"http://127.0.0.1:{port}/en/page/")
        expect(page.get_by_role("alert")).to_contain_text("site.toml:1")
        project.write({"content/site.toml": 'languages = ["en"]\ntitle = "T"'})
        expect(page.locator("article")).to_contain_text("Hello.")


def test_every_kind_of_edit_is_seen(project):
    values = "from lib import k\nx = k * int(open('d.csv').read()) * int(open('../../far.csv').read())"
    project.write(
        {"content/lib.py": "k = 1", "content/page/d.csv": "1", "far.csv": "1"}, values=values, md="Is {{ x }}."
    )
    with previewing(project) as (port, _):
        shows(port, "Is 1.")
        for file, text, shown in [("content/lib.py", "k = 2", 2), ("content/page/d.csv", "3", 6), ("far.csv", "5", 30)]:
            project.write({file: text})
            shows(port, f"Is {shown}.")

        for turn in range(2):  # as editors save: to another name, then renamed
            project.write({"content/page/en.md.tmp~": f"Renamed {turn}."})
            (project.root / "content/page/en.md.tmp~").replace(project.root / "content/page/en.md")
            shows(port, f"Renamed {turn}.")

        project.write({"content/new/deep/en.md": "---\ntitle: Unfinished\ndraft: true\n---\nA draft."})
        shows(port, "A draft.", "/en/new/deep/")
        (project.root / "content/new").rename(project.root / "content/mới")
        shows(port, "A draft.", "/en/m%E1%BB%9Bi/deep/")
        assert get(port, "/en/new/deep/")[0] == 404
        project.write({"content/mới/deep/en.md": "---\ntitle: Retitled\n---"})
        shows(port, "Retitled", "/en/")  # the other pages follow an edit to one

        for turn in range(2):
            project.write({"templates/page.html": f"Layout {turn}"})
            shows(port, f"Layout {turn}")


def test_a_script_that_never_ends_gives_way_to_its_mended_self(project):
    project.write(values="print('stuck')\nwhile True: pass", md="Is {{ x }}.")
    with previewing(project) as (port, said):
        wait_for(lambda: "stuck" in said())
        project.write(values="x = 4")
        shows(port, "Is 4.")
        assert "process ended" not in said()


def test_a_script_that_crashed_its_process_runs_again_when_mended(project):
    project.write({"content/lib.py": "import os\nos._exit(1)"}, values="from lib import x", md="Is {{ x }}.")
    with previewing(project) as (port, said):
        wait_for(lambda: "process ended" in said())
        project.write({"content/lib.py": "x = 4"})
        shows(port, "Is 4.")


def test_what_a_build_writes_starts_no_other(project):
    values = "import socket\nsocket.socket().close()\nwith open('runs.log', 'a') as f: f.write('.')\nx = 1"
    project.write({"content/page/runs.log": ""}, values=values, md="Is {{ x }}.")
    with previewing(project) as (port, said):
        wait_for(lambda: "Built" in said())
        runs = (project.root / "content/page/runs.log").read_text()
        project.build()  # its site/ and cache are no edits either
        project.write({"content/page/.en.md.swp": "x"}, values=values.replace("x = 1", "x = 2"))
        shows(port, "Is 2.")
        wait_for(lambda: said().count("Built") >= 2)
    assert (project.root / "content/page/runs.log").read_text() == runs + ".."


def test_only_the_site_is_served_and_only_to_this_machine(project):
    project.write(values="x = 1", md="Hello.")
    with previewing(project) as (port, _):
        shows(port, "Hello.")
        for path in (
            "/../content/site.toml",
            "/%2e%2e/content/site.toml",
            "/content/page/values.py",
            "/.recounted/index",
        ):
            assert get(port, path)[0] == 404
        assert get(port, "/en/page")[0] == 302
        assert get(port, "/en/page/", Host="example.org")[0] == 403
        with pytest.raises(OSError), socket.create_connection(("127.0.0.2", port), timeout=2):
            pass  # it would answer here too if it listened on every address
        assert "cannot listen on port" in project.run("serve", "--port", port, status=1).stderr


def news(port, page="/en/page/"):
    """What an open page is told first."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", f"/.recounted/events?page={page}")
        return json.loads(next(line for line in connection.getresponse() if line.startswith(b"data:"))[5:])
    finally:
        connection.close()


def tells(port, kind, text):
    return wait_for(lambda: text in str(news(port)[kind]))


def test_what_only_a_strict_build_would_meet_is_shown(project):
    draft = "---\ndraft: true\n---\nLater."
    files = {"content/later/en.md": draft, "content/later/vi.md": draft}
    project.write(files, en="See [this](../later/).", vi=draft)
    with previewing(project) as (port, _):
        shows(port, "See ")
        shown = news(port)["warnings"]
    stopping = project.fail("--strict")
    assert len(shown) == 2 and all(warning.partition("warning: ")[2] in stopping for warning in shown)


def test_no_accident_with_files_leaves_it_dead_or_stale(project):
    values = "import os\nif not os.path.exists('n.txt'): open('n.txt', 'w').write('1')\nx = int(open('n.txt').read())"
    project.write(values=values + "\nwhile x == 3: pass", md="Is {{ x }}.")
    with previewing(project) as (port, said):
        shows(port, "Is 1.")
        project.write({"content/page/n.txt": "2"})  # which the script once wrote
        shows(port, "Is 2.")
        project.write({"content/page/n.txt": "3"})
        tells(port, "status", "running content/page/values.py")
        project.write({"content/page/n.txt": "4"})
        shows(port, "Is 4.")
        project.write({"content/page/n.txt": "four"})
        tells(port, "warnings", "content/page/n.txt")

        content = project.root / "content"
        shutil.copytree(content, project.root / "new")
        (project.root / "new/page/n.txt").write_text("5")
        shutil.rmtree(content)
        (project.root / "new").rename(content)
        shows(port, "Is 5.")
        if sys.platform == "linux":
            (content / os.fsdecode(b"caf\xe9.txt")).write_text("")
        project.write(en="Now {{ x }}.")
        shows(port, "Now 5.")

        project.write(values="x = 6")
        wait_for(lambda: "Now 6." in said())
        assert "Now 6." not in project.build()  # a change is reported once


def test_installing_a_missing_module_mends_its_fault(project, tmp_path, monkeypatch):
    (libraries := tmp_path / "site-packages").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(libraries))
    project.write(values="from absent import x", md="Is {{ x }}.")
    with previewing(project) as (port, said):
        tells(port, "errors", "absent")
        (libraries / "absent.py").write_text("x = 4")
        wait_for(lambda: "ran 1 script" in said())
        shows(port, "Is 4.")


def test_the_place_and_the_fold_aways_outlast_saves_and_restarts(project, browser):
    text = '??? note "More"\n    ' + "Inside.\n\n    " * 30 + "End.\n\n" + LONG
    project.write(values="x = 1", md=text)
    with browser.new_page() as page:
        article, messages = page.locator("article"), page.locator("#recounted-faults")

        def is_in_place():
            page.wait_for_function("document.querySelector('article details').open && Math.abs(scrollY - 2000) < 5")

        with previewing(project) as (port, _):
            shows(port, "is first")
            page.goto(f"http://127.0.0.1:{port}/en/page/")
            page.get_by_text("More").click()
            page.evaluate("scrollTo({ top: 2000, behavior: 'instant' })")
            project.write(en=None)
            expect(messages).to_contain_text("no longer in the site")
            project.write(en=text.replace("first", "second"))
            expect(article).to_contain_text("is second")
            is_in_place()
        expect(messages).to_contain_text("The preview has stopped")
        page.get_by_label("Close the preview's messages").click()
        expect(messages).to_have_count(0)
        with previewing(project.write(values="x = 2"), port):
            expect(article).to_contain_text("2 is second")
            is_in_place()


@pytest.mark.parametrize(
    ("module", "message"),
    [("export default (ui) => ui.slidr();", "slidr"), ("export const a = 1;", "no default export")],
)
def test_an_explorables_error_shows_over_the_page(project, browser, module, message):
    files = {"content/page/a.js": module, "content/page/a.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>'}
    project.write(files, md='![C](a.svg){alt="A" explorable="a.js"}')
    with previewing(project) as (port, _), browser.new_page() as page:
        shows(port, "data-explorable")
        page.goto(f"http://127.0.0.1:{port}/en/page/")
        expect(page.get_by_role("alert")).to_contain_text(re.compile(rf"^a\.js: .*{message}"))


def test_a_live_figure_is_shown_at_its_opening_setting_before_the_others_are_drawn(project):
    go = project.root.parent / "go"
    values = "from recounted import choice, live\n@live(x=choice(1, 2))\ndef f(x):\n    return {}"
    figure = f"""import os, time, values
def draw(fig, t):
    while values.f.x == 2 and os.system("test -e '{go}'"):
        time.sleep(0.05)
    fig.subplots().plot([0, values.f.x])
"""
    project.write(values=values, figure=figure, md='It is {{ f.x }}.\n\n![A](figures/plot.py){alt="a"}')
    with previewing(project) as (port, _):
        shows(port, "<picture")
        go.touch()
        shows(port, "\\u003cpicture")


def test_a_previews_pages_can_be_read_once_it_is_built(project):
    project.write(md="---\ndraft: true\n---\nLater.")
    with Builder(project.root, is_preview=True) as builder:
        assert "Later." in builder.build().pages["vi/page/index.html"]
