"""What differs on Windows, tried here with Windows' own rules for paths; and what GitHub needs of a new project."""

import json
import ntpath
from importlib import metadata
from types import SimpleNamespace

import pytest

from recounted.base import paths
from recounted.cli.commands import main
from recounted.preview import loop
from recounted.preview.watcher import Watcher


@pytest.fixture
def windows(monkeypatch):
    for module in ("recounted.base.paths", "recounted.preview.watcher"):
        monkeypatch.setattr(f"{module}.os", SimpleNamespace(path=ntpath))


def test_one_path_has_many_spellings(windows):
    assert paths.is_inside("c:\\P/content/a", "C:\\p\\") and paths.is_inside("C:\\p", "C:/p")
    assert not paths.is_inside("C:\\project", "C:\\p") and not paths.is_inside("C:\\p\\..\\q", "C:\\p")
    assert paths.from_root("C:\\p/content\\a/en.md", "c:\\P") == "content/a/en.md"
    assert paths.from_root("D:\\data\\a.csv", "C:\\p") == "D:/data/a.csv"


def test_the_preview_knows_a_saved_file_by_the_systems_spelling(windows, monkeypatch):
    monkeypatch.setattr(Watcher, "_listen", lambda _: None)
    text, folder = ("contents", "C:\\p/content/a/en.md"), ("sources", "C:\\p/content/a")
    watcher = Watcher("C:\\p", set)
    watcher.expect({text: "", folder: "", ("contents", "C:\\p/content/b/en.md"): ""})
    assert watcher.probes_about(["C:\\p\\content\\a\\en.md"]) == {text, folder}


def test_the_preview_restarts_as_a_child_where_exec_would_split_a_path(monkeypatch, tmp_path):
    python = loop.sys.executable
    monkeypatch.setattr(loop, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv(loop.RESTARTED, "")
    loop.restart([python, "-c", "import sys; open(sys.argv[1], 'w').close()", str(tmp_path / "my notes")])
    assert (tmp_path / "my notes").exists()


@pytest.mark.parametrize(
    "url", ["ssh://git@github.com/me/recounted.git", "https://me:hunter2@github.com/me/recounted.git"]
)
def test_a_new_projects_workflow_can_install_without_the_authors_keys(monkeypatch, tmp_path, capsys, url):
    origin = json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}})
    monkeypatch.setattr(metadata, "distribution", lambda _: SimpleNamespace(read_text=lambda _: origin, version="1"))
    monkeypatch.chdir(tmp_path)
    assert main(["new", "My article"]) == 0
    requirements = (tmp_path / "My article/requirements.txt").read_text()
    assert requirements.startswith("recounted @ git+https://github.com/me/recounted.git@abc\n")
    assert "cd 'My article'" in capsys.readouterr().err.replace('"', "'")
