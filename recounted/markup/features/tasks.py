"""Task lists: `- [ ]` and `- [x]`."""

import re
from xml.etree.ElementTree import Element

from recounted.markup.page import BEFORE_INLINE, Page
from recounted.markup.tree import is_paragraph

TASK = re.compile(r"\[([ xX])\] +(?=\S)")


def extend(page: Page) -> None:
    page.on_tree(BEFORE_INLINE, _add_ticks)


def take_mark(item: Element) -> str:
    """Remove `[ ]` or `[x]` from the start of an item, and return what was between the brackets."""
    if not (len(item) and is_paragraph(item[0]) and (found := TASK.match(item[0].text or ""))):
        return ""
    item[0].text = found.string[found.end() :]
    return found[1].lower()


def _add_ticks(page: Page, root: Element) -> None:
    for item in root.iter("li"):
        if mark := take_mark(item):
            item.set("class", "task")
            tick = page.raw(f'<label><input type="checkbox" disabled{" checked" * (mark == "x")}> ')
            item[0].text = f"{tick}{item[0].text}{page.raw('</label>')}"
