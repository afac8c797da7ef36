"""What programs read to learn of the pages: the sitemap, and each language's Atom feed."""

from collections.abc import Iterable
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from recounted.base.text import UNPRINTABLE
from recounted.project.outline import timestamp
from recounted.site.catalogue import Entry

FEED = "feed.xml"
MOST_IN_FEED = 50


def sitemap(url: str, entries: Iterable[Entry]) -> bytes:
    root = Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for path, changed in {entry["path"]: last_change(entry) for entry in entries}.items():
        _add(SubElement(root, "url"), loc=url + quote(path), lastmod=changed)
    return _as_file(root)


def atom(url: str, edition: Entry, entries: Iterable[Entry]) -> bytes:
    newest = sorted(filter(last_change, entries), key=lambda entry: -timestamp(last_change(entry)))[:MOST_IN_FEED]
    home = url + quote(edition["path"])
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": edition["language"]})
    _add(feed, id=home, title=edition["title"], subtitle=edition["description"], updated=last_change(newest[0]))
    _add(SubElement(feed, "author"), name=edition["title"] or home)  # for the entries that name none
    SubElement(feed, "link", rel="self", type="application/atom+xml", href=home + FEED)
    SubElement(feed, "link", rel="alternate", type="text/html", href=home)
    feed.extend([_entry(url + quote(entry["path"]), entry) for entry in newest])
    return _as_file(feed)


def last_change(entry: Entry) -> str:
    return max(entry["date"], entry["updated"], key=timestamp)  # type: ignore[no-any-return]


def _entry(address: str, entry: Entry) -> Element:
    element = Element("entry", {"xml:lang": entry["language"]})
    _add(element, id=address, title=entry["title"], summary=entry["description"])
    _add(element, published=entry["date"], updated=last_change(entry))
    SubElement(element, "link", rel="alternate", type="text/html", href=address)
    for author in entry["authors"]:
        _add(SubElement(element, "author"), name=author.name, uri=author.url)
    for tag in entry["tags"]:
        SubElement(element, "category", term=tag["name"])
    return element


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        if text:
            SubElement(parent, tag).text = text


def _as_file(root: Element) -> bytes:
    indent(root)
    text = UNPRINTABLE.sub("\ufffd", tostring(root, "unicode")).translate({0xFFFE: None, 0xFFFF: None})  # not XML
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- generator: Recounted -->\n{text}\n'.encode()
