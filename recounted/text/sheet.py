"""What is gathered while one page is written."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from recounted.base.faults import Fault
from recounted.project.settings import Language
from recounted.text import marks
from recounted.text.outline import Block
from recounted.text.weave import Span, Woven

NUMBERED = {"fig": "figure", "tbl": "table", "eq": "equation"}  # an id's prefix, and its interface word


class Link(NamedTuple):
    """A hole in a page's HTML."""

    address: str
    line: int
    role: str = "address"  # or "picture" for a whole <img>, or "explorable" for a figure's attribute and data
    attributes: str = ""  # of a picture, as HTML


class Sheet:
    def __init__(self, file: str, woven: Woven, language: Language) -> None:
        self.file, self.woven, self.language, self.words = file, woven, language, language.words
        self.faults: list[Fault] = []
        self.links: list[Link] = []
        self.footnotes: dict[str, tuple[Element, int]] = {}  # each with its line
        self.definitions: dict[str, tuple[str, str | None]] = {}  # of reference-style links
        self.numbers: dict[str, int] = {}  # of figures, tables and equations, by id
        self.equations: dict[str, tuple[dict[str, str], int]] = {}  # by token: attributes, and number or 0
        self.typed_ids: dict[str, int] = {}  # those that each language should have, with their lines
        self.prose: dict[Element, list[tuple[str, int]]] = {}  # the lines that each element was made from
        self._counts = dict.fromkeys(NUMBERED, 0)

    def fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.file, line, message))

    def warn(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.file, line, message, is_error=False))

    def line(self, block: Block) -> int:
        return self.woven.line_numbers[block.start]

    def note_prose(self, element: Element, lines: list[str], start: int) -> None:
        self.prose.setdefault(element, []).extend(
            zip(lines, self.woven.line_numbers[start : start + len(lines)], strict=True)
        )

    def claim_id(self, name: str, line: int) -> None:
        if name in self.typed_ids:
            self.fault(
                line, f"the id {name!r} is already used on line {self.typed_ids[name]}; give this one {{#another}}"
            )
        self.typed_ids.setdefault(name, line)

    def number(self, prefix: str, name: str, line: int) -> int:
        """Return the next number for a figure, table or equation, and let `@name` refer to it."""
        self._counts[prefix] += 1
        if name:
            self.claim_id(name, line)
            self.numbers[name] = self._counts[prefix]
        return self._counts[prefix]

    def label(self, prefix: str, number: int) -> str:
        return self.words[NUMBERED[prefix]].replace("{number}", str(number))

    def link(self, link: Link) -> str:
        self.links.append(link)
        return marks.hole(len(self.links) - 1)

    def raw(self, html: str) -> str:
        return self._set_aside(Span("raw", html, 0))

    def literal(self, text: str) -> str:
        return self._set_aside(Span("literal", text, 0))

    def _set_aside(self, span: Span) -> str:
        self.woven.spans.append(span)
        return marks.token(marks.INLINE, len(self.woven.spans) - 1)
