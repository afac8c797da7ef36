"""What holds for every page of the article, in each language, on a phone and on a desk."""

import gzip
import re

import pytest
from axe_playwright_python.sync_playwright import Axe

CHAPTERS = [f"{language}/{name}/" for language in ("en", "vi") for name in ("score", "sigmoid", "loss", "beyond")]
TEXTS = ["en/", "vi/", *CHAPTERS]
BUDGET = 150_000
VIEWS = [(360, "light"), (1280, "dark"), (1280, "light"), (360, "dark")]
# Contrast is most of axe's time, so it is judged on the first and last text of each colour, size and background.
VIOLATIONS = r"""async (scheme) => {
    const behind = new Map(), looks = new Map();
    for (const part of document.querySelectorAll("body, body *")) {
        const style = getComputedStyle(part), above = behind.get(part.parentElement) ?? "";
        const own = `${style.backgroundColor} ${style.backgroundImage} ${style.opacity} ${style.position};`;
        behind.set(part, own === "rgba(0, 0, 0, 0) none 1 static;" ? above : above + own);
        const hasWords = [...part.childNodes].some((node) => /[\p{L}\d]/u.test(node.data ?? ""));
        if (!hasWords || !part.checkVisibility()) continue;
        const look = [part.localName, style.color, style.fontSize, style.fontWeight, behind.get(part)].join();
        looks.set(look, [looks.get(look)?.[0] ?? part, part]);
    }
    for (const part of [...looks.values()].flat()) part.setAttribute("data-sample", "");
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-sample]" }] });
    // In the dark only colours change.
    const rules = scheme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    return (await axe.run({ ...rules, resultTypes: ["violations"] })).violations;
}"""

LOAD_PICTURES = """() => Promise.all([...document.images].filter((image) => image.checkVisibility()).map((image) => {
    image.loading = "eager";
    return image.decode();
}))"""
UNFOLD = "document.querySelectorAll('details').forEach((details) => (details.open = true))"
FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
SPILLING = """[...document.querySelectorAll(".kit :is(.kit-readouts *, button, td, th, .kit-choice span, .kit-note)")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.outerHTML)"""

# A browser may paint a block of which only half has arrived, such as a formula that the rest will centre anew.
NOTE_SHIFTS = """window.shifts = [];
    let parsed = Infinity;
    const afterFrame = (then) => requestAnimationFrame(() => setTimeout(then));
    document.addEventListener("readystatechange", () => afterFrame(() => (parsed = performance.now())), { once: true });
    const blockOf = ({ node }) => (node?.closest ? node : node?.parentElement)?.closest(".text > :not(figure)");
    new PerformanceObserver((list) => list.getEntries().forEach(({ startTime, sources }) => {
        const [block, ...others] = new Set(sources.map(blockOf));
        if (startTime > parsed || !block || others.length) shifts.push(sources.map(({ node }) => node?.textContent));
    })).observe({ type: "layout-shift" });"""


def audit(page, views=VIEWS):
    """Each accessibility violation and sideways scroll, at each width and scheme, and what spills when zoomed."""
    found = []
    page.evaluate(UNFOLD)
    page.evaluate(Axe().axe_script)
    for width, scheme in views:
        page.set_viewport_size({"width": width, "height": 740})
        page.emulate_media(color_scheme=scheme)
        page.evaluate(FRAMES)
        page.evaluate(LOAD_PICTURES)
        violations = page.evaluate(VIOLATIONS, scheme)
        found += [(width, scheme, rule["id"], node["html"]) for rule in violations for node in rule["nodes"]]
        if page.evaluate(SIDEWAYS):
            found.append((width, scheme, "sideways scroll"))
    # A phone at 200%.
    page.set_viewport_size({"width": 180, "height": 370})
    page.evaluate(FRAMES)
    page.evaluate(FRAMES)
    if page.evaluate(SIDEWAYS):
        found.append((180, "sideways scroll"))
    return found + page.evaluate(SPILLING)


@pytest.mark.parametrize("path", [*TEXTS, "en/numbers.html", "vi/numbers.html", "404.html"])
def test_page_is_accessible_quiet_and_fits(visit, article_url, path):
    """Translations have the same parts, so each takes two of the views: both widths, and both schemes."""
    views = {"en": VIEWS[:2], "vi": VIEWS[2:]}.get(path[:2], VIEWS)
    page = visit(article_url + path, views[0][0])
    assert audit(page, views) == []
    assert page.problems == []


