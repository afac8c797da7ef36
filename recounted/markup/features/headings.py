"""Headings: their ids, the list of contents, and a leading one that is the page's title."""

import re
from collections import Counter
from html import escape, unescape
from html.parser import HTMLParser
from unicodedata import normalize
from xml.etree.ElementTree import Element

from recounted.markup.document import HOLE, Heading, Label
from recounted.markup.features import attributes
from recounted.markup.page import AFTER_INLINE, BEFORE_INLINE, Page

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def extend(page: Page) -> None:
    page.on_tree(BEFORE_INLINE, _take_attributes)
    page.on_tree(AFTER_INLINE, _label_sections)
    page.on_tree(AFTER_INLINE, _take_title)
    page.on_tree(AFTER_INLINE, _give_ids)


def list_headings(page: Page, root: Element) -> None:
    for heading in root:
        if heading.tag in ("h2", "h3"):
            page.headings.append(Heading(int(heading.tag[1]), unescape(heading.attrib["id"]), _repeated(page, heading)))


def for_a_link(html: str) -> str:
    """A heading is repeated inside links, where it may hold no link, note, picture or id."""
    if "<" in html:
        (parser := _WithoutLinks()).feed(html)
        parser.close()
        html = "".join(parser.parts)
    return HOLE.sub("", html)


def _take_attributes(page: Page, root: Element) -> None:
    for heading in root.iter():
        if heading.tag in HEADINGS:
            spaced = re.sub(f"(?={attributes.LIST}$)", " ", (heading.text or "").replace("\n", " "))
            text, extra = attributes.split_trailing(page, spaced)
            heading.text = re.sub(r"(?<!\S)#+$", "", text).rstrip() if extra else text
            attributes.apply(page, extra, heading, page.line(heading))


def _label_sections(page: Page, root: Element) -> None:
    """Sections have no numbers, so `@sec-name` shows the heading whose id is `sec-name`, or else `name`."""
    for heading in root.iter():
        if heading.tag in HEADINGS and (anchor := page.plain(heading.get("id", ""))):
            text = "".join(heading.itertext())
            for marker in page.markers(text, "reference"):  # a section that this one names may have no label yet
                text = text.replace(marker, "…") if page.span(marker).text.startswith("sec-") else text
            label = Label(page.words["section"].replace("{title}", _plain(page, text)), anchor)
            if (name := "sec-" + anchor.removeprefix("sec-")) == anchor or name not in page.typed_ids:
                page.labels[name] = label


def _take_title(page: Page, root: Element) -> None:
    if not len(root) or root[0].tag != "h1":
        return
    text, field = _text(page, root[0]), page.spliced.fields.get("title")
    if text and (not field or page.plain(field.text) == text):
        page.title, page.title_html = text, _repeated(page, root[0])
        root[:1] = [Element("span", id=name)] if (name := root[0].get("id")) else []  # a place for its links to land


def _give_ids(page: Page, root: Element) -> None:
    taken = set(page.typed_ids)
    uses: Counter[str] = Counter()
    for heading in root.iter():
        if heading.tag in HEADINGS and "id" not in heading.attrib:
            name = stem = _slug(_text(page, heading)) or "section"
            while name in taken:
                uses[stem] += 1
                name = f"{stem}-{uses[stem] + 1}"
            taken.add(name)
            heading.set("id", name)


def _slug(text: str) -> str:
    letters = normalize("NFKD", text).casefold().replace("đ", "d").encode("ascii", "ignore").decode()
    return re.sub(r"[\s-]+", "-", re.sub(r"[^\w\s-]", "", letters)).strip("-")


def _text(page: Page, heading: Element) -> str:
    return _plain(page, "".join(heading.itertext()))


def _plain(page: Page, text: str) -> str:
    return " ".join(page.plain(unescape(text)).split())


def _repeated(page: Page, heading: Element) -> str:
    content = Element(None)  # type: ignore[type-var]  # with no tag of its own
    content.text, content[:] = heading.text, list(heading)
    return for_a_link(page.finish(page.md.serializer(content)))


class _WithoutLinks(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._is_in_note = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_in_note |= ("class", "footnote-ref") in attrs
        if tag not in ("a", "img") and not self._is_in_note:
            kept = (f' {key}="{escape(value or "")}"' for key, value in attrs if key not in ("id", "data-n"))
            self.parts.append(f"<{tag}{''.join(kept)}>")

    def handle_endtag(self, tag: str) -> None:
        if tag not in ("a", "img", "br") and not self._is_in_note:
            self.parts.append(f"</{tag}>")
        self._is_in_note &= tag != "sup"

    def handle_data(self, data: str) -> None:
        self.parts.append("" if self._is_in_note else escape(data, quote=False))
