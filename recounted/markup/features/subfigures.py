"""Pictures on adjacent lines are the parts (a), (b) of one figure. `Figure: Caption {#fig-name}` captions the whole."""

import re
from string import ascii_lowercase
from xml.etree.ElementTree import Element, SubElement

from recounted.markup.document import Label
from recounted.markup.page import Page

CAPTION = "Figure:"
LETTERS = ascii_lowercase


def split_caption(text: str) -> tuple[str, str]:
    """The caption may be the end of the pictures' own paragraph."""
    pictures, *caption = re.split(f"\n(?={CAPTION})", text, maxsplit=1)
    return pictures, "".join(caption)


def side_by_side(page: Page, parts: list[tuple[Element, str]], line: int) -> Element:
    """Letter the parts of the figure that was last numbered. Each comes with its caption."""
    if len(parts) > len(LETTERS):
        page.fault(line, f"a figure has at most {len(LETTERS)} parts; split it with a blank line")
    row = Element("div", {"class": "parts"})
    for letter, (part, caption) in zip(LETTERS, parts, strict=False):
        name = part.attrib["id"]
        page.labels[name] = Label(page.words["figure"].replace("{number}", f"{page.counts['fig']}{letter}"), name)
        SubElement(part, "figcaption").text = page.raw(f'<span class="label">({letter})</span>') + f" {caption}"
        row.append(part)
    return row
