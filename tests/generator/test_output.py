"""The output is whole or untouched, holds nothing private, and loses nobody's files."""

import base64
import errno
import itertools
import os
import subprocess
import sys
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from PIL import ExifTags, Image, PngImagePlugin

from harness import COMMAND, SETTINGS, snapshot

# Runs the command line, with an accident at the nth call of a function.
ACCIDENT = """
import builtins, errno, os, signal, sys
from recounted.cli import run
kind, left = sys.argv[1], int(sys.argv[2])
def spoil(function):
    def spoiled(path, *arguments, **named):
        global left
        if "staging" in str(path) and (left := left - 1) == 0:
            if kind == "full":
                raise OSError(errno.ENOSPC, "No space left on device")
            os.kill(os.getpid(), getattr(signal, kind))
        return function(path, *arguments, **named)
    return spoiled
if kind == "full":
    builtins.open = spoil(builtins.open)
else:
    os.replace = spoil(os.replace)
run(["build"])
"""


def published(project):
    return b"".join(path.read_bytes() for path in project.site.rglob("*") if path.is_file())


def test_removed_pages_go_and_strangers_files_stay(project):
    project.write({"content/old/en.md": "Old.", "content/old/vi.md": "Cũ."}, md="One.").build()
    strangers = {"site/CNAME": "example.org", "site/vi/old/mine.txt": "x", "site/assets/mine.css": "y"}
    project.write(strangers | {"content/old/en.md": None, "content/old/vi.md": None}).build("--fresh")
    assert not (project.site / "en/old").exists() and not (project.site / "vi/old/index.html").exists()
    assert {name: (project.root / name).read_text() for name in strangers} == strangers


def test_a_strangers_file_is_not_replaced(project):
    messages = project.write({"site/index.html": "Mine."}, md="One.").fail()
    assert "index.html: Recounted did not write this file" in messages


def test_a_site_that_was_tampered_with_or_lost_its_manifest_is_mended(project):
    project.write(md="One.").build()
    whole = snapshot(project.site)
    project.write({"site/en/page/index.html": "Stale.", "site/404.html": None}).build()
    assert snapshot(project.site) == whole
    project.write({"site/.recounted-files": None}, md="Two.").build()
    assert project.text().endswith("Two.")


def test_a_manifest_or_link_cannot_lead_out_of_the_site(project):
    project.write({"keep/a.txt": "a"}, md="One.").build()
    (project.site / "door").symlink_to(project.root / "keep")
    with (project.site / ".recounted-files").open("a") as manifest:
        manifest.write(f"../keep/a.txt\n{project.root}/keep/a.txt\ndoor/a.txt\n")
    project.build()
    assert snapshot(project.root / "keep") == {"a.txt": b"a"}
    (project.site / "en/new").symlink_to(project.root / "keep")
    assert "symbolic link" in project.write({"content/new/en.md": "Hi."}).fail()


@pytest.mark.parametrize("out", [".", "..", "content", "content/page/out", "templates", "alias"])
def test_an_output_folder_that_overlaps_the_sources_is_refused(project, out):
    project.write(md="One.")
    (project.root / "alias").symlink_to("content")
    before = snapshot(project.root)
    assert "choose another with --out" in project.fail("--out", out)
    assert snapshot(project.root) == before


