"""What a formula defines lasts for the rest of its page, and what content/macros.tex defines for the site."""

import re
from dataclasses import replace
from functools import lru_cache
from xml.etree.ElementTree import Element

from recounted.base.faults import Fault, Refusal
from recounted.markup.macros import Macro, expand
from recounted.markup.page import BEFORE_INLINE, Page
from recounted.markup.spans import MARKER
from recounted.markup.tex import BadTeX
from recounted.markup.tree import is_paragraph

FILE = "content/macros.tex"
PREAMBLE = re.compile(r"\\(?:usepackage|RequirePackage)(?:\[[^\]\n]*\])?\{[^{}\n]*\}|(?<!\\)%.*")
SILENT = "definitions"  # the kind of a formula that holds nothing else


def extend(page: Page) -> None:
    page.as_text[SILENT] = lambda span: ""
    page.on_tree(BEFORE_INLINE, _expand_all)


def _expand_all(page: Page, root: Element) -> None:
    formulas = [(index, span) for index, span in enumerate(page.spans) if span.kind in ("math", "equation")]
    macros = dict(_site_macros(page.setting.read(FILE))) if formulas else {}
    for index, span in formulas:
        try:
            tex = expand(span.text, macros)
        except BadTeX as error:
            page.fault(span.line + error.lines_down, str(error))
            tex = ""
        if tex != span.text:
            page.spans[index] = replace(span, text=tex, kind=span.kind if tex.strip() else SILENT)
    for parent in list(root.iter()) if any(page.spans[index].kind == SILENT for index, _ in formulas) else ():
        parent[:] = [element for element in parent if not _is_silent(page, element)]


def _is_silent(page: Page, element: Element) -> bool:
    text = element.text if is_paragraph(element) else ""
    return bool(text and not MARKER.sub(lambda at: "" if page.span(at[0]).kind == SILENT else "x", text).strip())


@lru_cache(1)
def _site_macros(text: str) -> dict[str, Macro]:
    macros: dict[str, Macro] = {}
    try:
        rest = expand(PREAMBLE.sub("", text), macros)
    except BadTeX as error:
        raise Refusal(Fault(FILE, 1 + error.lines_down, str(error))) from None
    if found := re.search(r"\S.{0,30}", rest):
        advice = r"this file holds only \newcommand, \renewcommand, \DeclareMathOperator, \def and \let"
        raise Refusal(Fault(FILE, 1 + rest.count("\n", 0, found.start()), f"cannot use {found[0]}; {advice}"))
    return macros
