"""What search reads: each page's plain text, by section. theme/search.js does the rest in the reader's browser."""

import json
import re
from functools import partial
from html import unescape

from recounted.cache.digests import digest
from recounted.cache.memo import Cache
from recounted.site.assets import asset_path
from recounted.site.catalogue import Entry

INDEX = "search.json"  # it keeps its name, so that an edit to one page changes no other
PAGES_PER_PART = 16  # results show as the parts arrive, and an edit makes one part anew

# Patterns, since a parser would take a third as long as the rest of a build. Markdown writes these tags one way.
UNREAD = re.compile(
    r"<(script|style|template|svg|button|select)\b.*?</\1>|<!--.*?-->"
    r'|<sup class="footnote-ref".*?</sup>|<a class="footnote-back".*?</a>'
    r'|<div class="reason">.*?</details>',  # a result must not give a quiz away
    re.DOTALL | re.IGNORECASE,
)
MATH = re.compile(r"<math\b.*?</math>", re.DOTALL)
STACKED = re.compile(r"<m(?:su[bp]|frac|sqrt|root|over|under|table|multi|enclose|phantom)")
HEADING = re.compile(r'<h[23]\b[^>]*? id="([^"]*)"[^>]*>(.*?)</h[23]>', re.DOTALL)
BREAK = re.compile(r"</?(?:p|li|d[dt]|t[dh]|h\d|br|div|pre|summary|figcaption)\b[^>]*>")
TAG = re.compile(r"<[^<>]*>")

Section = tuple[str, str, str]  # its id, heading and text


def search_files(language: str, pages: list[tuple[Entry, str]], cache: Cache) -> dict[str, str]:
    """`pages` has each page's entry and its text as HTML."""
    parts = {}
    for start in range(0, len(pages), PAGES_PER_PART):
        some = [(_about(entry, language), html) for entry, html in pages[start : start + PAGES_PER_PART]]
        key = [(about, digest(html.encode())) for about, html in some]
        blob = cache.memo(str, f"search {language} {start}", key, partial(_part, some, cache))
        parts[asset_path("search.json", blob)] = blob
    index = json.dumps({"generator": "Recounted", "parts": list(parts)})
    return parts | {f"{language}/{INDEX}": cache.put(index.encode())}


def _about(entry: Entry, language: str) -> dict[str, str]:
    names = [tag["name"] for tag in entry["tags"]] + [author.name for author in entry["authors"]]
    about = {key: entry[key] for key in ("path", "title", "description")} | {"keywords": " · ".join(names)}
    is_own = entry["path"].startswith(f"{language}/")
    return about if is_own else about | {"language": entry["language"], "languageName": entry["language_name"]}


def _part(pages: list[tuple[dict[str, str], str]], cache: Cache) -> str:
    def sections(path: str, html: str) -> list[Section]:
        return cache.memo(list[Section], f"sections of {path}", digest(html.encode()), partial(_sections, html))

    records = [{**about, "sections": sections(about["path"], html)} for about, html in pages]
    return cache.put(json.dumps(records, ensure_ascii=False, separators=(",", ":")).encode())


def _sections(html: str) -> list[Section]:
    """The first is what comes before any heading."""
    # Run together, the parts of a fraction or a power would read as another number.
    html = MATH.sub(lambda math: "…" if STACKED.search(math[0]) else math[0], UNREAD.sub("", html))
    parts = ["", "", *HEADING.split(html.replace("<sup>", "^"))]
    return [(unescape(parts[at]), _text(parts[at + 1]), _text(parts[at + 2])) for at in range(0, len(parts), 3)]


def _text(html: str) -> str:
    """Return a line for each block."""
    text = unescape(TAG.sub("", BREAK.sub("\0", html))).replace("\n", " ").replace("\u2061", " ")
    lines = (line.strip() for line in text.split("\0"))
    return "\n".join(" ".join(line.split()) if "  " in line else line for line in lines if line)
