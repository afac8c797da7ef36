"""Numbers that were typed where they should have been computed."""

import re
from collections.abc import Iterator

lazy from babel import Locale

from recounted.markup.spans import MARKER, Span, is_literal

NUMBER = re.compile(r"(?<![\w.#])(?:\d++|(?=\.\d))(?>(?:(?:[.,]|\{,\})\d++)*)(?:e[-+−]?\d++)?(?:(?:\s|\\,)?\\?%)?")
DIGIT = re.compile(r"\d")
SIGN_BEFORE = re.compile(r"(?:(?<![\w%])\\?%|[€£¥₫₹₩₽₺]\s?)\Z")  # a lone dollar may be a price in passing, or TeX's
YEAR = re.compile(r"(19|20)\d\d")
THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")
LAYOUT_TEX = re.compile(
    r"\\(?:[hv]space|m?kern|rule|color|textcolor)\*?(?:\[\w*\])?\{[^{}]*\}|\\\\\[[^\]]*\]|\\[a-zA-Z]+|(?<!\d)[a-zA-Z]"
)
INDEX_PAIR = re.compile(r"(?<=_\{)(\d+),(?=\d)")
READ_ATTRIBUTE = re.compile(r"""\b(?:alt|title)=("[^"]*"|'[^']*')""")
SYMBOLS = (
    *"‰€£¥₫₹₩₽₺",
    "°C",
    "°F",
    "USD",
    "EUR",
    "VND",
    "kg",
    "mg",
    "km",
    "cm",
    "mm",
    "ml",
    "ms",
    "kWh",
    "km/h",
    "mph",
)
# Those that CLDR lacks.
SPELLINGS = ("per cent", "percentage point", "bn", "phần trăm", "điểm phần trăm", "phần nghìn", "ngàn", "tỉ", "đồng")
MEASURES = ("concentr-percent", "mass-gram", "mass-kilogram", "length-millimeter", "length-meter", "length-kilometer")


def unit_words(locale: str) -> list[str]:
    """Return a language's words for percent, million and the like."""
    data = Locale.parse(locale)
    scales = [form.pattern for forms in data.compact_decimal_formats["long"].values() for form in forms.values()]
    measures = [
        form for unit in MEASURES for form in data._data["unit_patterns"].get(unit, {}).get("long", {}).values()
    ]
    words = {re.sub(r"\{0\}|[0']", "", pattern).strip() for pattern in scales + measures}
    return sorted(words - {""} | {*SYMBOLS, *SPELLINGS})


class TypedNumbers:
    def __init__(self, spans: list[Span], decimal_mark: str, units: list[str]) -> None:
        self._spans, self._has_decimal_comma = spans, decimal_mark == ","
        self._unit = re.compile(rf"[\s-]?(?:{'|'.join(map(re.escape, sorted(units, key=len, reverse=True)))})s?(?!\w)")

    def find(self, text: str, line: int) -> Iterator[tuple[int, str]]:
        """Yield the line and text of each, in one line of prose and in the formulas and alt text that it holds."""
        for index in MARKER.findall(text):
            span = self._spans[int(index)]
            if span.kind in ("math", "named math", "equation") and not is_literal(span.attributes):
                tex = INDEX_PAIR.sub(r"\1 ", LAYOUT_TEX.sub(" ", MARKER.sub(" ", span.text)))
                for number, row in enumerate(tex.split("\n"), span.line):
                    yield from ((number, found) for found in self._in_row(row, is_math=True))
            elif span.kind in ("attributes", "element"):
                for words in READ_ATTRIBUTE.findall(span.text):
                    yield from self.find(words, span.line)
        prose = MARKER.sub("\ufffc", text).replace("&nbsp;", " ")
        if not self._has_decimal_comma:
            prose = re.sub(r"(?<=[(\[{]\d),(?=\d\b)", " ", prose)  # the pair (0,1)
        yield from ((line, found) for found in self._in_row(prose, is_math=False))

    def _in_row(self, text: str, is_math: bool) -> Iterator[str]:
        for found in NUMBER.finditer(text) if DIGIT.search(text) else ():
            number = found[0]
            commas = number.replace("{,}", "").count(",")
            is_list = (
                commas and not THOUSANDS.match(number) and (commas > 1 or (is_math and not self._has_decimal_comma))
            )
            sign = SIGN_BEFORE.search(text, max(found.start() - 2, 0), found.start())
            unit = None if is_math else self._unit.match(text, found.end())
            if number.isdigit() and (sign or unit) and (len(number) < 3 or YEAR.fullmatch(number)):
                yield f"{sign[0] if sign else ''}{number}{unit[0] if unit else ''}"
                continue
            for part in re.split(r",(?!\})", number) if is_list else [number]:
                if not part.isdigit() or (len(part) >= 3 and not YEAR.fullmatch(part)):
                    yield part
