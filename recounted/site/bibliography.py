"""Give a page's citations the project's BibTeX file, and word them with `citation.html` and `reference.html`."""

import re
from collections import defaultdict
from functools import cache as remembered
from functools import lru_cache
from itertools import count, product
from string import ascii_lowercase
from typing import Any
from unicodedata import normalize

lazy from babel.lists import format_list

from recounted.base.faults import Fault, Mistake, Refusal
from recounted.cache.memo import Cache
from recounted.markup.bibliography import FILE, Citation, Cited
from recounted.project.settings import Language
from recounted.site.listing import read_if_there
lazy from recounted.markup.bibliography.entries import Entries
lazy from recounted.markup.bibliography.works import Work, read_work
lazy from recounted.site.templates import render

Context = dict[str, Any]


def citable(cache: Cache) -> list[str]:
    """Return the keys of the project's entries."""

    def read_keys() -> list[str]:
        text = read_if_there(cache, FILE)
        return _entries(text).keys() if text else []

    return cache.memo(list[str], "keys of the bibliography", None, read_keys)


def cite(cache: Cache, file: str, language: Language, citations: list[Citation]) -> Cited:
    """An edit to the prose around them loads neither BibTeX's reader nor Jinja."""

    def write() -> Cited:
        try:
            return _write(cache, language, citations)
        except Refusal as refusal:
            return Cited([""] * len(citations), {}, refusal.faults)

    return cache.memo(Cited, f"citations of {file}", (citations, language), write)


@lru_cache(1)
def _entries(text: str) -> Entries:
    return Entries(text)


def _write(cache: Cache, language: Language, citations: list[Citation]) -> Cited:
    def word(template: str, **context: Any) -> str:
        html = render(template, {"words": language.words, "language": language.code} | context, cache, _no_asset)
        return re.sub(r"\s*\n\s*", " ", html).strip()

    @remembered
    def word_citation(citation: Citation) -> str:
        cites = [vars(cite) | {"work": works[cite.key]} for cite in citation.cites]
        return word("citation.html", cites=cites, in_sentence=citation.in_sentence)

    works = _in_order(_read_works(cache, citations), language)
    entries = {work["id"]: word("reference.html", work=work) for work in works.values()}
    return Cited(list(map(word_citation, citations)), entries, [])


def _no_asset(name: str) -> str:
    raise Mistake("a citation cannot publish a file; use asset() in base.html")


def _read_works(cache: Cache, citations: list[Citation]) -> list[Work]:
    entries, works, faults = _entries(read_if_there(cache, FILE)), [], list[Fault]()
    for key in dict.fromkeys(cite.key for citation in citations for cite in citation.cites):
        try:
            works.append(read_work(entries.entry(key)))
        except Refusal as refusal:
            faults += refusal.faults
    if faults:
        raise Refusal(*faults)
    return works


def _in_order(works: list[Work], language: Language) -> dict[str, Context]:
    """Return them by key, sorted by author and year, with a letter for those that would be cited alike."""
    described = sorted((_describe(work, language) for work in works), key=_sort_key)
    alike: dict[tuple[str, str], list[Context]] = defaultdict(list)
    for number, work in enumerate(described, 1):
        work["number"] = number
        alike[work["names"], work["year"]].append(work)
    for group in (group for group in alike.values() if len(group) > 1):
        letters = ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))
        for work, letter in zip(group, letters, strict=False):
            work["year"] += letter if work["year"].isdigit() else f"-{letter}"
    return {work["key"]: work for work in described}


def _describe(work: Work, language: Language) -> Context:
    families = [name.family for name in work.authors or work.editors]
    if len(families) > 2 or (families and work.has_others):
        names = f"{families[0]} {language.words['et_al']}"
    else:
        names = format_list(families, locale=language.symbols.locale) or work.title
    year = work.year or language.words["no_date"]
    return work._asdict() | {"id": f"ref-{work.key}", "names": names, "year": year}


def _sort_key(work: Context) -> list[Any]:
    def folded(text: str) -> str:
        return re.sub(r"[^\w ]", "", normalize("NFKD", text).casefold().translate(str.maketrans("đøł", "dol")))

    people = [(folded(name.family), folded(name.initials)) for name in work["authors"] or work["editors"]]
    title = folded(work["title"].striptags())
    return [people or [(title, "")], work["year"], title, work["key"]]
