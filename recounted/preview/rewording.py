"""Show reworded paragraphs at once, however long their page: write them alone, and swap them for the old ones.

Whatever else the edit means for the page is left to the whole build, which follows.
"""

import re
from dataclasses import replace

from recounted.build.stages import Assembled
from recounted.cache.digests import digest
from recounted.cache.memo import Cache
from recounted.project.pages import Source
from recounted.site.documents import Document, write_document
from recounted.site.links import Linker
from recounted.site.needs import needs_of, scan_page

BLOCK_START = re.compile(r"(?<=\n\n)(?=\S)")


def reworded(html: str, old: Source, new: Source, last: Assembled, cache: Cache) -> str | None:
    """Return the page of the `new` text, given the old one's `html`; or nothing, if the edit needs the whole page."""
    before, after = _excerpts(old, new)
    names = needs_of(before, cache).names
    values = last.runner.values(old.page, names)
    # Another tag might name what the page has `set` elsewhere.
    if old.front != new.front or _tags(before) != _tags(after) or set(names) & set(values.live):
        return None
    was, now = (write_document(excerpt, values, last.project.settings, cache) for excerpt in (before, after))
    if was.faults or now.faults or _bearing(was) != _bearing(now):
        return None

    def link(excerpt: Document) -> str:
        in_place = replace(last.documents[old.file], html=excerpt.html, links=excerpt.links, live="")
        linked = Linker(old, last.project, last.documents | {old.file: in_place}, last.runner, cache).link()
        is_servable = not linked.faults and linked.files.keys() <= last.site.files.keys()
        return linked.html.strip() if is_servable else ""

    # Blocks that read differently among the others, as a numbered figure does, are not found in the page.
    if not (old_html := link(was)) or html.count(old_html) != 1 or not (new_html := link(now)):
        return None
    return html.replace(old_html, new_html)


def _excerpts(old: Source, new: Source) -> tuple[Source, Source]:
    """Return each less the blocks that both begin and end with. A neighbour marks the place of an added one."""
    was, now = (BLOCK_START.split(source.text[source.front.length :]) for source in (old, new))
    start = _equal_at_start(was, now)
    from_end = _equal_at_start(was[start:][::-1], now[start:][::-1])
    if start + from_end in (len(was), len(now)):
        start, from_end = (start - 1, from_end) if start else (0, max(from_end - 1, 0))

    def excerpt(source: Source, blocks: list[str]) -> Source:
        text = source.text[: source.front.length] + "".join(blocks[start : len(blocks) - from_end])
        return source._replace(text=text, digest=digest(text.encode()), is_excerpt=True)

    return excerpt(old, was), excerpt(new, now)


def _equal_at_start(one: list[str], other: list[str]) -> int:
    shortest = min(len(one), len(other))
    return next((place for place in range(shortest) if one[place] != other[place]), shortest)


def _tags(excerpt: Source) -> list[str]:
    return [tag.text for tag in scan_page(excerpt).tags]


def _bearing(excerpt: Document) -> tuple[object, ...]:
    """Return what the rest of the page takes from some blocks."""
    shown = [link.address for link in excerpt.links if link.role not in ("address", "reference")]
    outline = excerpt.title, excerpt.anchors, excerpt.labels, excerpt.headings
    return *outline, excerpt.has_math, set(excerpt.mentions), shown
