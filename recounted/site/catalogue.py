"""What templates are told of a language's pages: an entry for each, and the lists that they form."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

from recounted.cache.digests import fingerprint
from recounted.project.outline import Place, outline_of, shared_front
from recounted.project.pages import Project, source_file
from recounted.project.settings import Language
from recounted.site.addresses import page_path
from recounted.site.documents import Document

Entry = dict[str, Any]
LONGEST_SLUG = 50  # characters; a file's name has at most 255 bytes


@dataclass(frozen=True)
class Catalogue:
    entries: dict[str, Entry]  # by name, in reading order, the front page first
    pages: list[Entry] = field(default_factory=list)  # a book's chapters, or the articles
    tags: list[Entry] = field(default_factory=list)  # each with its `pages`; the most used first

    @cached_property
    def has_math(self) -> bool:
        """Whether a list of these pages may show a formula."""
        return any("<math" in entry["heading"] + entry["summary"] for entry in self.entries.values())


def catalogue_of(project: Project, documents: dict[str, Document], code: str) -> Catalogue:
    language = project.settings.languages[code]
    places = outline_of(project, code)
    catalogue = Catalogue({"": plain_entry("", page_path("", code), language.title, "", language)})
    if source := project.sources.get(source_file("", code)):
        places = {"": Place(source, shared_front(source, project), None, 0)} | places
    tags: dict[str, Entry] = {}
    for name, place in places.items():
        catalogue.entries[name] = entry = _entry(place, documents[place.source.file], project, code)
        if name:
            (catalogue.entries[place.whole]["chapters"] if place.whole else catalogue.pages).append(entry)
        for tag in entry["tags"]:
            tags.setdefault(tag["path"], tag | {"pages": []})["pages"].append(entry)
    catalogue.tags.extend(sorted(tags.values(), key=lambda tag: (-len(tag["pages"]), tag["path"])))
    return catalogue


def plain_entry(name: str, path: str, title: str, description: str, language: Language) -> Entry:
    """Describe a page that has no source."""
    texts = {"title": title, "description": description, "heading": escape(title), "summary": escape(description)}
    byline = {"authors": [], "date": "", "updated": "", "tags": [], "meta": {}, "draft": False}
    place = {"name": name, "path": path, "number": 0, "series": None, "chapters": []}
    return place | texts | byline | {"language": language.tag, "language_name": language.name}


def _entry(place: Place, document: Document, project: Project, code: str) -> Entry:
    source, front = place.source, place.front
    path, language = page_path(source.page, source.language), project.settings.languages[source.language]
    tags = {f"{code}/tag-{_slug(name)}.html": name for name in front.tags}
    return plain_entry(source.page, path, document.title, document.description, language) | {
        "heading": document.title_html,
        "summary": document.description_html,
        "number": place.number,
        "series": place.whole or None,
        "authors": front.authors,
        "date": front.date,
        "updated": front.updated,
        "tags": [{"name": name, "path": path} for path, name in tags.items()],
        "meta": front.meta,
        "draft": front.is_draft,
    }


def _slug(tag: str) -> str:
    """Case and spacing do not part two tags, but accents and signs do: C, C# and C++ are three."""
    words = re.sub(r"[\s_-]+", "-", tag.lower())
    slug = re.sub(r"[^\w-]", "", words)[:LONGEST_SLUG]
    return slug if slug == words else f"{slug}-{fingerprint(words)[:6]}"
