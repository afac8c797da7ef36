"""Figures: drawn for each language, screen and colour scheme, with nothing clipped."""

import json
import re
import tomllib

import pytest

from harness import REPOSITORY, served, snapshot

PALETTE = tomllib.loads((REPOSITORY / "recounted/theme/palette.toml").read_text())
SHOW = '![Caption](figures/plot.py){alt="A line"}'
ELSEWHERE = "plot.py:1: this draws on a figure other than fig"


def script(*lines):
    return "import values\nimport numpy as np\ndef draw(fig, t):\n" + "".join(f"    {line}\n" for line in lines)


def svg(project, language="en", selector="img", attribute="src"):
    return (project.site / language / "page" / project.select(selector, language)[0][attribute]).read_text()


def test_a_figure_is_numbered_captioned_sized_and_referred_to(project):
    text = 'See @fig-plot.\n\n![Up to {{ top }}, on *$y$* [a](#top).](figures/plot.py){alt="To {{ top }} on $y^2$"}'
    figure = script("fig.subplots().plot([0, values.top])")
    project.write(values="top = 2.5", figure=figure, md=text).build("--strict")
    assert project.text("vi").endswith("See Hình 1. Hình 1. Up to 2,5, on y a.")
    image = project.select("figure#fig-plot img", "vi")[0]
    assert (image["alt"], image["loading"], image["width"]) == ("To 2,5 on y^2", "lazy", "442")


def test_ticks_and_labels_follow_the_language(project):
    figure = """
from matplotlib.ticker import PercentFormatter
def draw(fig, t):
    ax = fig.subplots()
    ax.set(xticks=[-0.5, 0, 0.25], yticks=[0, 0.125], title=t(en="Score", vi="Điểm") + t.fixed([2.675, 1], 2))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    def tell(_):
        print([label.get_text() for label in (*ax.get_xticklabels(), *ax.get_yticklabels(), ax.title)])
    fig.canvas.mpl_connect("draw_event", tell)
"""
    printed = project.write(figure=figure, md=SHOW).build(env={})
    assert "['−0.50', '0.00', '0.25', '0.0%', '12.5%', 'Score2.68, 1.00']" in printed
    assert "['−0,50', '0,00', '0,25', '0,0%', '12,5%', 'Điểm2,68; 1,00']" in printed


@pytest.mark.parametrize(("top", "draws"), [(100, 1), (1, 2)])
def test_a_figure_that_shows_nothing_of_the_language_is_drawn_once(project, top, draws):
    figure = script("print('drawing')", f"fig.subplots().plot([0, {top}], [0, {top}])")
    assert project.write(figure=figure, md=SHOW).build(env={}).count("drawing") == draws
    assert (svg(project, "en") == svg(project, "vi")) == (draws == 1)


def test_the_dark_copy_swaps_the_palette_and_black(project):
    project.write(
        figure=script("ax = fig.subplots()", "ax.plot([1], 'C1o')", "ax.plot([0, 1], color='k')"), md=SHOW
    ).build()
    light, dark = svg(project), svg(project, selector="source[media*=dark]", attribute="srcset")
    for scheme, image in (("light", light), ("dark", dark)):
        assert set(re.findall("#[0-9a-f]{6}(?![\\w-])", image)) == {
            PALETTE[scheme][name] for name in ("ink", "muted", "C1")
        }


def test_panels_side_by_side_are_stacked_for_a_phone(project):
    figure = script(
        "(a, b), (c, d) = fig.subplots(2, 2, sharey=True)", "a.plot([0, 50])", "assert d.get_ylim()[1] > 50"
    )
    project.write(figure=figure, md=SHOW).build()
    desk, phone = project.select("figure.wide img")[0], project.select("source[media='(max-width: 600px)']")[0]
    assert int(desk["width"]) > int(desk["height"])
    assert int(phone["width"]) == 442 and int(phone["height"]) > 1000


