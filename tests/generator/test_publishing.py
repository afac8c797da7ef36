"""From installing to a published site: the wheel, the starter, the docs' examples, and a crawl."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from io import BytesIO
from urllib.error import HTTPError
from urllib.parse import urldefrag, urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from harness import REPOSITORY, recounted, served

DOCS = [REPOSITORY / "README.md", REPOSITORY / "README.vi.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
EXAMPLE = re.compile(r'^(`{3,})\w+ title="([^"]+)"\n(.*?)^\1$', re.MULTILINE | re.DOTALL)


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_wheel_holds_no_article_and_its_starter_builds_and_passes_its_test(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=REPOSITORY)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        archive.extractall(tmp_path / "installed")
    assert {name.split("/")[0].split("-")[0] for name in names} == {"recounted"}
    assert not [name for name in names if re.search("sigmoid|penguin", name)]
    (info,) = (tmp_path / "installed").glob("*.dist-info")
    assert "License-Expression: MIT AND OFL-1.1" in (info / "METADATA").read_text("utf-8")
    assert sum("SIL OPEN FONT LICENSE" in file.read_text("utf-8") for file in info.glob("licenses/**/*.txt")) == 2

    # PYTHONPATH comes before any editable install of the checkout.
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path / "installed"), sysconfig.get_path("purelib")])}
    assert str(tmp_path) in run(
        sys.executable, "-c", "import recounted; print(recounted.__file__)", cwd=tmp_path, env=env
    )
    run(sys.executable, "-m", "recounted", "new", "bài mới", cwd=tmp_path, env=env)
    starter = tmp_path / "bài mới"
    run(sys.executable, "-m", "recounted", "build", "--strict", cwd=starter, env=env)
    assert "7,0%" in (starter / "site/vi/growth/index.html").read_text()
    assert "3 passed" in run(sys.executable, "-m", "pytest", "--quoted-fail-under=100", cwd=starter, env=env)
    assert (starter / ".github/workflows/pages.yml").exists() and (starter / ".gitignore").exists()
    assert re.search(r"^matplotlib==\d", (starter / "requirements.txt").read_text(), re.MULTILINE)


def test_the_starters_test_notices_a_wrong_formula_and_new_overwrites_nothing(tmp_path):
    assert recounted("new", tmp_path).returncode == 0
    values = tmp_path / "content/growth/values.py"
    values.write_text(wrong := values.read_text().replace("np.log(1 + rate)", "rate"))
    assert subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True).returncode == 1
    refused = recounted("new", tmp_path)
    assert refused.returncode == 1 and "not empty" in refused.stderr and values.read_text() == wrong


@pytest.mark.parametrize("doc", [doc for doc in DOCS if EXAMPLE.search(doc.read_text())], ids=lambda doc: doc.name)
def test_the_docs_examples_build(project, doc):
    files = {"content/page/en.md": "Hello."} | {name: text for _, name, text in EXAMPLE.findall(doc.read_text())}
    bilingual = {name: text for name, text in files.items() if name.endswith("/en.md") and "languages: en" not in text}
    translations = {name.replace("/en.md", "/vi.md"): text for name, text in bilingual.items()}
    project.write(translations | files).build("--strict")
    assert "{{" not in project.text()


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_the_docs_links_lead_somewhere(doc):
    prose = re.sub(r"(`+).*?\1", "", doc.read_text(), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = doc.parent / file if file else doc
        assert target.exists(), file
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_article_can_be_crawled_under_a_base_path(tmp_path):
    copy, site = tmp_path / "copy", tmp_path / "site"
    for folder in ("content", "templates"):
        shutil.copytree(REPOSITORY / folder, copy / folder)
    shutil.copy(REPOSITORY / "build.py", copy)
    fetch = build_opener(ProxyHandler({})).open
    with served(site) as url:
        run(sys.executable, copy / "build.py", "--strict", "--out", "site", "--url", url.rstrip("/"), cwd=tmp_path)
        bodies, pages, anchors, waiting = {}, {}, set(), [url, url + "sitemap.xml", url + "404.html"]
        while waiting:
            address, anchor = urldefrag(waiting.pop())
            address = address.partition("?")[0]
            if not address.startswith("http://127.0.0.1"):
                continue
            anchors.add((address, anchor))
            if address in bodies:
                continue
            bodies[address] = body = fetch(address).read()
            if address.endswith(("/", ".html")):
                pages[address] = page = BeautifulSoup(body, "html.parser")
                names = ("href", "src", "srcset", "data-explorable", "data-script", "data-index")
                found = [tag[name] for name in names for tag in page.select(f"[{name}]")]
                # Live numbers name their pictures and full values by the hash alone.
                data = " ".join(script.string for script in page.select("script[type='application/json']"))
                found += [f"{url}assets/{file.name}" for file in site.glob("assets/*") if file.suffixes[-2][1:] in data]
                found += [tag["content"] for tag in page.select("[property='og:image']")]
            elif address.endswith("/search.json"):
                found = [url + part for part in json.loads(body)["parts"]]
            else:
                found = re.findall(r"""["'(](\./[^"')]+)""", body.decode()) if address.endswith(("css", "js")) else []
            waiting += [urljoin(address, link) for link in found]
        with pytest.raises(HTTPError) as missing:
            fetch(url + "vi/no/such/page/")
        lost = BeautifulSoup(missing.value.read(), "html.parser")

    reached = {address.removeprefix(url) + "index.html" * address.endswith("/") for address in bodies}
    assert reached == {path.relative_to(site).as_posix() for path in site.rglob("[!.]*") if path.is_file()}
    assert not [(address, anchor) for address, anchor in anchors if anchor and not pages[address].find(id=anchor)]
    assert {link["href"] for link in lost.select("a")} >= {"/repo/en/", "/repo/vi/"}

    chapters = re.findall("<loc>(.*?)</loc>", bodies[url + "sitemap.xml"].decode())
    assert len(chapters) == 10
    for address in chapters:
        page, name = pages[address], address.removeprefix(url)[3:]
        assert page.select_one("link[rel=canonical]")["href"] == address
        translations = {link["hreflang"]: link["href"] for link in page.select("link[hreflang]")}
        assert (translations["en"], translations["vi"]) == (f"{url}en/{name}", f"{url}vi/{name}")
        assert page.select_one("meta[name=description]")["content"] and page.select_one("link[rel=icon]")
        card = Image.open(BytesIO(bodies[page.select_one("[property='og:image']")["content"]]))
        assert (card.format, card.size) == ("PNG", (1200, 630))
