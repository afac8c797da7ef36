"""An entry as a template needs it, whichever of BibTeX's or biblatex's fields it uses."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote, unquote

from markupsafe import Markup

from recounted.base.faults import Mistake
from recounted.markup.bibliography import latex
from recounted.markup.bibliography.entries import Entry, refusal
from recounted.markup.bibliography.names import Name, read_names

PUBLISHERS = ("publisher", "school", "institution", "organization", "howpublished")
DOI = re.compile(r"10\.\d+/\S+")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


class Work(NamedTuple):
    key: str
    kind: str  # article, book, online…
    authors: list[Name]
    has_others: bool
    editors: list[Name]
    year: str
    title: Markup
    container: Markup  # the journal, or the book that it is a part of
    edition: Markup
    volume: Markup
    issue: Markup
    pages: Markup
    publisher: Markup
    note: Markup
    url: str  # the DOI's, if it has one


def read_work(entry: Entry) -> Work:
    def first[Read](read: Callable[[str], Read], *names: str) -> Read:
        name = next(filter(entry.get, names), "")
        try:
            return read(entry.get(name))
        except Mistake as mistake:
            raise refusal(entry.line_of(name), f"in the {name} of {entry.key!r}, {mistake}") from None

    def html(*names: str) -> Markup:
        return Markup(first(latex.to_html, *names))

    def people(name: str) -> tuple[list[Name], bool]:
        language = (entry.get("langid") or entry.get("language")).lower()
        return first(lambda field: read_names(field, language in ("vi", "vie", "vietnamese")), name)

    if not (title := Markup(": ").join(filter(None, [html("title"), html("subtitle")]))):
        raise refusal(entry.line, f"the entry {entry.key!r} has no title; add title = {{…}},")
    authors, has_others = people("author")
    container = html("journal", "journaltitle", "booktitle") if entry.kind not in ("book", "proceedings") else Markup()
    is_in_journal = bool(container) and entry.kind == "article"
    url = first(_doi, "doi") or first(_url, "url") or _arxiv(entry)
    return Work(
        key=entry.key,
        kind=entry.kind,
        authors=authors,
        has_others=has_others,
        editors=[] if is_in_journal else people("editor")[0],
        year=first(_year, "year", "date"),
        title=title,
        container=container,
        edition=Markup(_edition(html("edition"))),
        volume=html("volume"),
        issue=html("number", "issue"),
        pages=Markup(re.sub(r"\s*[-–—]+\s*", "–", html("pages", "eid"))),
        publisher=Markup() if is_in_journal else html(*PUBLISHERS),
        note=Markup() if container else html("note"),  # beside a journal, it holds a reference manager's leftovers
        url=url,
    )


def _year(typed: str) -> str:
    """It may be words, such as `in press`."""
    text = latex.to_text(latex.to_html(typed))
    return year[0] if (year := YEAR.search(text)) else text


def _edition(html: str) -> str:
    """Return its number if that can be told, so that the template may word it in any language."""
    first = re.sub(r"(?i)(?:st|nd|rd|th)?\.?(?: ed(?:ition|n)?\.?)?$", "", html, count=1)
    word = html.lower().partition(" ed")[0]
    return first if first.isdigit() else str(ORDINALS.index(word) + 1) if word in ORDINALS else html


def _doi(typed: str) -> str:
    found = DOI.search(unquote(re.sub(r"[\\{}]", "", typed.replace(r"\textunderscore", "_"))))
    if typed and not found:
        raise Mistake(f"{typed!r} is no DOI; one looks like 10.1000/182")
    return f"https://doi.org/{quote(found[0], safe='/():;')}" if found else ""


def _url(typed: str) -> str:
    if typed and not latex.address(typed):
        raise Mistake(f"readers cannot follow {typed!r}; an address begins with https://")
    return latex.address(typed)


def _arxiv(entry: Entry) -> str:
    is_there = (entry.get("archiveprefix") or entry.get("eprinttype")).lower() == "arxiv" and entry.get("eprint")
    return f"https://arxiv.org/abs/{quote(entry.get('eprint'))}" if is_there else ""
