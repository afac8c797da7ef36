"""Boxes: `!!! note "Title"`, the fold-aways `???` and `???+`, and GitHub's `> [!NOTE]`."""

import re
from html import escape
from xml.etree.ElementTree import Element

from recounted.markup.features import attributes, theorems
from recounted.markup.page import BEFORE_INLINE, Page

# The kind, more classes, and the title. Without quotes, a title begins where the words stop looking like classes.
TITLE = re.compile(r'([\w-]+(?: +[a-z][a-z\d-]*(?= |$))*)(?: *["“](.*)["”]| +(.+))?')
ALERT = re.compile(r"\[!(note|tip|important|warning|caution)\] *(?:\n|$)", re.IGNORECASE)
ALERT_KINDS = {"important": "note", "caution": "warning"}


def extend(page: Page) -> None:
    page.on_tree(BEFORE_INLINE, _make_boxes)


def _make_boxes(page: Page, root: Element) -> None:
    for box in list(root.iter("box")):
        _make_box(page, box, box.attrib.pop("typed"))
    for quote in list(root.iter("blockquote")):
        if len(quote) and quote[0].tag == "p" and (alert := ALERT.match(quote[0].text or "")):
            _make_alert(page, quote, alert)


def _make_box(page: Page, box: Element, opener: str) -> None:
    heading, line, folds = box[0], page.line(box), opener != "!!!"
    text, extra = attributes.split_trailing(page, heading.text or "")
    box.tag = "details" if folds else "div"
    if not (parts := TITLE.fullmatch(text)):
        page.fault(line, f'a box begins {opener} kind "Title"')
        return
    kind, title = parts[1].split()[0].lower(), parts[3] or parts[2]
    box.set("class", f"box {parts[1].lower()}")
    attributes.apply(page, extra | ({"open": ""} if opener == "???+" else {}), box)
    is_followed = "".join(page.spliced.rows[page.rows[box] + 1 : page.rows[box] + 2]).strip()
    if len(box) == 1 and (is_followed or not title):
        page.warn(line, "this box is empty; indent its text by four spaces")
    if kind in theorems.PREFIXES and "unnumbered" not in box.attrib["class"].split():
        title = theorems.title_of(page, box, kind, title)
    elif title is None or (folds and not title):
        title = page.words.get(kind, kind.capitalize()).replace("{number}", "").strip()
    heading.text = title
    heading.tag, heading.attrib = ("summary", {}) if folds else ("p", {"class": "box-title"})
    if not title:
        box.remove(heading)


def _make_alert(page: Page, quote: Element, alert: re.Match[str]) -> None:
    kind = ALERT_KINDS.get(alert[1].lower(), alert[1].lower())
    quote.tag, quote.attrib = "div", {"class": f"box {kind}"}
    quote[0].text = alert.string[alert.end() :]
    heading = Element("p", {"class": "box-title"})
    heading.text = page.raw(escape(page.words[kind]))
    quote[: 0 if quote[0].text else 1] = [heading]
