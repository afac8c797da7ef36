"""Boxes that are numbered, each kind by itself: `!!! theorem "Name" {#thm-name}`, lemmas, definitions and the like."""

from html import escape
from xml.etree.ElementTree import Element

from recounted.markup.document import NUMBERED
from recounted.markup.page import Page

PREFIXES = {NUMBERED[prefix]: prefix for prefix in ("thm", "lem", "cor", "prp", "def", "exm")}


def title_of(page: Page, box: Element, kind: str, name: str | None) -> str:
    """Number the box, and return its title as Markdown."""
    box.set("class", f"{box.get('class')} numbered")
    if anchor := page.plain(box.get("id", "")):
        page.claim_id(anchor, page.line(box))
    label = page.raw(escape(page.number(PREFIXES[kind], anchor)))
    return label + page.raw(' <span class="name">(') + name + page.raw(")</span>") if name else label
