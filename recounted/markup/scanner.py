"""Cut a page's source into pieces, once: prose, Jinja's tags, and the spans that Markdown must not touch."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from markdown_it.token import Token

from recounted.base import limits
from recounted.base.faults import Fault, Refusal
from recounted.markup.blocks import source_blocks
from recounted.markup.syntax import HTML, MARKDOWN, OPENER, SPANS, TITLE, VERBATIM, Syntax

LINE_START = re.compile(r"(?:\A|\n)[ \t]*\Z")


@dataclass(frozen=True)
class Piece:
    kind: str  # "text", "tag" or "comment"; "open" or "close", around a span that holds others; or any other span's
    text: str  # for "open", the span's kind
    line: int


@dataclass(frozen=True)
class Scanned:
    name: str  # of the file
    pieces: list[Piece]
    faults: list[Fault]

    @property
    def tags(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind == "tag"]


def scan(file: str, body: str, first_line: int = 1, fields: dict[str, tuple[int, str]] | None = None) -> Scanned:
    """`fields` are the front matter's title and description, each with its line."""
    scanner = _Scanner(file)
    for key, (line, text) in (fields or {}).items():
        scanner.pieces.append(Piece("open", key, line))
        scanner.block([text], [""], line, TITLE)
        scanner.pieces.append(Piece("close", "", line))
    lines, done = body.split("\n"), 0
    try:
        for token in source_blocks(body, file, first_line):
            start, end = token.map or (0, 0)
            scanner.text("".join(line + "\n" for line in lines[done:start]), first_line + done)
            done = start + _scan_block(scanner, token, lines[start:end], first_line + start)
            scanner.text("\n", first_line + done - 1)
    except Refusal as refusal:
        return Scanned(file, [], refusal.faults)
    scanner.text("\n".join(lines[done:]), first_line + done)
    return Scanned(file, scanner.pieces, scanner.faults)


def _scan_block(scanner: _Scanner, token: Token, typed: list[str], line: int) -> int:
    """Return how many lines it took."""
    rows = token.content.removesuffix("\n").split("\n")
    if token.type == "fence":
        rows = [token.markup, *(rows if token.content else []), token.markup]
        if len(rows) > len(typed):
            scanner.fault(line, f"this code block never ends; close it with a line of {token.markup}")
    # What a list or a quote puts before each line.
    prefixes = [whole[: whole.rfind(row.strip())] for whole, row in zip(typed, rows, strict=False)]
    scanner.text(prefixes[0], line)
    if token.type == "fence" and token.info.strip() == "math" and len(rows) == len(typed):  # as on GitHub
        scanner.block(["$$", *rows[1:-1], "$$"], prefixes, line, MARKDOWN)
    elif token.type in ("fence", "code_block"):  # the first line of such a piece names its language
        scanner.pieces.append(Piece("code block", f"{token.info.strip()}\n{token.content}", line))
    elif token.type == "inline" and len(token.content) > limits.BLOCK_CHARACTERS:
        scanner.fault(line, f"this block is longer than the limit of {limits.BLOCK_CHARACTERS:,} characters; split it")
    else:
        scanner.block([rows[0].lstrip(), *rows[1:]], prefixes, line, HTML if token.type == "html_block" else MARKDOWN)
    return len(prefixes)


class _Scanner:
    def __init__(self, file: str) -> None:
        self.pieces: list[Piece] = []
        self.faults: list[Fault] = []
        self._file = file
        self._is_raw = False  # between {% raw %} and {% endraw %}
        self._depth = 0

    def fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(self._file, line, message))

    def text(self, text: str, line: int) -> None:
        self.pieces.append(Piece("text", text, line))

    def block(self, rows: list[str], prefixes: list[str], first_line: int, place: str) -> None:
        self._text, self._prefixes, self._first_line = "\n".join(rows), prefixes, first_line
        self._breaks = [found.start() for found in re.finditer("\n", self._text)]
        self._done = 0
        self._scan(len(self._text), place)

    def _scan(self, end: int, place: str) -> None:
        position = self._done
        while opener := OPENER.search(self._text, position, end):
            at = opener.start()
            for syntax in SPANS:
                if syntax.opener == opener[0] and place in syntax.within and (found := self._match(syntax, at, end)):
                    self._take(syntax, found)
                    break
            position = max(self._done, at + 1)
        self._flush(end)

    def _match(self, syntax: Syntax, at: int, end: int) -> re.Match[str] | None:
        if syntax.kind in (("tag", "unclosed tag", "raw") if self._is_raw else ("endraw",)):
            return None
        if syntax.starts_line and not LINE_START.search(self._text, max(at - 40, 0), at):
            return None
        return syntax.compiled.match(self._text, at, end)

    def _take(self, syntax: Syntax, found: re.Match[str]) -> None:
        start, end = found.span("only" if found.lastgroup else 0)
        inner = found.lastindex or 0
        self._flush(start)
        line = self._line(start)
        if syntax.fault:
            self.fault(line, syntax.fault)
        if syntax.holds:
            self.pieces.append(Piece("open", syntax.kind, line))
            self._done, self._depth = found.start(inner), self._depth + 1
            self._scan(found.end(inner), syntax.holds)
            self._depth -= 1
            self.pieces.append(Piece("close", "", line))
        elif syntax.kind in ("raw", "endraw"):
            self._is_raw = not self._is_raw
            self.pieces.append(Piece("comment", "", line))
        else:
            self.pieces.append(Piece(syntax.kind, found[inner], line))
        self._done = end
        if syntax.kind == "element" and (name := VERBATIM.match(found[0])):
            closer = re.compile(rf"</{name[1]}\b|\Z", re.IGNORECASE).search(self._text, end)
            self._done = closer.start() if closer else end
            self.pieces.append(Piece(f"<{name[1].lower()}>", self._text[end : self._done], self._line(end)))

    def _line(self, position: int) -> int:
        return self._first_line + bisect_left(self._breaks, position)

    def _flush(self, end: int) -> None:
        """Add the text up to `end`. Outside spans, each line gets back the prefix of its list or quote."""
        if end > self._done:
            line, text = self._line(self._done), self._text[self._done : end]
            if not self._depth:
                head, *others = text.split("\n")
                rows = enumerate(others, line - self._first_line + 1)
                text = "\n".join([head, *(self._prefixes[row] + rest.lstrip(" \t") for row, rest in rows)])
            self.text(text, line)
            self._done = end
