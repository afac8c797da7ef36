"""Figures as people draw them, with pyplot, pandas and seaborn: one build, and what each looks like."""

import base64
import io
import json
import re
import tomllib
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from harness import REPOSITORY, Project, served

PALETTE = tomllib.loads((REPOSITORY / "recounted/theme/palette.toml").read_text())
# Each script prints the text and the box of each label of its last drawing, which is the phone's.
SCRIPT = """
import json, numpy as np, matplotlib.pyplot as plt
from matplotlib.text import Text
{imports}
random = np.random.default_rng(0)
z = np.add.outer(np.arange(9.0), np.arange(9.0))
birds = dict(kind=list("abc") * 20, place=list("uvwxyz") * 10, x=random.normal(size=60), y=random.normal(size=60))

def draw(fig, t):
    result = plot(fig)
    figure, labels, draw_text = plt.gcf(), [], Text.draw
    def watch(text):
        def note(renderer):
            draw_text(text, renderer)
            if text.get_visible() and text.get_text():
                labels.append([text.get_text(), text.get_rotation(), *Text.get_window_extent(text).extents])
        text.draw = note
    def begin(renderer):
        for text in figure.findobj(Text):
            watch(text)
    figure.patch.draw = begin
    figure.canvas.mpl_connect("draw_event", lambda _: print("LABELS " + json.dumps([{name!r}, labels]) + "\\n", end=""))
    return result

def plot(fig):
    {code}
"""
DARK = {
    "pyplot": "plt.plot([1, 3]); plt.axhline(2, color='gray'); plt.tight_layout(); plt.show()",
    "prices": "plt.bar(['$0-$5', '$5-$10'], [1e9, 2e9]); plt.title('from $5 to 10% of $10'); plt.ylabel('$x^2$')",
    "pie": "plt.pie([2, 3], autopct='%d')",
    "regions": "plt.contourf(z, [0, 8, 16], colors=['C0', 'C1'])",
    "multiples": "[ax.plot(range(1995, 2021), range(26)) for ax in fig.subplots(3, 3, sharex=True, sharey=True).flat]",
    "notebook": "plt.figure(figsize=(14, 6)); plt.plot([0, 1]); plt.title('A long heading ' * 6); plt.close()",
    "names": "plt.barh([f'Department {n}' for n in range(30)], range(30))",
    "histograms": "pd.DataFrame(birds).hist()",
    "months": "pd.Series(range(48), pd.period_range('2019-01', periods=48, freq='M')).plot()",
    "zone": "plt.plot(pd.date_range('2024-03-01 08:00', periods=9, freq='h', tz='+07:00'), range(9))",
    "facets": "return sns.relplot(birds, x='x', y='y', hue='kind', col='place', col_wrap=3)",
    "joint": "return sns.jointplot(birds, x='x', y='y')",
}
PLATED = {
    "greys": "plt.pcolormesh(z, cmap='Greys'); plt.colorbar(); fig.tight_layout()",
    "yes or no": "plt.contourf(z, [0, 8, 16], colors=['white', 'black'])",
    "gray": "plt.contourf(z, 16, cmap='gray'); plt.axis('off')",
    "legend": "[plt.plot(random.random(20), label=f'Series {n}') for n in range(12)]; plt.legend()",
    "navy": "plt.plot([0, 1], color='navy')",
    "hatched": "plt.bar([0], [1], hatch='/')",
    "dense": "plt.scatter(*random.normal(size=(2, 50_000)), s=1)",
    "theme": "sns.set_theme(); plt.plot([0, 1])",
    "box": "sns.boxplot(birds, x='kind', y='y')",
    "heat": "sns.heatmap(z * 1000, annot=True, fmt='.0f')",
}


