"""Claims that hold, but not for the numbers as their paragraph shows them: "5% is higher than 5%"."""

import operator
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from recounted.markup.spans import MARKER, Passage, Span
from recounted.template.printed import Comparison, Printed

# Rounding cannot part equal numbers, so equality is not here.
TESTS = {"lt": operator.lt, "lteq": operator.le, "gt": operator.gt, "gteq": operator.ge, "ne": operator.ne}
ROUNDED = re.compile(r"([-+]?[\d.]+(?:e-?\d+)?)(%?)")
Shown = dict[float, dict[float, tuple[str, set[str]]]]  # by value, then by its rounding: the text, and its names


def hidden_claims(passages: list[Passage], spans: list[Span]) -> Iterator[tuple[int, str]]:
    return hidden_in(claims_by_text(passages, spans), spans)


def claims_by_text(passages: list[Passage], spans: list[Span]) -> list[tuple[str, list[int]]]:
    """Return each text that has claims, and their spans. One on a line of its own belongs to the text that follows."""
    by_last_row: dict[int, list[Passage]] = defaultdict(list)  # a table's row has several
    for passage in passages:
        by_last_row[passage.row + len(passage.lines) - 1].append(passage)
    rows, claims = sorted(by_last_row), defaultdict(list)
    for index, span in enumerate(spans):
        if span.kind == "claim" and (place := bisect_left(rows, span.row)) < len(rows):
            claims[rows[place]].append(index)
    return [("".join(text for each in by_last_row[row] for _, text in each.lines), own) for row, own in claims.items()]


def hidden_in(claims: list[tuple[str, list[int]]], spans: list[Span]) -> Iterator[tuple[int, str]]:
    for text, own in claims:
        shown = _shown(text, spans)
        for claim in (spans[index] for index in own):
            for comparison in claim.printed.comparisons:
                if texts := _contradiction(comparison, shown, claim.printed):
                    problem = f"the claim {claim.printed.expression} holds, but not for {texts} as shown"
                    yield claim.line, f"{problem}; show more digits, or soften the sentence"


def _shown(text: str, spans: list[Span]) -> Shown:
    shown: Shown = defaultdict(dict)
    for printed in _values(text, spans):
        values = printed.value if printed.kind == "numbers" else [printed.value] * (printed.kind == "number")
        for value, plain in zip(values, printed.plain.split(","), strict=False):
            if found := ROUNDED.fullmatch(plain):
                rounded = float(Decimal(found[1]).scaleb(-2 if found[2] else 0))
                _, names = shown[value].setdefault(rounded, (printed.text if len(values) == 1 else plain, set()))
                names |= _roots(printed)
    return shown


def _values(text: str, spans: list[Span]) -> Iterator[Printed]:
    for span in (spans[int(index)] for index in MARKER.findall(text)):
        yield from [span.printed] if span.place in ("text", "math") else []
        yield from _values(span.text, spans)


def _roots(printed: Printed) -> set[str]:
    return {re.split(r"[.\[]", name)[0] for name in printed.names}


def _contradiction(comparison: Comparison, shown: Shown, claim: Printed) -> str:
    """Return the two numbers as shown, if in no form that is shown do they compare as the claim found."""

    def forms(value: float) -> dict[float, str]:
        own = {rounded: text for rounded, (text, names) in shown.get(value, {}).items() if names & _roots(claim)}
        return {value: f"{value:g}"} if value in comparison.givens else own

    if not (test := TESTS.get(comparison.sign)) or comparison.left == comparison.right:
        return ""
    left, right, outcome = forms(comparison.left), forms(comparison.right), test(comparison.left, comparison.right)
    if not (left and right) or any(test(one, other) == outcome for one in left for other in right):
        return ""
    return f"{next(iter(left.values()))} and {next(iter(right.values()))}"
