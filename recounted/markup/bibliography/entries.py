"""A BibTeX file's entries, by bibtexparser. A flaw counts only once its entry is cited: a library is large."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from recounted.base.faults import Fault, Refusal, suggestion
from recounted.markup.bibliography import FILE

COMMENT_LINE = re.compile(r"^[ \t]*%.*", re.MULTILINE)
KEY = re.compile(r"@\w+\s*[{(]\s*([^\s,{}=]+)")
FIELD_NAME = re.compile(r"(?:%.*\n\s*)?([\w:.+-]+)")  # the library takes a comment after a comma for part of the name
DELIMITER = re.compile(r'(?<!\\)[{}"#]')
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # its complaints are made here, as faults


def refusal(line: int, message: str) -> Refusal:
    """`line` counts from 0, as the library does."""
    return Refusal(Fault(FILE, line + 1, message))


class Entries:
    def __init__(self, text: str) -> None:
        self._blocks: dict[str, list[Any]] = {}
        self._strings = {month: month for month in MONTHS}
        for block in parse_string(COMMENT_LINE.sub("", text), parse_stack=[]).blocks:
            block = getattr(block, "ignore_error_block", None) or block  # one with a repeated key or field
            if isinstance(block, model.String):
                parts = (self._strings.get(part.lower(), part) for part in _parts(block.value))
                self._strings[block.key.lower()] = " # ".join(parts)
            elif isinstance(block, model.Entry):
                self._blocks.setdefault(block.key, []).append(block)
            elif isinstance(block, model.ParsingFailedBlock) and (key := KEY.match(block.raw or "")):
                self._blocks.setdefault(key[1], []).append(block)

    def keys(self) -> list[str]:
        return list(self._blocks)

    def entry(self, key: str) -> Entry:
        """Return it with the fields that it inherits by `crossref`."""
        entry = self._own(key)
        if name := entry.get("crossref"):
            if name not in self._blocks:
                raise refusal(entry.line_of("crossref"), f"there is no entry {name!r}{suggestion(name, self._blocks)}")
            parent = self._own(name).fields
            shared = {field: typed for field, typed in parent.items() if field not in ("title", "subtitle", "doi")}
            entry.fields = {"booktitle": parent.get("title", [])} | shared | entry.fields
        return entry

    def _own(self, key: str) -> Entry:
        first, *others = self._blocks[key]
        for block in (first, *others):
            if isinstance(block, model.ParsingFailedBlock):
                advice = "see that its braces and quotes pair up, and that a comma follows the key and each field"
                raise refusal(block.start_line or 0, f"the entry {key!r} cannot be read; {advice}")
            if block.raw != first.raw:
                message = f"the key {key!r} is already used on line {first.start_line + 1}; rename or remove one"
                raise refusal(block.start_line, message)
        return Entry(first, self._strings)


class Entry:
    def __init__(self, block: Any, strings: dict[str, str]) -> None:
        self.key, self.kind, self.line, self._strings = block.key, block.entry_type, block.start_line, strings
        self.fields: dict[str, list[Any]] = {}
        for field in block.fields:
            if not (name := FIELD_NAME.fullmatch(field.key)):
                raise refusal(field.start_line, f"{field.key!r} is no field's name; a field is name = {{value}},")
            if not all(map(_is_one_part, _parts(field.value))):
                advice = "put it between braces, and a comma after it"
                raise refusal(field.start_line, f"the {name[1]} of {self.key!r} cannot be read; {advice}")
            self.fields.setdefault(name[1].lower(), []).append(field)

    def line_of(self, name: str) -> int:
        return int(self.fields[name][-1].start_line)

    def get(self, name: str) -> str:
        """Return a field as TeX, or nothing."""
        texts = {" ".join(self._text(field.value, field.start_line).split()) for field in self.fields.get(name, [])}
        if len(texts := texts - {""}) > 1:
            raise refusal(self.line_of(name), f"{self.key!r} has two fields named {name}; keep one")
        return next(iter(texts), "")

    def _text(self, value: str, line: int) -> str:
        parts = [part for typed in _parts(value) for part in _parts(self._strings.get(typed.lower(), typed))]
        for part in parts:
            if part[:1].isalpha() and part not in MONTHS:
                hint = suggestion(part.lower(), self._strings) or f"; define it, or write {{{part}}}"
                raise refusal(line, f"no @string defines {part!r}{hint}")
        return "".join(part[1:-1] if part[:1] in '{"' else part for part in parts)


def _outermost(value: str) -> Iterator[re.Match[str]]:
    """Yield each # that joins two parts of a value, and each brace or quote that ends one."""
    depth, is_quoted = 0, False
    for mark in DELIMITER.finditer(value):
        depth += (mark[0] == "{") - (mark[0] == "}")
        is_quoted ^= mark[0] == '"' and not depth
        if not (depth or is_quoted):
            yield mark


def _parts(value: str) -> list[str]:
    """Split a value at each `#`, which the library leaves in it."""
    value = re.sub(r'(?<=[}"])\s*%[^{}"]*\Z', "", value)  # a comment after the last field
    joints = [mark.start() for mark in _outermost(value) if mark[0] == "#"]
    return [value[start + 1 : end].strip() for start, end in zip([-1, *joints], [*joints, len(value)], strict=True)]


def _is_one_part(part: str) -> bool:
    """After a missing comma, the library reads the next field as more of the value."""
    return [mark.end() for mark in _outermost(part)] == [len(part)] or not re.search(r'[\s{}"=]', part)
