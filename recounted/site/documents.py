"""Take a page's text through `template`, `markup` and `checks`, and give those pure stages their files and cache."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache as remembered
from functools import partial
from typing import TYPE_CHECKING, Any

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
from recounted.template.printed import Condition, Output

if TYPE_CHECKING:
    from recounted.markup.splice import Spliced


@dataclass(frozen=True)
class Document(Summary):
    """A page in one language, written but not yet linked or laid out."""

    html: str  # a blob, with a hole for each link
    quotes: str  # a blob of the list of them
    wording: str  # a blob


def write_document(source: Source, values: Values, settings: Settings, cache: Cache) -> Document:
    language = settings.languages[source.language]
    key = (source.digest, values.blobs, values.are_whole, language, settings.provenance)
    write = partial(_write, source, values, language, settings.provenance, cache)
    return cache.memo(Document, f"document {source.file}", key, write)


def _write(source: Source, values: Values, language: Language, provenance: bool, cache: Cache) -> Document:
    # A build in which no text has changed loads neither Markdown nor Jinja.
    from recounted.checks.prose import check_prose
    from recounted.checks.typed_numbers import unit_words
    from recounted.markup.page import Setting
    from recounted.markup.render import render
    from recounted.site.wording import wording

    spliced, conditions, faults = _run_tags(source, values, language, cache)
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
    rendered = render(spliced, setting)
    units = cache.memo(list[str], f"units in {language.code}", None, lambda: unit_words(language.symbols.locale))
    faults += rendered.summary.faults + list(check_prose(rendered, setting, values.blobs, units))
    return Document(
        **vars(replace(rendered.summary, faults=sorted(dict.fromkeys(faults), key=lambda fault: fault.line))),
        html=cache.put(rendered.html.encode()),
        quotes=cache.put(pack([_quote(source, span) for span in rendered.spans if _is_quote(span)])),
        wording=cache.put(pack(wording(rendered, scan_page(source).tags, conditions, values.blobs))),
    )


def _run_tags(
    source: Source, values: Values, language: Language, cache: Cache
) -> tuple["Spliced", list[Condition], list[Fault]]:
    from recounted.markup.splice import Spliced

    page = scan_page(source)
    tags = [tag.text for tag in page.tags]

    def run_tags() -> Output:
        from recounted.template.compiler import PageTemplate
        from recounted.template.run import run
        from recounted.template.shown import Writer

        template = PageTemplate(tags, lambda path: [tag.text for tag in scan_macros(cache, path).tags])
        writer, read_listing = Writer(language.symbols, language.words), partial(listing, cache, source.page)
        return run(template, _Decoded(values), values.are_whole, writer, read_listing)

    key = (tags, values.blobs, values.are_whole, language)
    output = cache.memo(Output, f"tags of {source.file}", key, run_tags) if tags else Output([0], [], [], [])
    files = [page, *(scan_macros(cache, path) for path in output.imports)]
    places = [(file.name, tag.line if tag else 1) for file in files for tag in (*file.tags, None)]
    faults = [fault for file in files for fault in file.faults]
    for tag, message in output.faults:
        file, line = places[tag]
        faults.append(Fault(file, line, message if file == source.file else f"{message} (used by {source.file})"))
    return Spliced([file.pieces for file in files], output), output.conditions, faults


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
