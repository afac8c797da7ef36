"""Ways to drive Recounted as its users do: by files, the command line, its Python interface and HTTP."""

import io
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import chdir, contextmanager, redirect_stderr, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock

from bs4 import BeautifulSoup

from recounted.build.builder import Builder
from recounted.cli.commands import main
from recounted.scripts.workers import Workers

REPOSITORY = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "recounted"]
SETTINGS = 'languages = ["en", "vi"]\ntitle = { en = "Notes", vi = "Ghi chép" }\n'
OUR_FRAMES = r'File ".*[/\\]recounted[/\\]'
WORKERS = Workers()
SHORTHAND = {
    "md": ["en.md", "vi.md"],
    "en": ["en.md"],
    "vi": ["vi.md"],
    "values": ["values.py"],
    "figure": ["figures/plot.py"],
}


def recounted(*arguments, cwd=None, env=None):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def sharing_workers():
    """Let builds in this process use one set of workers, as a preview's do, so that NumPy is imported once."""
    return mock.patch.object(Builder, "workers", WORKERS)


def snapshot(folder):
    """Every published file's bytes, by path. Hidden files are bookkeeping."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path.as_posix(): (folder / path).read_bytes() for path in paths if not path.parts[0].startswith(".")}


class Project:
    """A project whose one page is content/page/."""

    def __init__(self, root):
        self.root = root
        self.site = root / "site"
        self.write({"content/site.toml": SETTINGS})

    def write(self, files=None, **page):
        """Write `files` by path from the root (None deletes), and the page's files by their SHORTHAND."""
        named = {f"content/page/{name}": text for key, text in page.items() for name in SHORTHAND[key]}
        for name, text in (named | (files or {})).items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                path.unlink(missing_ok=True)
            else:
                path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self

    def run(self, *arguments, status=0, env=None):
        done = recounted(*arguments, cwd=self.root, env=env)
        assert done.returncode == status, done.stderr
        assert not re.search(OUR_FRAMES, done.stderr), done.stderr
        return done

    def build(self, *options, env=None, status=0):
        """Build, and return the messages. Unless there is an `env`, even an empty one, this is done in this process,
        and the messages then lack what scripts print."""
        if env is not None:
            return self.run("build", *options, status=status, env=env).stderr
        with chdir(self.root), redirect_stderr(io.StringIO()) as messages, sharing_workers():
            assert main(["build", *map(str, options)]) == status, messages.getvalue()
        assert not re.search(OUR_FRAMES, messages.getvalue()), messages.getvalue()
        return messages.getvalue()

    def built(self):
        """The pages, quotes, values and faults, with nothing written."""
        with sharing_workers(), Builder(self.root) as builder:
            return builder.build()

    def fail(self, *options, env=None):
        """Build, expecting a fault that leaves the site as it was, and return the messages."""
        before = snapshot(self.site)
        messages = self.build(*options, status=1, env=env)
        assert snapshot(self.site) == before
        return messages

    def page(self, language="en", name="page"):
        return BeautifulSoup((self.site / language / name / "index.html").read_text("utf-8"), "html.parser")

    def select(self, selector, language="en"):
        return self.page(language).select(f"article {selector}")

    def text(self, language="en", name="page"):
        return " ".join(self.page(language, name).article.get_text().split())


@contextmanager
def served(site, base="/repo/"):
    """Serve a folder on loopback as GitHub Pages would: under a base path, with one 404 page for every depth."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=site)

        def translate_path(self, path):
            return super().translate_path(path.removeprefix(base[:-1]) if path.startswith(base) else "/.nowhere")

        def send_error(self, code, *_):
            self.send_response(code)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write((site / "404.html").read_bytes())

        def handle(self):
            with suppress(ConnectionError):  # a browser may leave before a page has loaded
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{base}"
        finally:
            server.shutdown()


def wait_for(probe, seconds=60):
    """Return the first true answer. The deadline only ends a test that would otherwise hang."""
    deadline = time.monotonic() + seconds
    while not (answer := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return answer