@pytest.mark.parametrize("kind", ["SIGKILL", "SIGINT", "full"])
@pytest.mark.parametrize("step", [1, 2, 5])
def test_an_accident_while_writing_never_leaves_a_mixed_site_for_good(project, kind, step):
    project.write(md="Old.").build()
    old = snapshot(project.site)
    project.write({"content/a/en.md": "New."}, md="New.")
    done = subprocess.run(
        [sys.executable, "-c", ACCIDENT, kind, str(step)], cwd=project.root, capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr
    if kind == "full":
        assert done.returncode == 1 and "No space left" in done.stderr and snapshot(project.site) == old
    elif kind == "SIGINT":
        assert done.returncode == 130 and "wrote 0 of" in project.build()
    else:
        assert done.returncode == -9
    project.write({"content/a/en.md": None}, md="Old.").build()
    assert snapshot(project.site) == old
    assert sorted(path.name for path in project.site.glob(".*")) == [".recounted-files", ".recounted-lock"]


def test_builds_at_once_take_turns(project, tmp_path):
    project.write(values="import time\ntime.sleep(0.3)\nx = 1", md="{{ x }}")
    builds = [
        subprocess.Popen([*COMMAND, "build"], cwd=project.root, stderr=subprocess.PIPE, text=True) for _ in range(3)
    ]
    assert "".join(build.communicate()[1] for build in builds).count("ran 1 script") == 1
    assert [build.returncode for build in builds] == [0, 0, 0]
    project.build("--fresh", "--out", tmp_path / "alone")
    assert snapshot(project.site) == snapshot(tmp_path / "alone")


@pytest.mark.parametrize("setting", ["", "provenance = true"])
def test_only_what_is_referred_to_is_published(project, setting):
    files = {
        "content/site.toml": SETTINGS + setting,
        "content/.env": "hunter2",
        "content/page/notes.txt": "hunter2",
        "templates/notes.txt": "hunter2",
        "content/wip/en.md": "---\ntitle: hunter2\ndraft: yes  # for now\n---\n[a](plan.txt)",
        "content/wip/plan.txt": "hunter2",
        "content/wip/values.py": "raise SystemExit",
    }
    values = "token = 'hunter2'; x = len(token) / 3  # hunter2\ndef f():\n    x = 'hunter2'\ny = [0 for x in 'hunter2']"
    project.write(files, values=values, md="{{ x | fixed(1) }} {{ claim(token != '') }}<!-- hunter2 -->").build()
    assert b"hunter2" not in published(project)
    assert (
        (b"x = len(token) / 3" in published(project)) == (b"2.3333333333333335" in published(project)) == bool(setting)
    )


def test_provenance_shows_each_statement_that_binds_a_name(project):
    files = {"content/site.toml": SETTINGS + "provenance = true", "content/values.py": "rows = 3"}
    values = "total = 0\nother = 5\nfor n in range(3):\n    total += n + 0.5"
    project.write(files, values=values, md="{{ (total / rows) | fixed(0) }} and {{ 0.5 }}").build()
    (number,) = project.select("[data-n]", "vi")
    listed = (project.site / "vi/numbers.html").read_text()
    assert all(part in listed for part in (f'id="{number["data-n"]}"', "1,5", "total = 0", "total += n", "rows = 3"))
    assert "other = 5" not in listed
    project.write(values="rates = [0.5]", md="{% for p in rates %}{{ p | fixed(2) }}{% endfor %}").build()
    assert "p | fixed(2)  # rates[…]</code>" in (project.site / "vi/numbers.html").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "[a](../../../secret.txt)",
        "[a](..%2F..%2F..%2Fsecret.txt)",
        "![a](door.txt)",
        '<a href="gate/secret.txt">a</a>',
        "[a](../.env)",
        "[a](hidden.txt)",
        '{{ listing("../../secret.txt") }}',
        '{{ listing("page/door.txt") }}',
        '<link rel="stylesheet" href="a.css">',
    ],
)
def test_nothing_outside_the_project_or_hidden_is_published(project, tmp_path, text):
    project.write({"../secret.txt": "x", "content/.env": "x", "content/page/a.css": "a { b: url(door.txt) }"}, md=text)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/secret.txt").write_text("x")
    for name, target in {
        "door.txt": tmp_path / "secret.txt",
        "gate": tmp_path / "elsewhere",
        "hidden.txt": "../.env",
    }.items():
        (project.root / "content/page" / name).symlink_to(target)
    messages = project.fail()
    assert "en.md:1:" in messages and ("outside the project" in messages or "hidden files" in messages)


def test_a_page_linked_in_from_outside_is_refused_and_a_loop_of_links_ends(project, tmp_path):
    project.write({"../far/en.md": "Private."}, md="Hi.")
    (project.root / "content/page/again").symlink_to("..")
    project.build()
    (project.root / "content/far").symlink_to(tmp_path / "far")
    assert "content/far/en.md:1: a symbolic link leads outside" in project.fail()


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "avif", "tiff"])
def test_a_photo_is_published_upright_and_without_its_position(project, kind):
    exif, photo, notes = Image.Exif(), BytesIO(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "my home", ExifTags.GPS.GPSLatitude: (21.0, 1.0, 42.0)}
    xmp = '<a exif:GPSLongitude="my home"><exif:GPSLatitude>my home</exif:GPSLatitude></a>'
    notes.add_itxt("XML:com.adobe.xmp", xmp, zip=True)
    Image.new("RGB", (40, 20), "red").save(photo, kind, exif=exif.tobytes(), xmp=xmp.encode(), pnginfo=notes)
    drawing = b'<svg><image href="data:image/png;base64,%s"/></svg>' % base64.b64encode(photo.getvalue())
    files = {f"content/page/p.{kind}": photo.getvalue(), "content/page/d.svg": drawing}
    project.write(files, md=f'![C](p.{kind}){{alt="A"}}\n\n![D](d.svg){{alt="B"}}').build()
    file, svg = (project.site / "en/page" / tag["src"] for tag in project.select("img"))
    assert Image.open(photo).getexif().get_ifd(ExifTags.IFD.GPSInfo) and b"my home" not in published(project)
    for shown in map(Image.open, (file, BytesIO(base64.b64decode(svg.read_bytes().split(b",")[1].split(b'"')[0])))):
        assert not shown.getexif().get_ifd(ExifTags.IFD.GPSInfo) and shown.getexif()[ExifTags.Base.Orientation] == 6
        assert shown.tobytes() == Image.open(photo).tobytes() and "my home" not in str(shown.info)
    if kind == "jpeg":
        assert (project.select("img")[0]["width"], project.select("img")[0]["height"]) == ("20", "40")


