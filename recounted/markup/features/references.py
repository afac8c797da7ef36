"""`@fig-name`, `@tbl-name` and `@eq-name`: a numbered link."""

from html import escape

from recounted.base import limits
from recounted.base.faults import suggestion
from recounted.markup.page import NUMBERED, Page
from recounted.markup.spans import Span


def extend(page: Page) -> None:
    page.as_html["reference"] = lambda span: (
        f'<a class="reference" href="#{span.text}">{escape(_label(page, span))}</a>'
    )
    page.as_text["reference"] = lambda span: _label(page, span)


def _label(page: Page, span: Span) -> str:
    if span.text not in page.labels:
        hint = suggestion(span.text, page.labels) if len(page.faults) < limits.SUGGESTIONS else ""
        page.fault(
            span.line, f"this page has no {NUMBERED[span.text.partition('-')[0]]} with the id {span.text!r}{hint}"
        )
    return page.labels.get(span.text, "")
