"""TeX to MathML, with values put in afterwards so that each stays one token."""

import re
from collections.abc import Callable
from html import escape
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from recounted.base import limits
from recounted.base.faults import Mistake
from recounted.text import marks
from recounted.text.printed import Printed
from recounted.values.symbols import MINUS, RAISED_DIGITS, TIMES_TEN

CONVERTER = LatexToMathML(
    fancy_error=False,
    allow_unreliable_rendering=True,  # for \widetilde
    macros={"mbox": r"\text{#1}", "substack": r"\begin{subarray}{c}#1\end{subarray}"},
)
# While TeX is read, a value is one private-use letter.
FIRST_LETTER, LETTER = 0xF0000, "[\U000f0000-\U000ffffd]"
PUT_BACK = re.compile(f"(<msup>|<msubsup>)?<mi(?: [^>]*)?>({LETTER})</mi>|{LETTER}")
# After these, a bare minus would read as a subtraction, or as a second sign.
NEEDS_BRACKETS_AFTER = re.compile(
    r"(?:[-+*/)×·\d]|(?<![\\a-zA-Z])[a-zA-Z]+|_\{\w*\}|\\(?:cdot|times|div|pm|mp|alpha|beta|gamma|eta|lambda|mu|theta)"
    rf"|{LETTER})(?:\s|\\[,;!])*$"
)
# The page numbers its equations, so the environments that number themselves become those that do not.
UNNUMBERED = {"align": "aligned", "gather": "gathered", "equation": "gathered", "split": "aligned"}
ENVIRONMENT = re.compile(rf"\\(begin|end)\{{({'|'.join(UNNUMBERED)})\*?\}}")
STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\.|[{}&]", re.DOTALL)
PALETTE_COLOUR = re.compile(r"\\textcolor\{C(\d)\}\{")
LOWERED = str.maketrans(RAISED_DIGITS, MINUS + "0123456789")


class BadTeX(Mistake):
    def __init__(self, message: str, lines_down: int = 0) -> None:
        super().__init__(message)
        self.lines_down = lines_down


def to_mathml(tex: str, is_display: bool, value_of: Callable[[str], tuple[Printed, str]], separator: str) -> str:
    """`value_of` gives, for a token, what it prints and the attributes of its element."""
    values: list[tuple[Printed, str]] = []

    def to_letter(token: re.Match[str]) -> str:
        values.append(value_of(token[0]))
        return chr(FIRST_LETTER + len(values) - 1)

    if len(tex) > limits.FORMULA_CHARACTERS:
        raise BadTeX(f"this formula is longer than the limit of {limits.FORMULA_CHARACTERS} characters; split it")
    tex = marks.TOKEN.sub(to_letter, re.sub(LETTER, "\ufffd", tex))
    mathml = _convert(_adapt(tex), is_display)

    def put_back(found: re.Match[str]) -> str:
        letter = found[2] or found[0]
        printed, attributes = values[ord(letter) - FIRST_LETTER]
        if not found[2]:
            return escape(printed.text)  # inside \text
        is_negative = printed.text.startswith(MINUS)
        is_base = found[1] and (is_negative or not re.fullmatch(r"[\d.,\s]+", printed.text))
        follows_operator = is_negative and NEEDS_BRACKETS_AFTER.search(tex[: tex.index(letter)][-40:])
        element = _element(printed, attributes, separator)
        if printed.kind == "number" and (is_base or follows_operator):
            element = f'<mrow><mo stretchy="false">(</mo>{element}<mo stretchy="false">)</mo></mrow>'
        return (found[1] or "") + element

    return PUT_BACK.sub(put_back, mathml) if values else mathml


def _adapt(tex: str) -> str:
    """Rewrite or refuse what the converter would get wrong in silence."""
    if "%" in tex and re.search(rf"(?:\d|{LETTER})%", tex):
        raise BadTeX("% starts a comment in TeX; write \\%, or use the percent filter")
    if found := re.search(r"\\(?:eqref|ref|label|tag)\b", tex):
        raise BadTeX(f"{found[0]} is not available; put {{#eq-name}} after the formula, and write @eq-name")
    tex = ENVIRONMENT.sub(lambda found: f"\\{found[1]}{{{UNNUMBERED[found[2]]}}}", tex)
    tex = PALETTE_COLOUR.sub(r"{\\color[RGB]{1,2,\1}", tex)
    depth, outermost = 0, set()
    for part in STRUCTURE.findall(tex):
        depth += (part in ("{", r"\begin")) - (part in ("}", r"\end"))
        if depth > limits.NESTING:
            raise BadTeX(f"this formula's braces nest deeper than the limit of {limits.NESTING}")
        if not depth:
            outermost.add(part)
    if "\\\\" in outermost:
        environment = "aligned" if "&" in outermost else "gathered"
        return f"\\begin{{{environment}}}{tex} \\end{{{environment}}}"
    return tex


def _convert(tex: str, is_display: bool) -> str:
    try:
        mathml = CONVERTER.convert_with_local_state(tex, displaystyle=is_display)
    except LatexError as error:
        offset, _, reason = str(error).partition(": ")
        shown = re.sub(LETTER, "…", " ".join(tex.split()))[:60]
        raise BadTeX(f"bad TeX in ${shown}$: {reason}", tex.count("\n", 0, int(offset))) from None
    mathml = re.sub(r'<mn>(\d+)</mn><mo rspace="0">,</mo><mn>', r"<mn>\1,", mathml)
    return re.sub(r"color:#01020(\d);", r"color:var(--c\1);", mathml)


def _element(printed: Printed, attributes: str, separator: str) -> str:
    if printed.kind == "text":
        return f"<mtext{attributes}>{escape(printed.text)}</mtext>"
    numbers = []
    for text in printed.text.split(separator):
        mantissa, _, exponent = text.partition(TIMES_TEN)
        power = exponent and f"<mo>×</mo><msup><mn>10</mn><mn>{exponent.translate(LOWERED)}</mn></msup>"
        numbers.append(f"<mn>{escape(mantissa)}</mn>{power}")
    inner = f"<mo>{separator.strip()}</mo>".join(numbers)
    return f"<mn{attributes}>{inner[4:]}" if inner.count("<mn>") == 1 else f"<mrow{attributes}>{inner}</mrow>"


def to_text(mathml: str) -> str:
    """Return a formula for a place that holds no markup: a tab's title, alt text, an id."""
    return _linear(ElementTree.fromstring(re.sub(r"&(?!lt;|gt;|amp;|quot;|#)\w+;", " ", mathml)))


def _linear(element: ElementTree.Element) -> str:
    parts = list(map(_linear, element))
    between = {"msup": "^", "msub": "_", "mfrac": "/", "msubsup": "_^"}.get(element.tag, "")
    if between or element.tag == "msqrt":
        grouped = [part if re.fullmatch(r"[\w.,′]+|\(.*\)|.", part) else f"({part})" for part in parts]
        if element.tag == "msqrt":
            return "√" + (grouped[0] if len(parts) == 1 else f"({''.join(parts)})")
        return "".join(sign + part for sign, part in zip(["", *between], grouped, strict=False))
    if element.tag == "mo" and element.text in ("=", "≈", "<", ">", "≤", "≥"):
        return f" {element.text} "
    return (element.text or "") + "".join(part + (child.tail or "") for part, child in zip(parts, element, strict=True))
