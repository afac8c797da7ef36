"""Write an attribute's value, wherever it was typed: in a link, an attribute list or raw HTML.

Each address becomes a hole, which the site fills. No quoted value becomes code.
"""

import re
from collections.abc import Iterable
from html import escape, unescape
from urllib.parse import quote
from xml.etree.ElementTree import Element

from markdown_it.common.utils import unescapeAll

from recounted.markup.document import ELSEWHERE, Link
from recounted.markup.page import Page
from recounted.markup.spans import MARKER
from recounted.markup.styles import rewrite_addresses
from recounted.template.printed import TypedEnds

ADDRESSES = ("href", "xlink:href", "src", "poster", "data", "action", "formaction", "cite", "background")
READ_BY_PEOPLE = re.compile(r"alt|title|placeholder|label|aria-.*")
SCRIPTS = re.compile(r"on.*|srcdoc")
RUNS_CODE = re.compile(r"(?:javascript|vbscript):", re.IGNORECASE)
CANDIDATE = re.compile(r"(\S*[^\s,])(,+|[^,]*,?)")  # of a srcset: an address, and its width
LONE_AMPERSAND = re.compile(r"&(?!#?\w+;)")


def fill_tree(page: Page, root: Element) -> None:
    for element in root.iter():
        for key, value in element.items():
            if value is not None:
                element.set(key, write_value(page, key, decoded(value), page.line(element)))


def write_all(page: Page, attributes: Iterable[tuple[str, str | None]], line: int) -> str:
    """Return them as HTML, each after a space."""
    return "".join(
        f" {key}" if value is None else f' {key}="{write_value(page, key, value, line)}"' for key, value in attributes
    )


def decoded(typed: str) -> str:
    """Read entities as a browser does in an attribute, where `&copy=1` holds none."""
    return unescape(LONE_AMPERSAND.sub("&amp;", typed))


def write_value(page: Page, key: str, value: str, line: int) -> str:
    if key in ADDRESSES and (value or key == "href"):
        return page.hole(link(page, value, line))
    if key in ("srcset", "imagesrcset"):
        return escape(
            CANDIDATE.sub(lambda found: page.hole(link(page, found[1], line)) + _for_programs(page, found[2]), value)
        )
    if READ_BY_PEOPLE.fullmatch(key):
        return escape(page.plain(value))
    text = _for_programs(page, write_style(page, value, line) if key == "style" else value)
    if SCRIPTS.fullmatch(key) or (RUNS_CODE.search(_as_browsers_read(text)) and not key.startswith("data-")):
        _refuse_text(page, value)
    if key in ("id", "name"):
        page.anchors.append(text)
    return escape(text)


def write_style(page: Page, css: str, line: int) -> str:
    def rewrite(address: str, lines_down: int) -> str:
        is_ours = MARKER.search(address) or not (ELSEWHERE.match(address) or address.startswith("#"))
        return page.hole(link(page, address, line + lines_down)) if is_ours else address

    return rewrite_addresses(css, rewrite)


def link(page: Page, typed: str, line: int) -> Link:
    """`typed` is an address with its values as markers, or the marker of a Markdown link's address."""
    if MARKER.fullmatch(typed) and (span := page.span(typed)).kind == "address":
        typed, line = unescapeAll(re.sub("^<(.*)>$", r"\1", span.text)), span.line
    typed = typed.strip()
    path = re.split("[?#]", typed)[0]

    def write(found: re.Match[str]) -> str:
        page.change(found[0], place="address")
        text = _for_programs(page, found[0])
        # A value that begins an address is the address.
        return quote(text, safe=",/" if found.start() < len(path) else ",") if found.start() else text

    address = MARKER.sub(write, typed).strip()
    as_read = _as_browsers_read(address).lower()
    if RUNS_CODE.match(as_read) or (as_read.startswith("data:") and not typed.lower().startswith("data:")):
        _refuse_text(page, typed)
    before, *others = MARKER.split(path)
    return Link(address, line, typed=TypedEnds(before, others[-1]) if others else None)


def _for_programs(page: Page, text: str) -> str:
    def write(found: re.Match[str]) -> str:
        span = page.span(found[0])
        return span.printed.plain if span.printed.expression else page.plain(found[0])

    return MARKER.sub(write, text)


def _as_browsers_read(address: str) -> str:
    return re.sub(r"[\x00-\x20]", "", address)


def _refuse_text(page: Page, typed: str) -> None:
    """A number is harmless, even in a script."""
    for found in MARKER.finditer(typed):
        span = page.span(found[0])
        if span.printed.kind == "text":
            advice = "put it in a data- attribute, where a script can read it"
            page.fault(span.line, f"the quoted text {span.printed.plain[:40]!r} would run as code here; {advice}")
        _refuse_text(page, span.text)