def test_figures_see_arrays_and_records_and_cannot_change_them(project):
    values = """
import numpy as np
from dataclasses import dataclass
@dataclass
class Fit:
    w: np.ndarray
fit, names = Fit(np.arange(4, dtype=np.float32).reshape(2, 2).T), np.array(["a", "b"])
"""
    checks = [
        "assert values.fit.w.dtype == np.float32 and values.fit.w[0, 1] == 2",
        "assert (values.names == 'a').sum() == 1",
    ]
    project.write(values=values, figure=script(*checks, "fig.subplots()"), md=SHOW).build()
    assert "read-only" in project.write(figure=script("values.fit.w[0] = 1")).fail()
    assert "read-only" in project.write(figure=script("values.fit = 1")).fail()


@pytest.mark.parametrize(
    ("figure", "message"),
    [
        (script("fig.subplots().set_xlabel(t(en='Score'))"), "plot.py:4: t(en=…) has no text for vi"),
        (script("values.tpo"), "plot.py:4: AttributeError: values has no 'tpo'; did you mean 'top'?"),
        (script("t.fixed(np.nan, 1)"), "plot.py:4: t.fixed cannot show nan"),
        (script("fig.subplots().set_title('数')"), "plot.py:1: a label has a letter that the font lacks"),
        (script("fig.subplots().set_title('$数$')"), "plot.py:1: a label has a letter that the font lacks"),
        (script("import matplotlib.pyplot as plt", "fig.subplots()", "plt.subplots()[1].plot([1])"), ELSEWHERE),
        (script("from matplotlib.figure import Figure", "Figure().subplots().plot([1])"), ELSEWHERE),
        (script("return {'data': []}"), "plot.py:1: draw left fig empty, and the dict that it returned is no"),
        (script("fig.subplots().set_title('a', family='No Such')"), "plot.py:1: Font family 'No Such' not found"),
        (
            script("fig.subplots().plot([f'n{n}' for n in range(350)])"),
            "inches long to show all its labels; show fewer",
        ),
        ("x = 1", "plot.py:1: this script must define a function draw(fig, t)"),
    ],
)
def test_a_fault_in_a_figure_names_its_place(project, figure, message):
    assert message in project.write(values="top = 1", figure=figure, md=SHOW).fail()


def test_a_figure_that_no_page_shows_is_not_run(project):
    text = f"<!-- {SHOW} -->\n\n{{% if false %}}\n{SHOW}\n{{% endif %}}"
    assert "ran 0 scripts" in project.write(figure="1 / 0", md=text).build()


def test_a_matplotlibrc_changes_nothing(project):
    project.write(figure=script("fig.subplots().plot([0, 1])"), md=SHOW).build()
    before = snapshot(project.site)
    project.write({"matplotlibrc": "lines.linestyle: --", "content/page/matplotlibrc": "lines.linestyle: --"})
    project.build("--fresh")
    assert snapshot(project.site) == before


AWKWARD = {
    "long ticks": ["fig.subplots().barh(['A very long name of a category', 'b'], [1, 2])"],
    "titles": ["fig.subplots().set(title='Ước lượng\\nở đây', xlabel='x\\ny\\nz', ylabel='a\\nb', ylim=(0, 123456))"],
    "legend outside": ["ax = fig.subplots()", "ax.plot([1], label='Model')", "ax.legend(loc=2, bbox_to_anchor=(1, 1))"],
    "legend above": ["ax = fig.subplots()", "ax.plot([1], label='Model')", "ax.legend(loc=3, bbox_to_anchor=(0, 1.1))"],
    "turned ticks": [
        "ax = fig.subplots()",
        "ax.bar(['A long name', 'Another'], [1, 2])",
        "ax.tick_params(rotation=60)",
    ],
    "colour bar": ["fig.colorbar(fig.subplots().imshow([[0, 0.5]]), label='Loss')"],
    "boxed note": ["fig.subplots().text(0.5, 1.2, 'Note', bbox={'pad': 12})"],
    "pie": ["fig.subplots().pie([1, 2], labels=['One', 'Two'], radius=1.6)"],
    "three dimensions": ["fig.add_subplot(projection='3d').set(xlabel='x', ylabel='y', zlabel='z')"],
}
# Draw the image with room around its view box, and count the pixels of ink in that room.
INK_OUTSIDE = """async (address) => {
  const text = await (await fetch(address)).text();
  const [x, y, w, h] = text.match(/viewBox="([^"]*)"/)[1].split(" ").map(Number), room = 100;
  const size = `width="${w + 2 * room}" height="${h + 2 * room}"`;
  const image = new Image();
  const roomy = text.replace(/width=.*?viewBox="[^"]*"/, `${size} viewBox="${x - room} ${y - room} ${w + 2 * room} ${h + 2 * room}"`);
  image.src = URL.createObjectURL(new Blob([roomy], { type: "image/svg+xml" }));
  await image.decode();
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const ink = () => pen.getImageData(0, 0, image.width, image.height).data.filter((v, i) => i % 4 == 3 && v > 60).length;
  const all = ink();
  pen.clearRect(room - 1, room - 1, w + 2, h + 2);
  return [all, ink()];
}"""


