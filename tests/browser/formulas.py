"""What every engine must draw on the specimen's page of operators. It is judged by ink, since their boxes differ."""

from io import BytesIO
from itertools import pairwise

import numpy as np
from PIL import Image

EM = 20
READY = f"""(document.querySelector(".opening").hidden = true, document.body.style.fontSize = "{EM}px",
    [...document.fonts].some((face) => face.family.includes("Stretchy") && face.status === "loaded"))"""


def runs(line):
    """The start and end of each stretch of ink."""
    return np.flatnonzero(np.diff(line, prepend=False, append=False)).reshape(-1, 2)


def check_operators(run, screenshot):
    """`run` evaluates an expression in the page, of which `screenshot` is a PNG."""
    page = np.array(Image.open(BytesIO(screenshot)).convert("L")) < 200

    def ink(selector, margin=0):
        boxes = run(f"[...document.querySelectorAll('{selector}')].map((it) => it.getBoundingClientRect().toJSON())")
        rows = [slice(round(box["top"]) - margin, round(box["bottom"]) + margin) for box in boxes]
        return [page[row, round(box["left"]) : round(box["right"])] for row, box in zip(rows, boxes, strict=True)]

    def width_of_band(part, which):
        top, bottom = runs(part.any(axis=1))[which]
        return part[top:bottom].any(axis=0).sum()

    accented = ink("#eq-accents mover", margin=4)
    assert [width_of_band(part, 0) > 0.75 * part.shape[1] for part in accented] == [True] * 5
    assert [width_of_band(arrow, -1) > 2.5 * EM for arrow in ink("#eq-arrows math > mrow", margin=4)] == [True] * 2
    assert [part.any(axis=1).sum() > 1.2 * EM for part in ink("#eq-large mo", margin=4)] == [True] * 6
    assert [part.any(axis=1).sum() > 1.5 * EM for part in ink("#eq-sans mo", margin=4)] == [True] * 2
    hat, letter = runs(ink("#eq-hat .formula")[0].any(axis=1))
    assert letter[0] - hat[1] < 0.2 * EM, "the hat floats"
    gaps = [after[0] - before[1] for before, after in pairwise(runs(ink("#eq-sum .formula")[0].any(axis=0)))]
    assert min(gaps[0], gaps[-1]) >= 0.15 * EM, "∑ has no room"
    assert "sans-serif" in run("getComputedStyle(document.querySelector('#eq-sans mtext > *')).fontFamily")
