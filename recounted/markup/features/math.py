"""Formulas, inline and displayed. `{#eq-name}` after a displayed one numbers it."""

import re
from html import escape
from xml.etree.ElementTree import Element

from recounted.markup import spans, tex
from recounted.markup.attribute_values import write_all
from recounted.markup.factors import put_values
from recounted.markup.features import attributes
from recounted.markup.page import AFTER_INLINE, BEFORE_INLINE, Page
from recounted.markup.spans import MARKER, Span
from recounted.markup.tree import is_paragraph
from recounted.template.printed import Printed

EQUATION, FORMULA = spans.pattern(spans.EQUATION), spans.pattern(spans.MATH)
WITH_ATTRIBUTES = re.compile(rf"({EQUATION})\s*({attributes.LIST})")
WITH_PUNCTUATION = re.compile(rf"[(“]?({FORMULA})[.,:?!)”]*;?")
# Assistive software may read no name out of MathML. Elsewhere a label would only hide the formula's structure.
NEEDS_A_NAME = ("a", "th", "summary", "h1", "h2", "h3", "h4", "h5", "h6")


def extend(page: Page) -> None:
    page.as_html["math"] = lambda span: _mathml(page, span)
    page.as_html["named math"] = lambda span: _with_name(_mathml(page, span))
    page.as_html["equation"] = lambda span: _equation(page, span)
    for kind in ("math", "named math", "equation"):
        page.as_text[kind] = lambda span: tex.to_text(_mathml(page, span))
    page.on_tree(BEFORE_INLINE, _number_equations)
    page.on_tree(AFTER_INLINE, _name_lone_formulas)
    page.on_html(AFTER_INLINE, _keep_punctuation)


def _number_equations(page: Page, root: Element) -> None:
    def take(found: re.Match[str]) -> str:
        page.change(found[1], attributes=(extra := attributes.parse(page, found[2])))
        if "id" in extra:
            page.claim_id(extra["id"], page.span(found[1]).line)
            page.number("eq", extra["id"])
            page.change(found[1], number=page.counts["eq"])
        return found[1]

    for parent, element, line in attributes.lines_under_blocks(root):
        if is_paragraph(element) and re.search(f"{EQUATION}$", element.text or ""):
            element.text = f"{element.text}{line.text}"
            parent.remove(line)
    for element in root.iter():
        if type(element.text) is str:
            element.text = WITH_ATTRIBUTES.sub(take, element.text)


def _name_lone_formulas(page: Page, root: Element) -> None:
    for element in root.iter():
        if element.tag in NEEDS_A_NAME and not len(element) and (found := re.fullmatch(FORMULA, element.text or "")):
            page.change(found[0], kind="named math")


def _keep_punctuation(page: Page, html: str) -> str:
    """A browser may break a line between a formula and the punctuation that touches it."""
    return WITH_PUNCTUATION.sub(lambda at: at[0] if at[0] == at[1] else f'<span class="nobreak">{at[0]}</span>', html)


def _with_name(mathml: str) -> str:
    return f'<math aria-label="{escape(tex.to_text(mathml))}">' + mathml.removeprefix("<math>")


def _equation(page: Page, span: Span) -> str:
    extra = span.attributes | {"class": f"equation {span.attributes.get('class', '')}".strip()}
    label = f'<span class="label">({span.number})</span>' if span.number else ""
    formula = f'<span class="formula">{_mathml(page, span)}</span>'
    return f"<span{write_all(page, extra.items(), span.line)}>{formula}{label}</span>"


def _mathml(page: Page, span: Span) -> str:
    values: list[tuple[Printed, str]] = []

    def to_letter(marker: re.Match[str]) -> str:
        if not (inner := page.span(marker[0])).printed.text and inner.text:
            return MARKER.sub(to_letter, inner.text)  # a macro's text, which was scanned as prose
        values.append((inner.printed, page.setting.number_id(inner.printed)))
        return chr(tex.FIRST_LETTER + len(values) - 1)

    page.has_math = True
    try:
        source = MARKER.sub(to_letter, re.sub(f"{tex.LETTER}|[\ufffe\uffff]", "\ufffd", span.text))
        mathml = tex.to_mathml(source, span.kind == "equation")
    except tex.BadTeX as error:
        page.fault(span.line + error.lines_down, str(error))
        return "<math></math>"
    return put_values(mathml, values) if values else mathml
