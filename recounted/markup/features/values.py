"""A quoted value in prose."""

from html import escape

from recounted.markup.page import Page
from recounted.markup.spans import Span


def extend(page: Page) -> None:
    page.as_html["value"] = lambda span: _write(page, span)
    # An "untraced value" stands where there may be no <span>, as in SVG.
    page.as_text["value"] = page.as_text["untraced value"] = lambda span: span.printed.text


def _write(page: Page, span: Span) -> str:
    number_id, text = page.setting.number_id(span.printed), escape(span.printed.text)
    is_spaced = span.printed.kind == "number" and " " in text
    attributes = (number_id and f' data-n="{number_id}"') + ' class="nobreak"' * is_spaced
    return f"<span{attributes}>{text}</span>" if attributes else text
