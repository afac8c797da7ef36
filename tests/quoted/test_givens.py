"""No number gets into the article without being computed, unless it is declared here: chosen, or part of a name.

The build lets a whole number of one or two digits pass, and any constant in a tag. A typed count would be one.
"""

import re
from collections import Counter

import pytest

from harness import REPOSITORY
from recounted.markup.scanner import scan

GIVENS = {
    # Constants inside {{ … }} and {% … %}, other than those of claims, subscripts and the digits to show.
    "tags": {
        "": "",
        "score": "0.5",  # the threshold
        "sigmoid": "0.5 1",  # the threshold; the whole number before `first_one`
        "loss": "0.5",  # the threshold
        "beyond": "0.5",  # the threshold, and the middle of a ramp
    },
    # Prose, captions and alt text. The classes and the ends of a probability are 0 and 1.
    "prose": {
        "": "3 4 6",  # chapters of the works cited
        "score": "0 1 3 5 8",  # chapter 3; handwritten digits
        "sigmoid": "0 1",
        "loss": "0 1",
        "beyond": "0 1 2 3",  # versions of Keras
    },
    # Formulas, subscripts and exponents included.
    "math": {
        "": "2",
        "score": "0 1 2",
        "sigmoid": "0 1 2 99",  # the odds at the edge of the band
        "loss": "0 1 2 4",  # the slope w/4
        "beyond": "0 1 2",
    },
}
PLACES = {"math": "math", "equation": "math", "attributes": "prose"}  # of the spans that readers see
NUMERAL = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*")
NOT_A_CONSTANT = re.compile(r"\[-?\d+\]|\|\s*\w+\(\d+\)|^\{\{\s*claim\(.*")
CONTROL_LABEL = re.compile(r', "[^"]*"(?=\) }}$)')
NOT_PROSE = re.compile(r"^order: \d+|^ *\d+\. ", re.MULTILINE)


def scanned(page):
    files = sorted((REPOSITORY / "content" / page).glob("??.md"))
    return [scan(file.name, NOT_PROSE.sub("", file.read_text("utf-8"))) for file in files]


def typed_numerals(file):
    places = ["prose"]
    for piece in file.pieces:
        if piece.kind == "open":
            places.append(PLACES.get(piece.text))
        elif piece.kind == "close":
            places.pop()
        elif piece.kind == "tag":
            yield from (("tags", numeral) for numeral in NUMERAL.findall(NOT_A_CONSTANT.sub("", piece.text)))
        elif piece.kind == "text" and places[-1]:
            text = re.sub(r"[_,]|\\[a-z]+", " ", piece.text) if places[-1] == "math" else piece.text
            yield from ((places[-1], numeral) for numeral in NUMERAL.findall(text))


@pytest.mark.parametrize("page", GIVENS["prose"])
def test_every_typed_numeral_is_a_declared_given(page):
    typed = {found for file in scanned(page) for found in typed_numerals(file)}
    declared = {(place, numeral) for place, pages in GIVENS.items() for numeral in pages[page].split()}
    assert not typed - declared, "if it is a result, compute it in values.py; if it is a given, declare it here"
    assert not declared - typed, "nothing types it any more, so remove it here"


@pytest.mark.parametrize("page", GIVENS["prose"])
def test_the_languages_quote_the_same_values_equally_often(page):
    texts = ([CONTROL_LABEL.sub("", tag.text) for tag in file.tags] for file in scanned(page))
    first, *others = (Counter(text for text in own if "|" in text or '"' not in text) for own in texts)
    assert others and all(other == first for other in others), "is one of them typed in a language?"


def test_these_are_all_the_pages():
    folders = {file.parent for file in (REPOSITORY / "content").rglob("en.md")}
    assert folders == {REPOSITORY / "content" / page for page in GIVENS["prose"]}
