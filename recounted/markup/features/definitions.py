"""Definition lists: a term on a line, and under it `: its meaning`."""

from xml.etree.ElementTree import Element, SubElement

from recounted.markup.page import BEFORE_INLINE, Page
from recounted.markup.tree import is_paragraph

ADVICE = "put a term on the line above it; a table's caption is `Table: Caption`, and a colon itself \\:"


def extend(page: Page) -> None:
    page.on_tree(BEFORE_INLINE, _make_lists)


def _make_lists(page: Page, root: Element) -> None:
    for parent in [element for element in root.iter() if element.find("meaning") is not None]:
        kept: list[Element] = []
        for element in parent:
            if element.tag != "meaning":
                kept.append(element)
                continue
            terms = _terms(page, kept.pop()) if kept and is_paragraph(kept[-1]) else []
            if not (kept and kept[-1].tag == "dl"):
                kept.append(Element("dl"))
                if not terms:
                    page.warn(page.line(element), f"this meaning has no term; {ADVICE}")
            kept[-1].extend([*terms, element])
            element.tag, element.attrib = "dd", {}
        parent[:] = kept


def _terms(page: Page, paragraph: Element) -> list[Element]:
    """Each line is one."""
    terms = Element("dl")
    for down, text in enumerate((paragraph.text or "").split("\n")):
        term = SubElement(terms, "dt")
        term.text = page.texts[term] = text
        page.rows[term] = page.rows[paragraph] + down
    return list(terms)
