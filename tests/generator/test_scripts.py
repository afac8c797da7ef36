"""The author's Python, well and badly behaved, with and without fork."""

import os
import signal
import subprocess
import sys

import pytest

from harness import COMMAND, snapshot, wait_for
from recounted.build.builder import Builder
from recounted.scripts import workers

MODES = pytest.mark.parametrize("env", [{}, {"RECOUNTED_NO_FORK": "1"}], ids=["fork", "no fork"])
POSIX = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")
FIGURE = "import values\ndef draw(fig, t):\n    fig.subplots().plot([0, values.x])"
TEXT = '{{ x }}\n\n![C](figures/plot.py){alt="A"}'


def is_alive(pid):
    try:
        with open(f"/proc/{pid}/stat") as file:
            return file.read().split()[2] != "Z"
    except OSError:
        return False


def test_values_run_once_in_the_pages_folder_and_both_ways_give_the_same_site(project):
    values = "from lib import k\nimport near\nprint('running')\nx = k * near.k * int(open('n.txt').read())"
    files = {"content/lib.py": "k = 2", "content/page/near.py": "k = 3", "content/page/n.txt": "7"}
    assert project.write(files, values=values, figure=FIGURE, md=TEXT).build(env={}).count("running") == 1
    assert "42" in project.text()
    forked = snapshot(project.site)
    assert project.build("--fresh", env={"RECOUNTED_NO_FORK": "1"}).count("running") == 1
    assert snapshot(project.site) == forked


@MODES
def test_scripts_run_at_the_same_time(project, tmp_path, env):
    def meeting(me, other):
        return f"""import os, time
open({str(tmp_path / me)!r}, "w").close()
for _ in range(3000):
    if {other!r} in os.listdir({str(tmp_path)!r}): break
    time.sleep(0.01)
else: raise TimeoutError
"""

    figure = meeting("figure", "values") + "def draw(fig, t): pass"
    project.write(values=meeting("values", "figure") + "x = 1", figure=figure, md=TEXT)
    assert "ran 2 scripts" in project.build(env=env)


def test_one_scripts_state_reaches_no_other(project):
    values = "import lib, math\nlib.seen.append(1)\nx = len(lib.seen) + hasattr(math, 'mark')\nmath.mark = 1"
    files = {
        f"content/p{n}/{name}": text for n in range(5) for name, text in [("values.py", values), ("en.md", "{{ x }}")]
    }
    project.write(files | {"content/lib.py": "seen = []"}).build()
    assert {project.text(name=f"p{n}")[-1] for n in range(5)} == {"1"}


@MODES
@pytest.mark.parametrize(
    ("values", "message"),
    [
        ("import sys\nsys.exit(0)", "values.py:2: the script called exit(0)"),
        ("import os\nos._exit(0)", "values.py:1: the script's process ended"),
        ("import os\nos.kill(os.getpid(), 9)", "values.py:1: the script's process ended"),
        ("x = 1\nx = (", "values.py:2: SyntaxError"),
        ("x = input()", "values.py:1: EOFError"),
        ("# café\n".encode("latin-1"), "values.py:1: SyntaxError: this file is not UTF-8"),
    ],
)
def test_a_script_that_ends_badly_is_one_fault_and_hides_no_other(project, env, values, message):
    messages = project.write(values=values, figure=FIGURE, md=TEXT + "\n\n$\\fraq$").fail(env=env)
    assert message in messages and "en.md:5: bad TeX" in messages
    assert "unknown name" not in messages and "plot.py" not in messages


def test_a_traceback_is_cut_to_the_authors_frames(project):
    lib = "import json\ndef load():\n    return json.loads('{')"
    messages = project.write({"content/lib.py": lib}, values="import lib\nx = lib.load()", md="{{ x }}").fail()
    assert messages.startswith("content/lib.py:3: JSONDecodeError")
    assert [line.strip() for line in messages.splitlines() if "File" in line] == [
        'File "content/page/values.py", line 2, in <module>',
        'File "content/lib.py", line 3, in load',
    ]


@MODES
def test_a_script_may_print_a_lot_and_leave_a_daemon_behind(project, env):
    values = "import os, threading, time\nos.write(1, b'.' * 60000)\nthreading.Thread(target=time.sleep, args=[999], daemon=True).start()\nx = 3"
    assert project.write(values=values, md="{{ x }}").run("build", env=env).stdout == ""
    assert project.text().endswith("3")


@POSIX
@MODES
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_a_stopped_build(project, tmp_path, env, stop):
    project.write(values="x = 1", md="{{ x }}").build()
    before, note = snapshot(project.site), tmp_path / "pid"
    project.write(values=f"import os\nwith open({str(note)!r}, 'w') as f: f.write(str(os.getpid()))\nwhile True: pass")
    build = subprocess.Popen([*COMMAND, "build"], cwd=project.root, env=os.environ | env, stderr=subprocess.PIPE)
    worker = wait_for(lambda: note.exists() and note.read_text())
    build.send_signal(stop)
    try:
        wait_for(lambda: not is_alive(worker))
    finally:
        if is_alive(worker):
            os.kill(int(worker), signal.SIGKILL)
    assert b"Traceback" not in build.communicate()[1]
    assert build.returncode != 0 and snapshot(project.site) == before


@POSIX
def test_on_a_terminal_the_running_script_is_named(project, tmp_path):
    import pty

    project.write(values=f"import os, time\nwhile 'go' not in os.listdir({str(tmp_path)!r}): time.sleep(0.02)", md="a")
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    with subprocess.Popen([*COMMAND, "build"], cwd=project.root, stderr=theirs) as build, open(ours, "rb") as terminal:
        try:
            wait_for(lambda: b"running content/page/values.py" in (terminal.read() or b""))
        finally:
            (tmp_path / "go").touch()
        assert build.wait() == 0
        assert b"Built 2 pages" in terminal.read()
    os.close(theirs)


def test_without_fork_figures_that_wait_for_slow_values_start_no_more_processes_than_cores(project, monkeypatch):
    roles, start = [], workers._start
    monkeypatch.setenv("RECOUNTED_NO_FORK", "1")
    monkeypatch.setattr(workers, "_start", lambda words, *pipes: roles.append(words[0]) or start(words, *pipes))
    project.write(values="import time\ntime.sleep(1.5)\nx = 1", figure=FIGURE, md=TEXT)
    with Builder(project.root) as builder:
        builder.build().check()
    assert 0 < roles.count("draw") <= workers.CORES


@MODES
def test_the_lines_that_scripts_print_at_once_stay_whole(project, env):
    def printing(word):
        return f"import time\nclass Slow:\n    __str__ = lambda _: time.sleep(0.01) or 'b'\nfor _ in range(60): print({word!r}, Slow())"

    files = {
        "content/values.py": printing("site"),
        "content/page/values.py": printing("page") + "\nprint('last', end='')",
    }
    said = project.write(files, md="Text.").build(env=env)
    assert said.count("site b\n") == said.count("page b\n") == 60 and "last" in said
