"""Fixtures that several folders of tests share: small projects, the built article and a browser."""

import os
import shutil

import pytest
from hypothesis import settings

from harness import REPOSITORY, Project, recounted, served

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The first makes no window, and so takes a fraction of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def project(tmp_path):
    """An empty English and Vietnamese project."""
    return Project(tmp_path / "project")


@pytest.fixture(scope="session")
def article_site(tmp_path_factory):
    """The folder that holds this repository's article, built with --strict."""
    site = tmp_path_factory.mktemp("article")
    done = recounted("build", REPOSITORY, "--strict", "--out", site)
    assert done.returncode == 0, done.stderr
    return site


@pytest.fixture(scope="session")
def article_url(article_site):
    """The article's address, under a base path as on GitHub Pages. Ends with a slash."""
    with served(article_site) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Chromium found: put it on PATH, or set CHROMIUM to its program")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)
        yield chromium
        chromium.close()