def test_root_is_accessible_to_those_who_stay_on_it(visit, article_url):
    def without_scripts(route):  # axe cannot run where scripts are switched off
        body = re.sub(r"<script>.*?</script>", "", route.fetch().text(), flags=re.DOTALL)
        route.fulfill(body=body, content_type="text/html")

    page = visit(article_url, before=lambda page: page.route(article_url, without_scripts))
    assert audit(page) == []
    assert (page.url, page.problems) == (article_url, [])


def test_specimen_is_accessible_quiet_and_fits(visit, specimen_url):
    page = visit(specimen_url + "en/elements/")
    assert audit(page) == []
    assert page.problems == []


def test_the_audit_finds_one_faint_text_among_many(visit, specimen_url):
    page = visit(specimen_url + "en/second/")
    texts = "<p>Plain</p>" * 5
    odd = '<p style="color: #222">Lost in the dark</p><div style="background: #333"><p>Lost in the light</p></div>'
    page.locator(".text").evaluate("(text, html) => (text.innerHTML = html)", texts + odd + texts)
    found = {(scheme, rule, re.sub("<.*?>", "", html)) for _, scheme, rule, html in audit(page)}
    assert found == {(scheme, "color-contrast", f"Lost in the {scheme}") for scheme in ("light", "dark")}


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("path", CHAPTERS)
def test_chapter_is_light(visit, article_url, path, width):
    page = visit(article_url + path, width)
    page.evaluate(UNFOLD)
    page.evaluate(LOAD_PICTURES)
    page.evaluate("scrollTo(0, document.body.scrollHeight), document.fonts.ready")
    weights = {response.url: len(gzip.compress(response.body(), 6)) for response in page.responses}
    print(f"{path} at {width} px: {sum(weights.values()) / 1000:.1f} kB")
    assert any(url.endswith(".svg") and "favicon" not in url for url in weights)
    assert [url for url in weights if url.endswith(".woff2")] == [], "a rare character: add it in tools/cut_fonts.py"
    assert sum(weights.values()) <= BUDGET, weights


def check_figure_text_is_legible(page):
    images = page.locator("article .picture img").all()
    assert images
    for image in images:
        address = image.evaluate("(image) => image.currentSrc")
        svg = page.request.get(address).text()
        points_wide = float(re.search(r'viewBox="\S+ \S+ ([\d.]+)', svg)[1])
        # matplotlib draws each text from glyphs 100 units tall, in a group that scales them to points.
        scales = re.findall(r"scale\(([\d.]+) -[\d.]+\)", svg)
        assert min(map(float, scales)) * 100 * image.bounding_box()["width"] / points_wide >= 11, address


@pytest.mark.parametrize("path", TEXTS)
def test_all_can_be_read_on_a_phone_without_scripts(visit, article_url, path):
    page = visit(article_url + path, 360, java_script_enabled=False)
    for summary in page.locator("article summary").all():
        summary.press("Enter")
    parts = "article :is(h1, h2, p, li, td, math, img, figcaption, .reason)"
    assert page.locator(parts).filter(visible=False).all_text_contents() == []
    assert page.locator("article").count() == page.locator("article h1").count() == 1
    assert page.locator("article nav").count() == 0
    assert page.locator("article math").count() > 0
    assert page.locator(".quiz .right .reason").count() >= (3 if path in CHAPTERS else 0)
    assert page.evaluate(SIDEWAYS) == 0
    check_figure_text_is_legible(page)


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("path", ["vi/", "en/sigmoid/", "vi/loss/"])
def test_nothing_jumps_on_a_slow_line(visit, article_url, path, width):
    def slow_down(page):
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        line = {"offline": False, "latency": 100, "downloadThroughput": 600_000, "uploadThroughput": 100_000}
        network.send("Network.emulateNetworkConditions", line)
        page.add_init_script(NOTE_SHIFTS)

    page = visit(article_url + path, width, before=slow_down)
    page.evaluate("document.fonts.ready")
    for _ in range(6):
        page.evaluate(f"scrollBy(0, innerHeight), {FRAMES}")
    assert page.evaluate("shifts") == []
