"""What `{{ table(data) }}` gives: a table like a typed one, with row headers, and numbers aligned on their mark."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from recounted.markup.page import BARE, BEFORE_INLINE, Page
from recounted.markup.spans import MARKER, Span, index_of
from recounted.template.printed import Printed

RIGHT = "text-align:right"


def extend(page: Page) -> None:
    page.as_text["table"] = lambda span: ""
    page.on_tree(BEFORE_INLINE, _make_tables)


def _make_tables(page: Page, root: Element) -> None:
    unplaced = {index: span for index, span in enumerate(page.spans) if span.kind == "table"}
    for element in list(root.iter(BARE)) if unplaced else ():
        if (found := MARKER.fullmatch(element.text or "")) and (span := unplaced.pop(index_of(found[0]), None)):
            _fill(page, element, span)
    for span in unplaced.values():
        page.fault(span.line, "a table stands alone on its line, outside any sentence, formula or HTML block")


def _fill(page: Page, table: Element, span: Span) -> None:
    """The span's text has a line of markers for each row."""
    table.tag, table.text = "table", None
    headings, *rows = span.printed.rows
    markers = [[found[0] for found in MARKER.finditer(line)] for line in span.text.split("\n")]
    paddings = [_paddings([row[place] for row in rows], page.setting.symbols.group) for place in range(len(headings))]
    if any(heading.text for heading in headings):
        line = SubElement(SubElement(table, "thead"), "tr", typed="")
        for heading, marker, padding in zip(headings, markers[0], paddings, strict=True):
            SubElement(line, "th", {"style": RIGHT} if padding else {}).text = marker if heading.text else None
    body = SubElement(table, "tbody")
    for number, row in enumerate(rows):
        line = SubElement(body, "tr", typed="")
        for printed, marker, padding in zip(row, markers[number + 1], paddings, strict=True):
            cell = SubElement(line, "th", scope="row") if printed.in_table == "label" else SubElement(line, "td")
            cell.text = marker if printed.text else None
            if padding:
                cell.attrib |= {"style": RIGHT} | ({"data-pad": padding[number]} if padding[number] else {})


def _paddings(column: list[Printed], group: str) -> list[str]:
    """Return the unseen characters that make all that follows each number's whole digits equally wide.

    Return nothing for a column that is not of numbers.
    """
    filled = [cell for cell in column if cell.value is not None]
    if not filled or any(cell.in_table == "label" or cell.kind == "text" for cell in filled):
        return []
    whole = re.compile(rf"\D*\d*(?:{re.escape(group)}\d+)*")
    tails = [Counter(re.sub(r"\d", "0", whole.sub("", cell.text, count=1)).replace(" ", "\xa0")) for cell in column]
    widest = Counter[str]()
    for tail in tails:
        widest |= tail
    return ["".join((widest - tail).elements()) for tail in tails]
