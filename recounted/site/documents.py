"""Take a page's text through `template`, `markup` and `checks`, and give those pure stages their files and cache.

They are imported lazily, so a build in which no text has changed loads neither Markdown nor Jinja.
"""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache as remembered
from functools import partial
from typing import Any

from recounted.base.faults import Fault
from recounted.cache.digests import fingerprint
from recounted.cache.memo import Cache
from recounted.cache.records import pack
from recounted.markup.document import Summary
from recounted.markup.spans import Span
from recounted.project.pages import Source
from recounted.project.settings import Language, Settings
from recounted.scripts.runner import Values
from recounted.site import bibliography
from recounted.site.listing import listing, read_if_there
from recounted.site.needs import scan_macros, scan_page
from recounted.site.quotes import Quote, number_id
from recounted.template.printed import Output
from recounted.template.varied import Varied
lazy from recounted.checks.prose import check_prose
lazy from recounted.checks.typed_numbers import unit_words
lazy from recounted.markup.page import Setting
lazy from recounted.markup.render import Rendered, render
lazy from recounted.markup.scanner import Piece
lazy from recounted.markup.splice import Spliced
lazy from recounted.site.live_documents import render_and_check, with_other_wordings
lazy from recounted.site.wording import Wording, wording
lazy from recounted.template.compiler import compiled
lazy from recounted.template.run import run
lazy from recounted.template.shown import Writer
lazy from recounted.template.variations import vary


@dataclass(frozen=True)
class Document(Summary):
    """A page in one language, written but not yet linked or laid out."""

    html: str  # a blob, with a hole for each link
    quotes: str  # a blob of the list of them
    wording: str  # a blob
    live: str  # a blob of what moves with each live function; empty if nothing does


def write_document(source: Source, values: Values, settings: Settings, cache: Cache) -> Document:
    language = settings.languages[source.language]
    key = (source.digest, values.blobs, values.are_whole, language, settings.provenance)
    write = partial(_write, source, values, language, settings.provenance, cache)
    return cache.memo(Document, f"document {source.slot}", key, write)


def _write(source: Source, values: Values, language: Language, provenance: bool, cache: Cache) -> Document:
    files, varied, faults = _run_tags(source, values, language, cache)
    setting = Setting(
        file=source.file,
        language=language.code,
        symbols=language.symbols,
        words=language.words,
        default_title=posixpath.basename(source.page) or language.title,
        number_id=lambda printed: number_id(source.page, printed) if provenance else "",
        remember=lambda key, compute: cache.memo(str, f"text {fingerprint(key)}", None, compute),
        read=partial(read_if_there, cache),
        citable=partial(bibliography.citable, cache),
        cite=partial(bibliography.cite, cache, source.file, language),
    )
    units = cache.memo(list[str], f"units in {language.code}", None, lambda: unit_words(language.symbols.locale))

    def check(rendered: Rendered) -> list[Fault]:
        return list(check_prose(rendered, setting, values.blobs, units))

    def words(rendered: Rendered, output: Output) -> Wording:
        return wording(rendered, scan_page(source).tags, output.conditions, values.blobs)

    if varied.variations:
        page = render_and_check(files, varied, setting, check)
        rendered, live = page.opening, cache.put(pack(page.moving))
        said = with_other_wordings(words(rendered, varied.opening), [words(*other) for other in page.others])
        quotes = _quotes(source, rendered.spans, [span for other, _ in page.others for span in other.spans])
        faults += rendered.summary.faults
    else:
        rendered, live = render(Spliced(files, varied.opening), setting), ""
        said, quotes = words(rendered, varied.opening), _quotes(source, rendered.spans, [])
        faults += rendered.summary.faults + check(rendered)
    return Document(
        **vars(replace(rendered.summary, faults=sorted(dict.fromkeys(faults), key=lambda fault: fault.line))),
        html=cache.put(rendered.html.encode()),
        quotes=cache.put(pack(quotes)),
        wording=cache.put(pack(said)),
        live=live,
    )


def _run_tags(
    source: Source, values: Values, language: Language, cache: Cache
) -> tuple[list[list[Piece]], Varied, list[Fault]]:
    page = scan_page(source)
    tags = [tag.text for tag in page.tags]

    def run_tags() -> Varied:
        def read_tags(path: str) -> list[str]:
            return [tag.text for tag in scan_macros(cache, path).tags]

        writer, read_listing = Writer(language.symbols, language.words), partial(listing, cache, source.page)
        run_with = partial(run, are_whole=values.are_whole, writer=writer, listing=read_listing)
        opening = run_with(template := compiled(tags, read_tags), decoded := _Decoded(values))
        if not values.live or not values.are_whole or template.faults or not opening.steps:
            return Varied(opening)
        return vary(opening, tags, read_tags, decoded, values.live, run_with)

    key = (tags, values.blobs, values.are_whole, language)
    varied = cache.memo(Varied, f"tags of {source.slot}", key, run_tags) if tags else Varied(Output([0], [], [], []))
    output = varied.opening
    files = [page, *(scan_macros(cache, path) for path in output.imports)]
    places = [(file.name, tag.line if tag else 1) for file in files for tag in (*file.tags, None)]
    faults = [fault for file in files for fault in file.faults]
    for tag, message in output.faults:
        file, line = places[tag]
        faults.append(Fault(file, line, message if file == source.file else f"{message} (used by {source.file})"))
    return [file.pieces for file in files], varied, faults


def _quotes(source: Source, spans: list[Span], at_other_settings: list[Span]) -> list[Quote]:
    """Of the other settings, only those that the list of numbers would otherwise lack."""
    quotes = [_quote(source, span) for span in spans if _is_quote(span)]
    known = {"", *(quote.id for quote in quotes)}
    others = {
        quote.id: quote for span in at_other_settings[::-1] if _is_quote(span) for quote in [_quote(source, span)]
    }
    return quotes + [quote for number, quote in reversed(others.items()) if number not in known]


def _is_quote(span: Span) -> bool:
    return bool(span.printed.expression) and span.kind != "claim"


def _quote(source: Source, span: Span) -> Quote:
    printed = span.printed
    return Quote(
        page=source.page,
        language=source.language,
        file=source.file,
        line=span.line,
        place=span.place,
        expression=printed.expression,
        names=printed.names,
        value=printed.value,
        full=printed.full,
        text=printed.plain if span.place == "address" else printed.text,
        id=number_id(source.page, printed),
    )


class _Decoded(Mapping[str, Any]):
    """A page's values, each read from the cache when first quoted."""

    def __init__(self, values: Values) -> None:
        self._blobs, self._decode = values.blobs, remembered(values.load)

    def __getitem__(self, name: str) -> Any:
        return self._decode(self._blobs[name])

    def __contains__(self, name: object) -> bool:
        return name in self._blobs

    def __iter__(self) -> Iterator[str]:
        return iter(self._blobs)

    def __len__(self) -> int:
        return len(self._blobs)
