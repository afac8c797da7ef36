"""What large data and live numbers add to a build: each beside the same project without them."""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import measure

BUILD = "recounted build --strict"
FRAME = """import numpy as np, pandas as pd
frame = pd.DataFrame(np.random.default_rng(0).random((1_000_000, 10)), columns=list("abcdefghij"))
mean = frame.a.mean()
"""
GROWTH = """import numpy as np
from recounted import live, slider

def growth(rate):
    balance = 1000 * (1 + rate) ** np.arange(11)
    return {"rate": rate, "balance": balance, "last": balance[-1]}
"""
PARAGRAPH = """At RATE a year you end with {{ growth.last | fixed(0) }}.
{% if growth.last > 2000 %}That is more than double.{% endif %} {{ claim(growth.last >= 1000) }}You never lose.
"""
RATE, CONTROL = "{{ growth.rate | percent(2) }}", '{{ control(growth.rate | percent(2), "Interest") }}'
PROSE = "".join(f"\nA paragraph with *some* words, {{{{ {n} }}}} and $x^2$.\n" for n in range(100))
FIGURE = """import values

def draw(fig, t):
    fig.subplots().plot(values.growth["balance"] * SCALE)
    fig.axes[0].set_xlabel(t(en="Years", vi="Năm"))
"""

Rows = Iterator[tuple[str, float]]


def project(root: Path, values: str, text: str, figures: int = 0) -> Path:
    (page := root / "content/page").mkdir(parents=True)
    (root / "content/site.toml").write_text('languages = ["en", "vi"]\ntitle = "Costs"\n')
    files = {f"f{n}.py": FIGURE.replace("SCALE", str(1 + n / 50)) for n in range(figures)}
    text += "".join(f'\n![Growth]({name}){{alt="A curve"}}\n' for name in files)
    for name, source in (files | {"values.py": values, "en.md": text, "vi.md": text}).items():
        (page / name).write_text(source, "utf-8")
    return root


def large_file(folder: Path) -> Rows:
    for megabytes in (0, 500):
        root = project(folder / str(megabytes), "x = len(open('data.bin', 'rb').read(1))", "{{ x }}")
        (root / "content/page/data.bin").write_bytes(b"x" * megabytes * 10**6)
        time.sleep(0.1)
        measure.seconds_to_run(BUILD, root)
        seconds = statistics.median(measure.seconds_to_run(BUILD, root) for _ in range(5))
        yield f"no change, with a data file of {megabytes} MB", seconds


def large_frame(folder: Path) -> Rows:
    root, python = project(folder, FRAME, "{{ mean }}"), f"{sys.executable} content/page/values.py"
    yield "frame: plain Python", measure.seconds_to_run(python, root)
    yield "frame: cold", measure.seconds_to_run(BUILD, root)
    (root / "content/page/en.md").write_text("It is {{ mean }}.")
    yield "frame: prose edit", measure.seconds_to_run(BUILD, root)
    yield "frame: plain Python, peak MB", measure.peak_megabytes(python, root)
    yield "frame: cold, peak MB", measure.peak_megabytes(f"{BUILD} --fresh", root)


def live_numbers(folder: Path) -> Rows:
    def sliding(stops: int) -> str:
        return f"{GROWTH}growth = live(rate=slider(0, {(stops - 1) / 5000}, step=0.0002, start=0))(growth)"

    still, fixed, moving = f"{GROWTH}growth = growth(0)", *(PARAGRAPH.replace("RATE", tag) for tag in (RATE, CONTROL))
    for name, values, text, figures in (
        ("a still paragraph", still, fixed + PROSE, 0),
        ("the same at 1,000 settings", sliding(1000), moving + PROSE, 0),
        ("50 still figures", still, fixed, 50),
        ("one figure at 50 settings", sliding(50), moving, 1),
    ):
        yield f"cold: {name}", measure.seconds_to_run(BUILD, project(folder / name, values, text, figures))


if __name__ == "__main__":
    results = defaultdict(list)
    for _ in range(3):
        for rows in (large_file, large_frame, live_numbers):
            with tempfile.TemporaryDirectory() as scratch:
                for row, figure in rows(Path(scratch)):
                    results[row].append(figure)
    for row, figures in results.items():
        print(f"| {row} | {statistics.median(figures):.3f} |")
