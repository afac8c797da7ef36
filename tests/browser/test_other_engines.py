"""A short pass in WebKit, which every iPhone reads with, and in Firefox."""

import shutil

import pytest

from browser import engines
from browser.formulas import READY, check_operators

END, ENTER = "\ue010", "\ue007"  # WebDriver's codes for those keys
ON_SCREEN = "(({{ top, height }}) => height && top >= 40 && top < innerHeight)({}.getBoundingClientRect())"


@pytest.fixture(params=engines.PROGRAMS)
def window(request, tmp_path):
    if missing := [program for program in engines.PROGRAMS[request.param] if not shutil.which(program)]:
        pytest.skip(f"no {' or '.join(missing)} on PATH; on Debian, .ci/run installs them")
    with getattr(engines, request.param)(tmp_path) as window:
        window.send("SetWindowRect", width=500, height=800)
        yield window


def one(selector):
    return f'document.querySelector("{selector}")'


def test_math_an_explorable_the_contents_the_language_switch_and_search(window, specimen_url, article_url):
    window.send("Navigate", url=specimen_url + "en/operators/")
    window.until(READY)
    check_operators(window.run, window.screenshot())

    window.send("Navigate", url=article_url + "en/sigmoid/?w=2&b=1#fig-simulator")
    boundary = "document.querySelectorAll('#fig-simulator dd')[2]?.textContent"
    window.until(f"{boundary} === '−0.50' && {ON_SCREEN.format(one('#fig-simulator input'))}")
    window.click("#fig-simulator .kit-plot", at=(0.9, 0.5))
    window.until(f"{boundary} === '3.00'")
    window.run(f"{one('#fig-simulator input')}.focus()")
    window.press(END)
    window.until(f"{boundary} === '2.00' && location.search === '?w=3&b=-6'")

    picture = f"{one('#fig-endless img')}.currentSrc"
    window.run(f"{one('.live-panel input')}.focus()")
    opening = window.until(f"{one('#fig-endless img')}.naturalWidth && {picture}")
    window.press(END)
    window.until(f"{one('#fig-endless figcaption')}.textContent.includes('0.018') && {picture} !== '{opening}'")
    window.run(f"{one('.live-number')}.scrollIntoView({{block: 'center'}})")
    window.click(".live-number", at=(0.9, 0.5))
    window.until("location.search.endsWith('&penalty=0.018&miss=10')")

    window.send("Navigate", url=specimen_url + "en/elements/")
    assert window.run(f"{one('.contents')}.offsetHeight") == 0
    window.click(".menu")
    window.click(".sections [href='#boxes']")
    window.until(f"!{one('.contents')}.offsetHeight && {ON_SCREEN.format('boxes')}")
    window.run(f"{one('summary')}.focus()")
    window.press(ENTER)
    top = window.until(f"{one('details')}.open && boxes.getBoundingClientRect().top")
    window.send("Refresh")
    window.until(f"{one('details')}.open && Math.abs(boxes.getBoundingClientRect().top - {top}) < 2")
    assert window.run("document.activeElement.localName") == "summary"
    assert window.run(f"getComputedStyle({one('td [data-n]')}).textDecorationStyle") == "dotted"

    window.click(".languages a")
    window.until(f"location.href.endsWith('/vi/elements/#boxes') && {ON_SCREEN.format('boxes')}")
    window.send("Navigate", url=specimen_url)
    window.until("location.pathname.endsWith('/vi/')")

    window.send("Navigate", url=specimen_url + "en/elements/#held")
    window.until(f"held.parentElement.open && {ON_SCREEN.format('held')}")

    window.send("Navigate", url=specimen_url + "vi/")
    window.click(".search-button")
    for key in "bang ma":
        window.press(key)
    window.until(f"{one('.search-dialog mark')}?.textContent === 'Bảng'")
    window.click(".search-dialog a")
    window.until("location.href.endsWith('/vi/elements/#bang-ma-va-hinh')")
