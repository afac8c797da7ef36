"""One page while it is rendered: its Python-Markdown, its spans, and what the features gather."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from html import escape
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import Registry

from recounted.base import limits
from recounted.base.faults import Fault, suggestion
from recounted.markup import spans
from recounted.markup.bibliography import Citation, Cited
from recounted.markup.document import NUMBERED, Heading, Label, Link, hole
from recounted.markup.spans import MARKER, Span
from recounted.markup.splice import Spliced
from recounted.template.printed import Printed
from recounted.values.symbols import Symbols

BARE = "bare"  # an element whose tags are dropped from the page, leaving its content
# When a step runs. Steps of one time run in the order in which they were added.
BEFORE_INLINE, INLINE, AFTER_INLINE, LAST = 30, 20, 15, 5


@dataclass(frozen=True)
class Setting:
    """What the site tells a page."""

    file: str
    language: str
    symbols: Symbols
    words: dict[str, str]
    default_title: str
    number_id: Callable[[Printed], str]  # empty for a value that a reader cannot trace
    remember: Callable[[str, Callable[[], str]], str]  # a slow result, by all that it depends on
    read: Callable[[str], str]  # the text of a file of the project's; empty if there is none
    citable: Callable[[], list[str]]  # the bibliography's keys
    cite: Callable[[list[Citation]], Cited]


class Page:
    def __init__(self, spliced: Spliced, setting: Setting) -> None:
        self.setting, self.words = setting, setting.words
        self.spliced, self.spans = spliced, spliced.spans
        self.md: Any = Markdown(output_format="html")
        self.md.preprocessors, self.md.postprocessors = Registry(), Registry()  # the scanner has done their work
        self.as_html: dict[str, Callable[[Span], str]] = {"html": lambda span: span.text}  # by a span's kind
        self.as_text: dict[str, Callable[[Span], str]] = {"html": lambda span: ""}
        self.rows: dict[Element, int] = {}  # where each block begins
        self.texts: dict[Element, str] = {}  # what the checks read of each: its text, before the features take it apart
        self.faults: list[Fault] = []
        self.links: list[Link] = []
        self.anchors: list[str] = []
        self.typed_ids: dict[str, int] = {}  # with their lines
        self.labels: dict[str, Label] = {}  # by the name after an @
        self.cited: dict[str, int] = {}  # each key, with its first line
        self.headings: list[Heading] = []
        self.title = self.title_html = ""
        self.has_math = False
        self.counts: Counter[str] = Counter()
        self._suggestions = 0

    def on_tree(self, when: int, step: Callable[[Page, Element], None]) -> None:
        self.md.treeprocessors.register(_processor(Treeprocessor, self, step), _name(step), when)

    def on_html(self, when: int, step: Callable[[Page, str], str]) -> None:
        self.md.postprocessors.register(_processor(Postprocessor, self, step), _name(step), when)

    def fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.setting.file, line, message))

    def warn(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.setting.file, line, message, is_error=False))

    def suggestion(self, name: str, known: Iterable[str]) -> str:
        self._suggestions += 1
        return suggestion(name, known) if self._suggestions <= limits.SUGGESTIONS else ""

    def line(self, element: Element, rows_down: int = 0) -> int:
        return self.spliced.line_numbers[self.rows[element] + rows_down] if element in self.rows else 1

    def span(self, marker: str) -> Span:
        return self.spans[spans.index_of(marker)]

    def markers(self, text: str, kind: str) -> list[str]:
        return [found[0] for found in MARKER.finditer(text) if self.span(found[0]).kind == kind]

    def change(self, marker: str, **parts: Any) -> None:
        self.spans[spans.index_of(marker)] = replace(self.span(marker), **parts)

    def raw(self, html: str, kind: str = "html") -> str:
        """Return a marker for finished HTML."""
        self.spans.append(Span(kind, html, 0))
        return spans.marker(spans.INLINE, len(self.spans) - 1)

    def hole(self, link: Link) -> str:
        self.links.append(link)
        return hole(len(self.links) - 1)

    def claim_id(self, name: str, line: int) -> None:
        if name in self.typed_ids:
            first, second = sorted([self.typed_ids[name], line])
            self.fault(second, f"the id {name!r} is already used on line {first}; give this one {{#another}}")
        self.typed_ids.setdefault(name, line)

    def number(self, prefix: str, name: str) -> str:
        """Return the label of the next figure, theorem or the like, and let `@name` refer to it."""
        self.counts[prefix] += 1
        self.labels[name] = Label(self.words[NUMBERED[prefix]].replace("{number}", str(self.counts[prefix])), name)
        return self.labels[name].text

    def fill(self, html: str) -> str:
        """Put the spans back. Nothing reads them again, so a quoted text stays text."""

        def write(found: re.Match[str]) -> str:
            span = self.span(found[0])
            return self.as_html[span.kind](span) if span.kind in self.as_html else escape(self.plain(found[0]))

        return MARKER.sub(write, html)

    def finish(self, html: str) -> str:
        """Do for a part of the page, such as its title, what Python-Markdown does last for the whole."""
        for processor in self.md.postprocessors:
            html = processor.run(html)
        return html

    def plain(self, text: str) -> str:
        """Return text with its spans as text, not yet escaped."""

        def write(found: re.Match[str]) -> str:
            span = self.span(found[0])
            return self.as_text[span.kind](span) if span.kind in self.as_text else self.plain(span.text)

        return MARKER.sub(write, text)


def _processor(base: type, page: Page, step: Callable[[Page, Any], Any]) -> Any:
    processor = base(page.md)
    processor.run = lambda subject: step(page, subject)
    return processor


def _name(step: Callable[..., Any]) -> str:
    return f"{step.__module__}.{step.__qualname__}"
