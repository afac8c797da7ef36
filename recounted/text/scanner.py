"""Find code, math, comments, Jinja tags, addresses and HTML inside one block of prose, in one pass."""

import re
import string
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from recounted.base import limits
from recounted.base.faults import Fault
from recounted.text import syntax
from recounted.text.outline import CLOSERS


class Piece(NamedTuple):
    """`kind` is text, tag, silence, open or close, or names a span that holds no other: code, literal, raw…"""

    kind: str
    text: str  # for "open", the kind of span that begins
    line: int


class Scanner:
    def __init__(self, file: str) -> None:
        self.pieces: list[Piece] = []
        self.faults: list[Fault] = []
        self._file = file
        self._is_raw = False  # between {% raw %} and {% endraw %}

    def fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(self._file, line, message))

    def scan(self, lines: list[str], prefixes: list[str], first_line: int, markup: str) -> None:
        """Add a block's pieces. Its `markup` is "markdown", "html" or "none"."""
        self._text, self._prefixes, self._first_line, self._markup = "\n".join(lines), prefixes, first_line, markup
        self._breaks = [found.start() for found in re.finditer("\n", self._text)]
        self._ticks: dict[int, list[int]] = defaultdict(list)
        for run in re.finditer("`+", self._text):
            self._ticks[len(run[0])].append(run.start())
        self._absent: set[str] = set()  # closers that the rest of the block lacks; looking again would be quadratic
        self._brackets: list[int] = []  # the pieces that hold a "[" not yet closed
        self._done = self._depth = 0
        self._prose(len(self._text))
        for index in self._brackets:
            self.pieces[index] = self.pieces[index]._replace(kind="literal")

    def _prose(self, end: int) -> None:
        position = self._done
        while found := syntax.START.search(self._text, position, end):
            at = found.start()
            handler = HANDLERS[self._text[at]]
            if (self._markup == "markdown" and not self._depth) or handler in EVERYWHERE:
                handler(self, at, end)
            elif self._markup == "html" and handler is Scanner._angle:
                self._angle(at, end)
            position = max(self._done, found.end())
        self._flush(end)

    def _line(self, position: int) -> int:
        return self._first_line + bisect_left(self._breaks, position)

    def _flush(self, end: int) -> None:
        """Add the text up to `end`. Outside spans, each line gets back the prefix of its list or quote."""
        if end > self._done:
            line, text = self._line(self._done), self._text[self._done : end]
            if "\n" in text and not self._depth:
                head, *others = text.split("\n")
                after = line - self._first_line + 1
                text = "\n".join([head, *(self._prefixes[row] + rest for row, rest in enumerate(others, after))])
            self.pieces.append(Piece("text", text, line))
            self._done = end

    def _add(self, kind: str, text: str, start: int, end: int) -> None:
        self._flush(start)
        self.pieces.append(Piece(kind, text, self._line(start)))
        self._done = end

    def _span(self, kind: str, outer: tuple[int, int], inner: tuple[int, int], read: Callable[[int], None]) -> None:
        self._add("open", kind, outer[0], inner[0])
        self._depth += 1
        read(inner[1])
        self._flush(inner[1])
        self._depth -= 1
        self._add("close", "", inner[1], outer[1])

    def _find(self, closer: str, start: int, end: int) -> int:
        if closer in self._absent:
            return -1
        if (found := self._text.find(closer, start, end)) < 0 and end == len(self._text):
            self._absent.add(closer)
        return found

    def _starts_line(self, at: int) -> bool:
        row = bisect_left(self._breaks, at)
        start = self._breaks[row - 1] + 1 if row else 0
        return at - start < 40 and not self._text[start:at].strip()

    def _backslash(self, at: int, end: int) -> None:
        following = self._text[at + 1 : min(at + 2, end)]
        if following == "(" and (close := self._find("\\)", at, end)) > 0:
            self._span("math", (at, close + 2), (at + 2, close), self._tex)
        elif following == "[" and self._starts_line(at) and (close := self._display_end(at, end)) > 0:
            self._span("equation", (at, close + 2), (at + 2, close), self._tex)
        elif self._markup != "markdown" and following not in ("$", "{", "`"):
            return
        elif following == "\n":
            self._add("raw", "<br>", at, at + 1)
        elif following and following in string.punctuation:
            self._add("literal", following, at, at + 2)

    def _display_end(self, at: int, end: int) -> int:
        close = self._find("\\]", at, end)
        if close > 0 and not re.compile(r" *+(?:$|\{)", re.MULTILINE).match(self._text, close + 2):
            self._absent.add("\\]")  # these are escaped brackets
            return -1
        return close

    def _backtick(self, at: int, end: int) -> None:
        length = re.compile("`+").match(self._text, at, end).end() - at  # type: ignore[union-attr]
        runs = self._ticks[length]
        closing = bisect_left(runs, at + length)
        if closing == len(runs) or runs[closing] >= end:
            self._add("literal", "`" * length, at, at + length)
            return
        code = self._text[at + length : runs[closing]].replace("\n", " ")
        code = code[1:-1] if code.strip() and code[0] == code[-1] == " " else code
        self._add("code", code, at, runs[closing] + length)

    def _dollar(self, at: int, end: int) -> None:
        if not self._text.startswith("$$", at, end):
            if found := syntax.INLINE_MATH.match(self._text, at, end):
                self._span("math", found.span(), (at + 1, found.end() - 1), self._tex)
        elif (close := self._find("$$", at + 2, end)) > 0 and self._text[at + 2 : close].strip()[:1] not in "$":
            self._span("equation", (at, close + 2), (at + 2, close), self._tex)
        else:
            if close < 0 and self._starts_line(at) and self._text[at + 2 : at + 3] != "$":
                self.fault(
                    self._line(at), "this $$ is never closed; a formula cannot hold a blank line. Or write \\$\\$"
                )
            self._flush(at + 2)

    def _brace(self, at: int, end: int) -> None:
        following = self._text[at + 1 : at + 2]
        if following in ("{", "%"):
            self._tag(at, end)
        elif following == "#" and not self._text[at + 2 : at + 3].strip():
            self._comment("{#", at, end)
        elif self._markup == "markdown" and not self._depth and (found := syntax.ATTRIBUTES.match(self._text, at, end)):
            self._span("attributes", found.span(), found.span(), self._inside_attributes)

    def _inside_attributes(self, end: int) -> None:
        self._flush(self._done + 1)
        self._prose(end)

    def _tag(self, at: int, end: int) -> None:
        if (switch := syntax.RAW_SWITCH.match(self._text, at, end)) and bool(switch[1]) == self._is_raw:
            self._is_raw = not self._is_raw
            self._add("silence", "", at, switch.end())
        elif self._is_raw or "}}" in self._absent:
            return
        elif found := syntax.TAG.match(self._text, at, end):
            self._add("tag", found[0], at, found.end())
        else:
            self._absent.add("}}")
            opener = self._text[at : at + 2]
            advice = f"close it and its quotes, or write \\{opener} for the characters themselves"
            self.fault(self._line(at), f"this {opener} is never closed; {advice}")

    def _tex(self, end: int) -> None:
        position = self._done
        while found := syntax.TAG_IN_MATH.search(self._text, position, end):
            tag = found[0][0] == "{" and "}}" not in self._absent and syntax.TAG.match(self._text, found.start(), end)
            if tag and (tag[0][1] == "%" or tag[0][-3].isspace()):
                self._tag(found.start(), end)
            position = max(self._done, found.start() + (2 if found[0][0] == "\\" else 1))

    def _tags(self, end: int) -> None:
        position = self._done
        while found := re.compile(r"\{[{%]").search(self._text, position, end):
            self._tag(found.start(), end)
            position = max(self._done, found.end())

    def _comment(self, opener: str, at: int, end: int) -> None:
        if (close := self._find(CLOSERS[opener], at + 2, end)) < 0:
            self.fault(self._line(at), f"this comment never ends; close it with {CLOSERS[opener]}")
        self._add("silence", "", at, end if close < 0 else close + len(CLOSERS[opener]))

    def _angle(self, at: int, end: int) -> None:
        if self._text.startswith("<!--", at):
            self._comment("<!--", at, end)
        elif found := syntax.AUTOLINK.match(self._text, at, end):
            self._span("autolink", found.span(), found.span(1), self._tags)
        elif found := syntax.HTML_TAG.match(self._text, at, end):
            closer = f"</{found[1]}>"
            is_verbatim = found[1].lower() in syntax.VERBATIM_ELEMENTS and found[0][1] != "/"
            self._span("element", found.span(), found.span(), self._inside_element)
            if is_verbatim and (close := self._find(closer, found.end(), end)) > 0:
                self._add("raw", self._text[found.end() : close], found.end(), close)

    def _inside_element(self, end: int) -> None:
        for found in syntax.HTML_ADDRESS.finditer(self._text, self._done, end):
            if found[1]:
                quotes = found[1][0] in "\"'"
                self._tags(found.start(1))
                inner = (found.start(1) + quotes, found.end(1) - quotes)
                self._span("html address", inner, inner, self._tags)
        self._tags(end)

    def _opening_bracket(self, at: int, end: int) -> None:
        if found := syntax.FOOTNOTE.match(self._text, at, end):
            self._add("footnote", found[1], at, found.end())
        elif self._starts_line(at) and (found := syntax.DEFINITION.match(self._text, at, end)):
            self._span("address", (found.end(1), found.end()), found.span(found.lastindex or 0), self._tags)
        elif len(self._brackets) >= limits.NESTING:
            self._add("literal", "[", at, at + 1)
        else:
            self._add("text", "[", at, at + 1)
            self._brackets.append(len(self.pieces) - 1)

    def _closing_bracket(self, at: int, end: int) -> None:
        if not self._brackets:
            return
        opening = self._brackets.pop()
        if found := syntax.DESTINATION.match(self._text, at, end):
            kind = "image address" if self.pieces[opening - 1].text.endswith("!") else "address"
            self._span(kind, (at + 2, found.end()), found.span(found.lastindex or 0), self._tags)
        elif self._text.startswith("](", at):
            self._add("literal", "](", at, at + 2)
            self.pieces[opening] = self.pieces[opening]._replace(kind="literal")

    def _at_sign(self, at: int, end: int) -> None:
        if found := syntax.REFERENCE.match(self._text, at, end):
            self._add("reference", found[1], at, found.end())

    def _bare_address(self, at: int, end: int) -> None:
        if found := syntax.BARE_ADDRESS.match(self._text, at, end):
            self._span("shown address" if self._brackets else "autolink", found.span(), found.span(), self._tags)


HANDLERS = {
    "\\": Scanner._backslash,
    "`": Scanner._backtick,
    "$": Scanner._dollar,
    "{": Scanner._brace,
    "<": Scanner._angle,
    "[": Scanner._opening_bracket,
    "]": Scanner._closing_bracket,
    "@": Scanner._at_sign,
    "h": Scanner._bare_address,
}
# These hold in titles, attributes and raw HTML too.
EVERYWHERE = (Scanner._backslash, Scanner._backtick, Scanner._dollar, Scanner._brace, Scanner._at_sign)
