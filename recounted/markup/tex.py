"""TeX to MathML, by math-core, and MathML to text."""

import re
from html import escape, unescape
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from recounted.base import limits
from recounted.base.faults import Mistake

# While TeX is read, a value is one private-use letter.
FIRST_LETTER, LETTER = 0xF0000, "[\U000f0000-\U000ffffd]"
CONVERTER = LatexToMathML(
    fancy_error=False,
    allow_unreliable_rendering=True,  # for \widetilde
    macros={"mbox": r"\text{#1}", "substack": r"\begin{subarray}{c}#1\end{subarray}", "ensuremath": "#1", "xspace": ""},
)
# The page numbers its equations, so the environments that number themselves become those that do not.
UNNUMBERED = {"align": "aligned", "gather": "gathered", "equation": "gathered", "split": "aligned"}
ENVIRONMENT = re.compile(rf"\\(begin|end)\{{({'|'.join(UNNUMBERED)})\*?\}}")
APPLY_FUNCTION = "\u2061"  # the unseen operator after ln or sin
STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\.|[{}&]", re.DOTALL)
PALETTE_COLOUR = re.compile(r"\\textcolor\{C(\d)\}\{")
# The converter would print the 1ex of \\[1ex], so that goes through it as a text, and then pads its row.
ROW_END = re.compile(r"\\\\\*?(?:\[\s*+(-?[\d.]++)\s*+(ex|em|pt|mm|cm|in|mu|\\jot|\\baselineskip)\s*+\])?")
GAP = "\ue000"
TEX_UNITS = {"mu": "em / 18", "\\jot": "pt * 3", "\\baselineskip": "em * 1.2"}
# Large operators, arrows and brackets that grow only in a font of their own, which math.css gives them.
RARE_OPERATOR = re.compile(r'<mo(?![^>]*stretchy="false")(?=[^>]*>(?![→↦⇒⇔⏞⏟])[↑-⇿∐∬-∳⋀-⋃⎰-⎵⏜-⏡⟦⟧⟮⟯⦃-⦆⨀-⨜]<)')


class BadTeX(Mistake):
    def __init__(self, message: str, lines_down: int = 0) -> None:
        super().__init__(message)
        self.lines_down = lines_down


def _adapt(tex: str) -> str:
    """Rewrite or refuse what the converter would get wrong in silence."""
    if len(tex) > limits.FORMULA_CHARACTERS:
        raise BadTeX(f"this formula is longer than the limit of {limits.FORMULA_CHARACTERS} characters; split it")
    if "%" in tex and re.search(rf"(?:\d|{LETTER})%", tex):
        raise BadTeX("% starts a comment in TeX; write \\%, or use the percent filter")
    if found := re.search(r"\\(?:eqref|ref|label|tag)\b", tex):
        raise BadTeX(f"{found[0]} is not available; put {{#eq-name}} after the formula, and write @eq-name")
    tex = ENVIRONMENT.sub(lambda found: f"\\{found[1]}{{{UNNUMBERED[found[2]]}}}", tex)
    tex = PALETTE_COLOUR.sub(r"{\\color[RGB]{1,2,\1}", tex)
    tex = ROW_END.sub(_with_gap, tex)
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


def _with_gap(row_end: re.Match[str]) -> str:
    size, unit = row_end.groups()
    gap = rf"\text{{{GAP}{size}{TEX_UNITS.get(unit, unit)}}}" if size else ""
    return gap + "\\\\" + "\n" * row_end[0].count("\n")


def _pad_rows(mathml: str) -> str:
    root = parse(mathml)
    parents = {child: parent for parent in root.iter() for child in parent}
    for text in [text for text in root.iter("mtext") if GAP in (text.text or "")]:
        text.text, _, gap = (text.text or "").partition(GAP)
        row = text
        while row.tag != "mtr" and row in parents:
            row = parents[row]
        for cell in row.findall("mtd"):
            cell.set("style", f"{cell.get('style', '')}--gap: calc({' '.join(gap.split())});")
        if not text.text:
            parents[text].remove(text)
    return ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)


def to_mathml(tex: str, is_display: bool) -> str:
    tex = _adapt(tex)
    try:
        mathml = CONVERTER.convert_with_local_state(tex, displaystyle=is_display)
    except LatexError as error:
        offset, _, reason = str(error).partition(": ")
        shown = re.sub(LETTER, "…", " ".join(re.sub(rf"\\text{{{GAP}.*?}}", "", tex).split()))[:60]
        raise BadTeX(f"bad TeX in ${shown}$: {reason}", tex.count("\n", 0, int(offset))) from None
    mathml = _pad_rows(mathml) if GAP in mathml else mathml
    mathml = re.sub(r'<mn>(\d+)</mn><mo rspace="0">,</mo><mn>', r"<mn>\1,", mathml)
    mathml = RARE_OPERATOR.sub('<mo class="rare"', mathml)
    return re.sub(r"color:#01020(\d);", r"color:var(--c\1);", mathml)


def parse(mathml: str) -> ElementTree.Element:
    """XML knows few entities by name."""
    return ElementTree.fromstring(re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), mathml))


def to_text(mathml: str) -> str:
    """Return a formula for a place that holds no markup: a tab's title, alt text, an id."""
    return _linear(parse(mathml)).replace(APPLY_FUNCTION, " ")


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
