"""Raw HTML passes through, with its values and addresses filled in."""

import re
from collections import defaultdict
from html.parser import HTMLParser
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from recounted.markup.attribute_values import LONE_AMPERSAND, write_all, write_style
from recounted.markup.document import HOLE
from recounted.markup.page import BEFORE_INLINE, Page
from recounted.markup.spans import MARKER

NAME = re.compile(r"<(/?)([^\s/>]+)")
START_TAG = re.compile(r"""<[a-zA-Z](?>(?:"[^"<]*+"|'[^'<]*+'|[^<>"'])*)>""")
# Left open, each of these hides the rest of the page, or makes it part of itself.
SWALLOWING = (
    *("audio", "button", "canvas", "code", "datalist", "details", "dialog", "iframe", "math", "noembed", "noframes"),
    *("noscript", "object", "plaintext", "pre", "script", "select", "style", "svg", "table", "template", "textarea"),
    *("title", "video", "xmp"),
)
HOLD_NO_SPAN = ("svg", "select", "title")


def extend(page: Page) -> None:
    page.as_html["element"] = lambda span: _write_tag(page, span.text, span.line)
    page.as_html["<style>"] = lambda span: write_style(page, span.text, span.line)
    for kind in ("<script>", "<textarea>"):
        page.as_html[kind] = lambda span: span.text
    for kind in ("<code>", "<pre>", "<math>"):  # their text is not read, but their tags are
        page.as_html[kind] = lambda span: START_TAG.sub(lambda tag: _write_tag(page, tag[0], span.line), span.text)
    for kind in ("element", "<style>", "<script>"):
        page.as_text[kind] = lambda span: ""
    page.on_tree(BEFORE_INLINE, _follow_elements)


def _follow_elements(page: Page, root: Element) -> None:
    opened: dict[str, list[int]] = defaultdict(list)  # by name, the lines of those that are still open
    for block in root.iter():
        for marker in MARKER.finditer(block.text or ""):
            span = page.span(marker[0])
            if span.kind == "element" and (tag := NAME.match(span.text)):
                name = tag[2].lower()
                closes_itself = span.text.endswith("/>") and (name in ("svg", "math") or opened["svg"])
                if tag[1]:
                    del opened[name][-1:]
                elif not closes_itself and (name != "a" or "href" in span.text.lower()):
                    opened[name].append(span.line)
            elif span.kind == "autolink" and opened["a"]:
                page.change(marker[0], kind="shown address")
            elif span.kind == "value" and (isinstance(block.text, AtomicString) or any(map(opened.get, HOLD_NO_SPAN))):
                page.change(marker[0], kind="untraced value")
    for name in (*SWALLOWING, "a"):
        for line in opened[name][:1]:
            page.fault(
                line, f"this <{name}> never ends, and would swallow the rest of the page; close it with </{name}>"
            )


class _StartTag(HTMLParser):
    def __init__(self, typed: str) -> None:
        super().__init__()
        self.name, self.attributes = "", list[tuple[str, str | None]]()
        self.feed(LONE_AMPERSAND.sub("&amp;", typed))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.name, self.attributes = tag, attrs


def _write_tag(page: Page, typed: str, line: int) -> str:
    tag = _StartTag(typed)
    if MARKER.search("".join([tag.name or typed, *(key for key, _ in tag.attributes)])):
        page.fault(line, 'in a tag, a value goes inside an attribute, as in title="{{ name }}"')
        return ""
    attributes = write_all(page, tag.attributes, line)
    if not (MARKER.search(typed) or HOLE.search(attributes)):
        return typed
    return f"<{tag.name}{attributes}{'/' * typed.endswith('/>')}>"
