"""What a page says with its values: each sentence or table row, and the tags that decide how it reads."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from itertools import groupby

from recounted.cache.digests import fingerprint
from recounted.markup.spans import MARKER, Passage, Span, spans_within
from recounted.site.needs import BLOCK
from recounted.template.printed import Condition, root_of
lazy from recounted.markup.render import Rendered
lazy from recounted.markup.scanner import Piece

SENTENCE_END = re.compile(r"""[.!?…]["'”’)*_]*+(?:\ufdd0\w++\ufdd1)?\s++(?=(\S))|[。！？]""")  # a note may follow
# What stands around a span's text.
AROUND = {"math": "${}$", "named math": "${}$", "equation": "$${}$$", "code": "`{}`", "reference": "@{}"}
UNREAD = ("attributes", "element", "html", "code block", "line break")  # left out, unless they hold a value
LINK_WITHOUT_ADDRESS = re.compile(r"!?\[([^\[\]]*+)\]\(\)|^!\[|\]\(\)")


@dataclass(frozen=True)
class Tag:
    """A tag that rests on values."""

    kind: str  # "quote", "claim" or "condition"
    line: int
    expression: str
    names: list[str]
    result: str  # the text shown, or a condition's outcomes. Nothing for a claim, which always holds


@dataclass(frozen=True)
class Sentence:
    line: int
    text: str
    frame: str  # a digest of the text less its numbers, by which it is known after they change
    row_name: str | None  # the first cell, if it is a table's row
    tags: list[int]  # by their place in the page's


@dataclass(frozen=True)
class Wording:
    tags: list[Tag]
    sentences: list[Sentence]  # only those that have tags
    values: dict[str, str]  # the blob of each value that the tags name


def wording(page: Rendered, typed: list[Piece], conditions: list[Condition], blobs: dict[str, str]) -> Wording:
    """`typed` are the page's own tags, by number."""
    reader = _Reader(page.spans)
    claims = {
        (span.line, span.printed.expression, *span.printed.names): span for span in page.spans if span.kind == "claim"
    }
    for span in (span for span in claims.values() if span.printed.names):  # once, however often a loop repeats it
        reader.govern(Tag("claim", span.line, f"claim({span.printed.expression})", span.printed.names, ""), span.line)
    ends = _last_lines(typed)
    for condition in conditions:
        for number in {number for number in (condition.tag, condition.caller) if number < len(typed)}:
            line, test = typed[number].line, typed[number].text[2:-2].strip("-+ ")
            reader.govern(Tag("condition", line, test, condition.names, condition.outcomes), ends.get(number, line))
    sentences = [sentence for sentence in reader.sentences(page.passages) if sentence.tags]
    roots = {root_of(name) for tag in reader.tags for name in tag.names}
    return Wording(reader.tags, sentences, {root: blobs[root] for root in sorted(roots & blobs.keys())})


def _last_lines(typed: list[Piece]) -> dict[int, int]:
    """Return the line on which each block ends, for its opening tag and every tag directly inside that branches."""
    ends: dict[int, int] = {}
    unclosed: list[list[int]] = [[]]
    for number, tag in enumerate(typed):
        if not (block := BLOCK.match(tag.text)):
            unclosed[-1] += [number] * bool(re.match(r"\{%[-+\s]*elif\b", tag.text))
        elif not block[1]:
            unclosed.append([number])
        elif len(unclosed) > 1:
            ends |= dict.fromkeys(unclosed.pop(), tag.line)
    return ends


class _Reader:
    def __init__(self, spans: list[Span]) -> None:
        self.tags: list[Tag] = []
        self._spans = spans
        self._governing: dict[int, list[int]] = defaultdict(list)  # claims and conditions, by line
        self._unread = {index: None for index, span in enumerate(spans) if span.kind != "claim" and span.printed.names}

    def govern(self, tag: Tag, last_line: int) -> None:
        for line in range(tag.line, last_line + 1):
            self._governing[line].append(len(self.tags))
        self.tags.append(tag)

    def sentences(self, passages: list[Passage]) -> Iterator[Sentence]:
        for row, group in groupby(passages, lambda passage: passage.row):
            if len(cells := list(group)) > 1 and row >= 0:
                texts = [text for cell in cells for _, text in cell.lines]
                yield self._sentence(" | ".join(texts), [cells[0].lines[0][0]], self._plain(texts[0]))
            elif table := self._table(cells[0]):
                for markers in map(str.split, table.text.split("\n")):
                    yield self._sentence(" | ".join(markers), [table.line], self._plain(markers[0]))
            else:
                yield from (self._sentence(text, lines) for cell in cells for text, lines in _split(cell))
        for index in list(self._unread):  # in no passage, as in a link's definition
            span = self._spans[index]
            text = f"{span.printed.expression}: {span.printed.text}"
            yield Sentence(span.line, text, fingerprint(span.printed.expression), None, [self._quote(index)])

    def _table(self, passage: Passage) -> Span | None:
        """What `table(…)` gives is one passage, whose span has a line for each row."""
        found = MARKER.fullmatch(passage.lines[0][1])
        return span if found and (span := self._spans[int(found[1])]).kind == "table" else None

    def _sentence(self, text: str, lines: list[int], row_name: str | None = None) -> Sentence:
        inner = list(spans_within(self._spans, text))
        lines = lines + [self._spans[index].line for index in inner]
        tags = [self._quote(index) for index in inner if self._spans[index].printed.names]
        tags += dict.fromkeys(tag for line in lines for tag in self._governing.get(line, ()))
        if not tags:
            return Sentence(lines[0], "", "", None, [])
        return Sentence(lines[0], self._plain(text), fingerprint(self._plain(text, "#")), row_name, tags)

    def _quote(self, index: int) -> int:
        span = self._spans[index]
        self._unread.pop(index, None)
        self.tags.append(Tag("quote", span.line, span.printed.expression, span.printed.names, span.printed.text))
        return len(self.tags) - 1

    def _plain(self, text: str, for_numbers: str = "") -> str:
        def write(found: re.Match[str]) -> str:
            span = self._spans[int(found[1])]
            if span.printed.expression or span.printed.in_table:
                return (span.printed.full and for_numbers) or span.printed.text
            if span.kind == "address" or (span.kind in UNREAD and not MARKER.search(span.text)):
                return ""
            if span.kind == "citation":
                return unescape(re.sub("<[^>]*>", "", span.text))
            return AROUND.get(span.kind, "{}").format(MARKER.sub(write, span.text))

        return " ".join(LINK_WITHOUT_ADDRESS.sub(r"\1", MARKER.sub(write, text)).split())


def _split(passage: Passage) -> Iterator[tuple[str, list[int]]]:
    """Yield each sentence, with the lines that it is on."""
    text, start, row = "\n".join(text for _, text in passage.lines), 0, 0
    ends = [found.end() for found in SENTENCE_END.finditer(text) if not (found[1] or "").islower()]
    for end in [*ends, len(text)]:
        if sentence := text[start:end].rstrip():
            yield sentence, [line for line, _ in passage.lines[row : row + sentence.count("\n") + 1]]
        start, row = end, row + text.count("\n", start, end)