@pytest.mark.parametrize("failing", range(1, 8))
def test_a_file_that_cannot_be_replaced_leaves_the_whole_old_site(project, monkeypatch, failing):
    project.write({"content/old/en.md": "Old."}, md="One.").build()
    usual, calls = os.replace, itertools.count(1)

    def replace(source, target):
        if next(calls) == failing:
            raise PermissionError(errno.EACCES, "Permission denied")
        usual(source, target)

    monkeypatch.setattr(os, "replace", replace)
    messages = project.write({"content/old/en.md": None, "content/new/en.md": "New."}, md="Two.").fail()
    assert "Permission denied" in messages and "Nothing was changed" in messages
    assert not (project.site / "en/new").exists()


def test_a_folder_that_cannot_be_written_to_is_named_before_anything_is_replaced(project, monkeypatch):
    project.write(md="One.").build()
    monkeypatch.setattr(os, "access", lambda path, mode: not path.endswith("vi/page"))  # root may write anywhere
    assert "vi/page: this folder cannot be written to" in project.write(md="Two.").fail()


@pytest.mark.parametrize(
    "opening",
    [
        "\n\n<!-- a note\n---\n-->\n{# another #}\n---\ndraft: true\n---",
        "---\n\"title\": A\n'draft' : 'true'\n---",
        "<!-- a -->---\n# why\ndraft: True\n...",
    ],
)
def test_a_draft_and_its_sub_pages_stay_private(project, opening):
    files = {
        "content/wip/en.md": f"{opening}\nhunter2",
        "content/wip/a/b/en.md": "hunter2",
        "content/wip/a/vi.md": "hunter2",
    }
    project.write(files, md="Hi.").build("--strict")
    assert b"hunter2" not in published(project)


def test_a_draft_translation_holds_back_only_its_own_language(project):
    files = {f"content/{name}.md": "Hi." for name in ("a/en", "a/b/en", "a/b/vi", "page/en")}
    project.write(files | dict.fromkeys(["content/a/vi.md", "content/en.md"], "---\ndraft: true\n---")).build()
    assert sorted(
        path.parent.relative_to(project.site).as_posix() for path in project.site.glob("*/*/**/index.html")
    ) == [
        "en/a",
        "en/a/b",
        "en/page",
    ]


@pytest.mark.parametrize(
    "opening", ["---\ndraft = true\n---", "---\nMy notes\ndraft: true\n---", "<!-- a -->\n+++\ndraft = true"]
)
def test_a_garbled_draft_is_refused(project, opening):
    assert "front matter" in project.write(md=f"{opening}\nText.").fail()


def test_provenance_masks_credentials(project):
    values = """
import os
def fetch(user, password, **more): return 1
a = fetch("me", "hunter2", api_key=f"hunter2{1}", accessToken=b"hunter2", secret=t"hunter2{1}", column="mass")
b = len("postgresql://me:hunter2@host/db") + len("https://a.org/?q=visible&token=hunter2") + len("host=h password=hunter2")
c = len({"Authorization": "Bearer " + "hunter2", "Accept": "text/csv"}) + len(os.getenv("DB_PASSWORD", "hunter2"))
if True:
    TOKEN = "hunter2"  # or https://me:hunter2@a.org
    d = max([{"weight": 1}], key=lambda row: row["weight"])["weight"]
"""
    project.write(
        {"content/site.toml": SETTINGS + "provenance = true"}, values=values, md="{{ a + b + c + d }}"
    ).build()
    assert b"hunter2" not in published(project)
    listed = BeautifulSoup((project.site / "en/numbers.html").read_text(), "html.parser").get_text()
    assert all(
        part in listed for part in ('"me", "***"', '"mass"', "me:***@host", "q=visible", "text/csv", 'row["weight"]')
    )