def test_nothing_is_clipped(project, browser):
    files = {f"content/page/figures/{name}.py": script(*lines) for name, lines in AWKWARD.items()}
    project.write(files, md="\n\n".join(f'![C](<figures/{name}.py>){{alt="{name}"}}' for name in AWKWARD)).build()
    with served(project.site) as url, browser.new_page() as page:
        page.goto(url + "en/page/")
        ink = {image["alt"]: page.evaluate(INK_OUTSIDE, image["src"]) for image in project.select("img")}
    assert all(total > 500 for total, _ in ink.values())
    assert {name: outside for name, (_, outside) in ink.items()} == dict.fromkeys(AWKWARD, 0)


def test_an_explorable_gets_its_modules_data_and_words(project):
    files = {
        "content/page/toy.js": 'import { f } from "../lib/f.js";\nexport default f;',
        "content/lib/f.js": "export const f = () => {};",
        "content/page/toy.py": "import values\ndef data(t): return {'x': values.x, 'word': t(en='</script>', vi='b')}",
    }
    text = '![C](figures/plot.py){alt="A" explorable="toy.js"}'
    project.write(
        files, values="import numpy as np\nx = np.array([0.5])", figure=script("fig.subplots()"), md=text
    ).build()
    assert json.loads(project.select("figure script")[0].string) == {"x": [0.5], "word": "</script>"}
    module = project.site / "en/page" / project.select("figure")[0]["data-explorable"]
    assert (module.parent / re.search('from "(.*)"', module.read_text())[1]).read_text() == files["content/lib/f.js"]

    project.write({"content/lib/f.js": "export const f = () => 1;"}).build()
    assert not module.exists()  # its address changes with what it imports
    assert "toy.js:1: cannot use '../lib/f.js'" in project.write({"content/lib/f.js": None}).fail()


def test_bar_labels_and_dates_follow_the_language(project):
    figure = script(
        "ax = fig.subplots()",
        "days = np.arange('2024-01', '2025-01', dtype='datetime64[M]').astype('datetime64[D]')",
        "labels = ax.bar_label(ax.bar(days[[0, -1]], [3.841, np.nan]))",
        "ax.plot(days, range(12))",
        "fig.canvas.mpl_connect('draw_event', lambda _: print([x.get_text() for x in labels + ax.get_xticklabels()]))",
    )
    printed = project.write(figure=figure, md=SHOW).build(env={})
    assert "['3,841', '', '1/2024', '4/2024', '7/2024', '10/2024']" in printed and "['3.841', " in printed


def test_a_social_card_has_no_letters_that_the_font_lacks(project):
    settings = 'languages = ["en"]\ntitle = "Notes"\nurl = "https://example.org/"'
    titles = {"hindi": "गणित", "japanese": "数学の話", "same": "Notes", "plain": "Birds", "emoji": "Birds 🦤"}
    project.write({f"content/{name}/en.md": f"---\ntitle: {title}\n---\nText." for name, title in titles.items()})
    project.write({"content/site.toml": settings}).build()
    card = {name: project.page("en", name).select_one("[property='og:image']")["content"] for name in titles}
    assert card["hindi"] == card["japanese"] == card["same"] != card["plain"] == card["emoji"]
