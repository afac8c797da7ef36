"""Slow, stuck and broken modules."""

from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.explorables.driver import PHONE, Explorable, settle
from harness import served, wait_for

WATCH_SHIFTS = """() => {
  window.shifts = [];
  new PerformanceObserver(list => shifts.push(...list.getEntries().map(shift => shift.value)))
    .observe({ type: "layout-shift" });
}"""
NO_ANCHORING = "document.documentElement.style.overflowAnchor = 'none'"
NO_TIMERS = "window.setTimeout = () => 0"


def hold_back(page, address=None):
    """Open or reload a page, whose kit arrives only when the returned function is called."""
    held = []
    page.route("**/kit.*.js", lambda route: held.append(route))
    page.goto(address, wait_until="commit") if address else page.reload(wait_until="commit")
    page.wait_for_function("document.readyState === 'interactive' && document.body.offsetHeight")
    page.evaluate("Promise.allSettled([...document.fonts].map(font => font.load())).then(() => {})")
    settle(page)

    def release():
        held.pop().continue_()
        page.wait_for_load_state()
        settle(page)

    return release


@pytest.mark.parametrize("place", ["", "#fig-simulator", "#fig-threshold", "#quiz"])
def test_nothing_jumps_when_scripts_are_slow(new_page, article_url, place):
    # Tall enough to show the first explorable and what follows it.
    page = new_page({"viewport": {"width": 360, "height": 1600}})
    page.add_init_script(NO_TIMERS)
    release = hold_back(page, f"{article_url}en/sigmoid/{place}")
    assert page.locator("h1").is_visible() == (not place)
    page.evaluate(WATCH_SHIFTS)
    release()
    expect(Explorable(page, "threshold").kit).to_be_visible()
    assert page.evaluate("shifts") == []
    if place:
        assert 48 <= page.locator(place).bounding_box()["y"] <= 80


def test_a_page_needs_one_round_of_requests(new_page, article_url):
    page, fetched = new_page(), set()
    page.on("request", lambda request: request.url.endswith(".js") and fetched.add(request.url))
    page.goto(f"{article_url}en/sigmoid/")
    named = page.locator("link[rel=modulepreload], script[src]").evaluate_all("tags => tags.map(t => t.href ?? t.src)")
    assert fetched == set(named)


@pytest.mark.parametrize("anchoring", [True, False])
def test_a_stuck_module_shows_the_static_figure_and_later_keeps_the_place(new_page, article_url, anchoring):
    page = new_page(PHONE)
    release = hold_back(page, f"{article_url}en/sigmoid/#fig-threshold")
    expect(page.locator("#fig-simulator img")).to_be_visible(timeout=15_000)
    expect(page.locator("#fig-threshold img")).to_be_in_viewport()
    if not anchoring:
        page.evaluate(NO_ANCHORING)
    page.mouse.wheel(0, 1200)
    page.wait_for_function("document.querySelector('#fig-threshold').getBoundingClientRect().bottom < 0")
    before = place(page)
    release()
    expect(Explorable(page, "simulator").kit).to_be_visible()
    assert place(page) == pytest.approx(before, abs=2)


def test_a_slow_reload_keeps_the_place(explore):
    page = explore("threshold", PHONE).page
    page.locator("#quiz").evaluate("heading => heading.scrollIntoView({behavior: 'instant'})")
    before = place(page)
    hold_back(page)()
    assert place(page) == pytest.approx(before, abs=2)


def place(page):
    return page.locator("#quiz").bounding_box()["y"]


START = "ui.start({ w: 0 }); ui.slider('w', { label: 'w', min: 0, max: 2, step: 1 });"
# Each broken module, and what its error must say. The last three break only when they are used.
BROKEN = {
    None: "fetch",
    "export default (ui => {": "Unexpected end of input",
    "missing();": "missing is not defined",
    "export function build(ui) {}": "no default export",
    "export default ui => { ui.note(); ui.slidr('w'); }": "ui.slidr is not a function",
    "export default async ui => { await 0; throw 'late'; }": "late",
    "export default ui => { ui.start({}); ui.slider('w', {}); }": 'ui.slider("w") needs that key',
    f"export default ui => {{ {START} }}": "ui.show",
    f"export default ui => {{ {START} ui.show(({{ w }}) => w && nowhere); }}": "nowhere is not defined",
    f"export default ui => {{ {START} ui.button('Go', () => gone); ui.show(() => {{}}); }}": "gone is not defined",
    f"export default ui => {{ {START} ui.onChange(() => ui.animate(() => lost)); ui.show(() => {{}}); }}": "lost",
}


def test_a_broken_module_costs_only_its_own_figure_and_is_reported_by_name(new_page, project):
    files = {f"content/page/m{i}.js": f"export default () => {i};" for i in range(len(BROKEN))}
    files["content/page/sound.js"] = f"export default ui => {{ {START} ui.show(() => {{}}); }}"
    names = [Path(file).stem for file in files]
    figures = [f'![Caption.](a.svg){{#fig-{name} alt="A" explorable="{name}.js"}}' for name in names]
    files["content/page/a.svg"] = '<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50"/>'
    project.write(files, md="\n\n".join(figures)).build()
    # The build would refuse some of these, so they are put in afterwards.
    for name, source in zip(names, BROKEN, strict=False):
        (published,) = project.site.glob(f"assets/{name}.*.js")
        published.write_text(source) if source else published.unlink()
    page = new_page()
    with served(project.site) as url:
        page.goto(url + "en/page/")
        page.evaluate("document.querySelectorAll('.kit button').forEach((button) => button.click())")
        for name, cause in zip(names, BROKEN.values(), strict=False):
            figure = Explorable(page, name)
            expect(figure.figure.locator("img")).to_be_visible()
            expect(figure.kit).to_have_count(0)
            (message,) = wait_for(partial(reports, page, name))
            assert cause in message
        expect(Explorable(page, "sound").kit).to_be_visible()
    page.errors.clear()


def reports(page, name):
    settle(page)
    return [message for message in page.errors if message.startswith(f"{name}.js: ")]
