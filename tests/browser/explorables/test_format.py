"""The kit writes numbers as the build does. This also shows the kit at work outside the article."""

import random

from harness import served

STYLES = {"": "number(x)", "| fixed(0)": "fixed(x, 0)", "| fixed(2)": "fixed(x, 2)", "| percent(1)": "percent(x, 1)"}
EDGES = [0.0, -0.0, -0.001, 0.005, 0.125, 2.675, -1.5, 1.005, 0.1 + 0.2, 0.0285, 9999.995, 7381.0, 12345.0, 999999.5]
EDGES += [1234567.891, 0.0001, 0.00009999995, 5.551e-17, 1e15, 999999999999999.9, 1.2345675e21, 5e-324, [0.5, -1.5]]
LANGUAGES = ["en", "vi", "hi", "fr", "tr"]
MODULE = """
export default function (ui, { samples }) {
  const { number, fixed, percent } = ui.format;
  window.written = samples.flatMap((x) => [%s]);
  ui.show(() => {});
}
"""


def test_the_kit_prints_what_the_build_prints(project, new_page):
    chance = random.Random(0)
    samples = EDGES + [
        round(chance.uniform(-1, 1), chance.randrange(1, 17)) * 10 ** chance.randrange(-6, 9) for _ in range(150)
    ]
    text = '![Plot](figures/plot.py){alt="Plot" explorable="numbers.js"}\n\n{% for x in samples %}\n'
    text += "".join(f"- {{{{ x {style} }}}}\n" for style in STYLES) + "{% endfor %}\n"
    project.write(
        {
            "content/site.toml": f"languages = {LANGUAGES}\n[title]\n"
            + "".join(f'{code} = "A"\n' for code in LANGUAGES),
            "content/page/numbers.js": MODULE % ", ".join(STYLES.values()),
            "content/page/numbers.py": "import values\n\ndef data(t):\n    return {'samples': values.samples}\n",
            **{f"content/page/{language}.md": text for language in LANGUAGES},
        },
        values=f"samples = {samples}",
        figure="def draw(fig, t):\n    pass\n",
    ).build()
    page = new_page()
    with served(project.site) as url:
        for language in LANGUAGES:
            page.goto(f"{url}{language}/page/")
            printed = page.locator("article li").all_text_contents()
            assert len(printed) == len(samples) * len(STYLES)
            assert page.evaluate("written") == printed