class Gallery:
    def __init__(self, project, printed):
        self.project = project
        self.labels = dict(map(json.loads, re.findall("LABELS (.*)", printed)))

    def texts(self, name):
        return [label[0] for label in self.labels[name]]

    def phone(self, name, scheme="light"):
        """The SVG that a phone is sent."""
        picture = self.project.select(f"img[alt='{name}']")[0].parent
        chosen = [s["srcset"] for s in picture.select("source") if ("dark" in s["media"]) == (scheme == "dark")]
        return (self.project.site / "en/page" / [*chosen, picture.img["src"]][0].replace("%20", " ")).read_text()

    def size(self, name):
        return tuple(map(int, re.search(r'width="(\d+)" height="(\d+)"', self.phone(name)).groups()))


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    files = {"content/site.toml": 'languages = ["en"]\ntitle = "Notes"', "content/page/clear.png": clear_image()}
    text = "![A file](clear.png){alt='file'}"
    for name, code in (DARK | PLATED).items():
        imports = "import seaborn as sns" if "sns." in code else "import pandas as pd" if "pd." in code else ""
        files[f"content/page/figures/{name}.py"] = SCRIPT.format(name=name, code=code, imports=imports)
        text += f'\n\n![C](<figures/{name}.py>){{alt="{name}"}}'
    project = Project(tmp_path_factory.mktemp("gallery")).write(files, en=text)
    printed = project.build(env={})
    assert "Warning" not in printed
    return Gallery(project, printed)


def clear_image():
    Image.new("RGBA", (40, 40)).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def test_a_dark_copy_is_made_only_if_it_says_the_same(gallery):
    for name in DARK:
        dark = gallery.phone(name, "dark")
        assert PALETTE["dark"]["ink"] in dark and PALETTE["light"]["ink"] not in dark, name
    for name in PLATED:
        dark = gallery.phone(name, "dark")
        plate = f"background: {PALETTE['light']['paper']}"
        assert plate in dark and dark.replace(plate, "background: none") == gallery.phone(name), name
    assert "fill: #ffffff" in gallery.phone("yes or no")
    assert f'<g style="fill: {PALETTE["dark"]["paper"]}" transform' in gallery.phone("pie", "dark")


def test_figures_are_of_a_sane_size(gallery):
    assert [name for name in DARK | PLATED if len(gallery.phone(name)) > 300_000] == []
    assert [name for name in DARK | PLATED if gallery.size(name)[0] > 455] == ["heat"]  # its numbers need the room
    assert gallery.size("multiples")[1] < 1000 and gallery.size("facets")[1] < 700


def test_no_label_runs_into_another(gallery):
    for name in gallery.labels.keys() - {"pie"}:
        upright = [(text, *box) for text, angle, *box in gallery.labels[name] if angle % 90 == 0]
        for one, other in combinations(upright, 2):
            overlap = np.minimum(one[3:], other[3:]) - np.maximum(one[1:3], other[1:3])
            assert min(overlap) < 0.5, (name, one, other)
    assert sum(text.startswith("Department") for text in gallery.texts("names")) == 30
    assert len(gallery.labels) >= len(DARK | PLATED) - 1


def test_a_legend_with_no_free_corner_goes_under_the_plot(gallery):
    entries = [label for label in gallery.labels["legend"] if label[0].startswith("Series")]
    ticks = [label for label in gallery.labels["legend"] if label not in entries]
    assert len(entries) == 12 and max(entry[5] for entry in entries) < min(tick[3] for tick in ticks)


def test_ticks_are_those_that_a_reader_expects(gallery):
    assert "2B" in gallery.texts("prices") or "2 billion" in gallery.texts("prices")
    assert gallery.texts("months")[:4] == ["2019", "2020", "2021", "2022"]
    assert "12:00" in gallery.texts("zone") and "03:00" not in gallery.texts("zone")
    assert gallery.texts("multiples").count("2000") == 2  # under each of two columns


def test_prices_are_not_math(gallery):
    assert gallery.phone("prices").count('href="#DejaVuSans-7"') == 6  # the dollar sign
    assert "Oblique" in gallery.phone("prices")


def test_in_the_dark_bands_have_no_seams_and_a_clear_image_has_paper(gallery, browser):
    with served(gallery.project.site) as url, browser.new_page(color_scheme="dark") as page:
        page.goto(url + "en/page/")
        assert (
            page.locator("img[alt=file]").evaluate("i => getComputedStyle(i).backgroundColor") == "rgb(255, 255, 255)"
        )
        page.set_content(
            f'<img src="data:image/svg+xml;base64,{base64.b64encode(gallery.phone("gray").encode()).decode()}">'
        )
        pixels = np.array(Image.open(io.BytesIO(page.locator("img").screenshot())).convert("L"), int)
    row = pixels[len(pixels) // 2, 100:400]
    assert np.ptp(row) > 50 and (np.diff(row) >= 0).all()
