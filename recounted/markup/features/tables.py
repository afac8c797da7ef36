"""Tables, as on GitHub. `Table: Caption {#tbl-name}` under one numbers it."""

import re
from xml.etree.ElementTree import Element

from recounted.base import limits
from recounted.markup.blocks import CAPTION
from recounted.markup.features import attributes
from recounted.markup.features.figures import make_caption
from recounted.markup.page import BEFORE_INLINE, Page
from recounted.markup.tree import is_paragraph

RULE = re.compile(r"^(?=.*\|)\|?(?: *+:?-++:? *+(?:\||$))+$", re.MULTILINE)


def extend(page: Page) -> None:
    page.on_tree(BEFORE_INLINE, _make_tables)


def _make_tables(page: Page, parent: Element) -> None:
    """They are numbered as they are read, inside boxes and lists too."""
    kept: list[Element] = []
    for element in parent:
        _make_tables(page, element)
        text = element.text or "" if is_paragraph(element) else ""
        follows_table = bool(kept) and kept[-1].get("class", "").split()[:1] == ["table"]
        if element.tag == "table":
            element = _in_wrapper(page, element)
        elif follows_table and text.startswith(CAPTION):
            element = _with_caption(page, kept.pop(), element)
        elif follows_table and text[:1] == text[-1:] == "|":
            page.warn(page.line(element), "these rows are not in the table above; remove the blank line, in a loop too")
        elif RULE.search(text):
            page.warn(
                page.line(element), "this table is shown as text; give its heading one cell for each --- under it"
            )
        elif element.tag == "attributes" and follows_table:  # so that a caption may still follow
            attributes.apply(page, attributes.parse(page, element.text or ""), kept[-1], page.line(element))
            continue
        kept.append(element)
    parent[:] = kept


def _in_wrapper(page: Page, table: Element) -> Element:
    for row in table.iter("tr"):
        typed = row.attrib.pop("typed")
        cells = typed.strip().removeprefix("|").removesuffix("|").split("|")
        if "".join(cells[len(row) :]).strip() or len(row) > limits.COLUMNS:
            problem = f"this row has {len(cells)} cells, and the table {len(row)} columns (at most {limits.COLUMNS})"
            page.fault(page.line(row), f"{problem}; write a bar inside a cell as \\|")
        for marker in page.markers(typed, "code"):  # as on GitHub, \| is a bar even in code
            page.change(marker, text=page.span(marker).text.replace("\\|", "|"))
        for cell in row:
            cell.tag = cell.tag if cell.text else "td"  # an empty heading names nothing
            if style := cell.get("style"):
                cell.set("style", style.replace(":", ": ") + ";")
    (wrapper := Element("div", {"class": "table"})).append(table)
    return wrapper


def _with_caption(page: Page, table: Element, caption: Element) -> Element:
    text, extra = attributes.split_trailing(page, (caption.text or "").removeprefix(CAPTION))
    figure = Element("figure", {"class": "numbered-table"})
    attributes.apply(page, extra, figure, page.line(caption))
    figure.extend([table, make_caption(page, caption, page.number("tbl", extra.get("id", "")), text)])
    return figure
