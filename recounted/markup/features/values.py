"""A quoted value in prose."""

import re
from dataclasses import replace
from html import escape
from xml.etree.ElementTree import Element

from recounted.markup import spans
from recounted.markup.page import AFTER_INLINE, Page
from recounted.markup.spans import Span

VALUE = spans.pattern(spans.INLINE)
LONGEST_UNBROKEN = 32  # characters; more might not fit a phone's line
SYMBOL = (
    r"(?:[pnµμmcdhkMGT]?(?:g|m|s|[lL]|Wh?|J|N|Pa|V|A|Hz|B|bit|mol|cal|eV|t|K|Ω)|ha|h|min|d|yr|mi|ft|lbs?|oz|mph|pp[mb]?"
    r"|bn|px|°[CF]?|[%‰$€£¥₫đ]|[A-Z]{2,3}\$?)"
)
BEFORE_UNIT = re.compile(rf"({VALUE})((?:</(?:strong|em|a)>)*)([ \n]{SYMBOL}(?![^\W²³]))")
AFTER_EQUALS = re.compile(rf"(?<![<>!=&])=\s*({VALUE})")


def extend(page: Page) -> None:
    page.as_html["value"] = lambda span: _write(page, span)
    # An "untraced value" stands where there may be no <span>, as in SVG.
    page.as_text["value"] = page.as_text["untraced value"] = lambda span: span.printed.text
    page.on_tree(AFTER_INLINE, _drop_equals)
    page.on_html(AFTER_INLINE, _keep_units)


def _write(page: Page, span: Span) -> str:
    printed = span.printed
    number_id, text = page.setting.number_id(printed), escape(printed.text)
    is_one_thing = printed.kind == "number" or (printed.kind == "numbers" and text.startswith("["))
    is_spaced = is_one_thing and " " in text and len(printed.text) <= LONGEST_UNBROKEN
    attributes = (number_id and f' data-n="{number_id}"') + ' class="nobreak"' * is_spaced
    return f"<span{attributes}>{text}</span>" if attributes else text


def _keep_units(page: Page, html: str) -> str:
    """A number stays on the line of the symbol that follows it."""

    def keep(found: re.Match[str]) -> str:
        span = page.span(found[1])
        is_number = span.kind == "value" and span.printed.kind != "text"
        return f'{found[1]}{found[2]}<span class="nobreak">{found[3]}</span>' if is_number else found[0]

    return BEFORE_UNIT.sub(keep, html)


def _drop_equals(page: Page, root: Element) -> None:
    """`p = {{ p | pvalue }}` reads "p < 0.001", never "p = < 0.001"."""

    def drop(found: re.Match[str]) -> str:
        printed = page.span(found[1]).printed
        return found[1] if printed.kind == "number" and printed.text.startswith(("<", ">")) else found[0]

    for element in root.iter():
        element.text, element.tail = (text and AFTER_EQUALS.sub(drop, text) for text in (element.text, element.tail))
    for index, span in enumerate(page.spans):
        if span.kind in ("math", "named math", "equation"):
            page.spans[index] = replace(span, text=AFTER_EQUALS.sub(drop, span.text))
