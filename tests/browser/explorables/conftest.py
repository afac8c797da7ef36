import pytest

from browser.explorables.driver import CHAPTERS, DESK, Explorable


@pytest.fixture
def new_page(browser):
    """Makes pages on a device, and fails the test if a script throws and the test leaves that in `page.errors`."""
    contexts, errors = [], []

    def make(device=DESK, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **device, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.errors = errors
        page.on("pageerror", lambda error: errors.append(error.message))
        return page

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def explore(new_page, article_url):
    """Opens one of the article's explorables."""

    def visit(name, device=DESK, language="en", query="", **options):
        page = new_page(device, **options)
        page.goto(f"{article_url}{language}/{CHAPTERS[name]}/{query}")
        return Explorable(page, name).into_view()

    return visit
