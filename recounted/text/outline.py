"""The blocks of a text, by CommonMark's rules for lists and quotes, with MkDocs's boxes and footnotes.

It is read twice: in the source, to tell code from prose; and after the loops have run, to build the page.
"""

import re
from collections.abc import Iterator

from recounted.base import limits
from recounted.base.faults import Fault, Refusal
from recounted.text import marks

QUOTE = re.compile(r" {0,3}> ?")
ITEM = re.compile(r" {0,3}([-+*]|\d{1,9}[.)])( +|$)")
BOX = re.compile(r" {0,3}(!!!|\?\?\?\+?) ?(?=[^\W\d])")
FOOTNOTE = re.compile(r" {0,3}\[\^([^\]\s]+)\]: *")
FENCE = re.compile(r"( {0,3})(`{3,}+(?!.*`)|~{3,}+)(.*)")
HEADING = re.compile(r" {0,3}#{1,6}(?: |$)")
UNDERLINE = re.compile(r" {0,3}(=+|-+) *$")
RULE = re.compile(r" {0,3}([-*_])(?>(?: *+\1){2,}) *$")
VERBATIM_TAG = re.compile(r" {0,3}<(script|style|pre|textarea)(?=[\s>]|$)", re.IGNORECASE)
BLOCK_TAG = re.compile(
    r" {0,3}</?(?:address|article|aside|audio|blockquote|canvas|caption|center|col|colgroup|dd|details|dialog|div|dl|dt"
    r"|fieldset|figcaption|figure|footer|form|h[1-6]|header|hr|iframe|li|link|nav|noscript|ol|p|picture|section|summary"
    r"|svg|table|tbody|td|template|tfoot|th|thead|tr|ul|video)(?=[\s>]|/>|$)",
    re.IGNORECASE,
)
SILENT_LINE = re.compile(
    r"(?>(?: *+(?:\{%(?>(?:(?!%\}).)*)%\}|\{\{ *claim\((?>(?:(?!\}\}).)*)\}\}|<!--(?>(?:(?!-->).)*)-->))+) *$"
)
TOKEN_LINE = re.compile(f" *(?:({marks.token_pattern(marks.ATTRIBUTES)})|{marks.token_pattern(marks.BLOCK)}) *$")
# What can run on past its line's end, and must not be read as a list or a quote there.
SPAN_MARK = re.compile(r"(?<!`)(`++)(?>(?:(?!\1).){1,200})\1|\\[^\[]|(<!--|\{#(?=\s|$)|\$\$|^ *\\\[(?= *$))")
CLOSERS = {"<!--": "-->", "{#": "#}", "$$": "$$", "\\[": "\\]"}
COMMENT_CLOSERS = ("-->", "#}")


class Block:
    """A container (root, quote, item, box, footnote) with children, or a leaf with lines."""

    def __init__(self, kind: str, start: int, marker: str = "", width: int = 0) -> None:
        self.kind, self.start, self.marker = kind, start, marker
        self.width = width  # by which its later lines are indented; 0 until a box or a footnote has shown it
        self.children: list[Block] = []
        self.lines: list[str] = []  # less the containers' prefixes
        self.size = 0  # of a paragraph, in characters
        self.follows_gap = False


def leaves(block: Block) -> Iterator[Block]:
    for child in block.children:
        yield from [child] if child.lines else leaves(child)


def outline(lines: list[str], file: str, line_numbers: range | list[int], *, is_source: bool) -> Block:
    """Return the root. Lines have no tabs. Only a source holds code, comments and formulas."""
    reader = _Reader(is_source)
    for index, line in enumerate(lines):
        reader.read(line, index)
        if len(reader.open) > limits.NESTING + 1:
            message = f"lists, quotes and boxes nest deeper than the limit of {limits.NESTING}; flatten them"
            raise Refusal(Fault(file, line_numbers[index], message))
        if is_source and reader.leaf and reader.leaf.kind == "paragraph" and reader.leaf.size > limits.BLOCK_CHARACTERS:
            message = f"this block is longer than the limit of {limits.BLOCK_CHARACTERS:,} characters; split it"
            raise Refusal(Fault(file, line_numbers[reader.leaf.start], message))
    return reader.open[0]


class _Reader:
    def __init__(self, is_source: bool) -> None:
        self.is_source = is_source
        self.open = [Block("root", 0)]
        self.leaf: Block | None = None
        self.awaited = ""  # the end of a comment or a formula that the leaf has begun
        self.gap_depth: int | None = None  # how many quotes were around the last line, if it was blank

    def read(self, line: str, index: int) -> None:
        rest, depth = self._strip_prefixes(line)
        if self._continues_verbatim(rest, depth == len(self.open)):
            return
        is_blank = not rest.strip()
        if not is_blank and self.is_source and self._is_silent(rest):
            # The line will vanish, so it closes nothing.
            if self.leaf and self.leaf.kind in ("paragraph", "html"):
                self.leaf.lines.append(rest)
            else:
                self._add_leaf("silent", rest, index, len(self.open))
            return
        while not is_blank and len(self.open) <= limits.NESTING + 1 and (opened := self._container(rest, index, depth)):
            container, rest = opened
            self._add(container, depth)
            self.open.append(container)
            depth = len(self.open)
            if container.kind == "box":
                self._add_leaf("title", rest, index, depth)
                return
        if rest.strip():
            self._read_leaf(rest, index, depth)
        else:
            del self.open[depth:]
            self.leaf = None
            is_bare_item = self.open[-1].kind == "item" and self.open[-1].start == index
            self.gap_depth = None if is_bare_item else self._quote_depth()

    def _strip_prefixes(self, rest: str) -> tuple[str, int]:
        for depth, container in enumerate(self.open[1:], 1):
            indent = len(rest) - len(rest.lstrip(" "))
            if container.kind == "quote":
                if not (prefix := QUOTE.match(rest)):
                    return rest, depth
                rest = rest[prefix.end() :]
            elif indent == len(rest):
                if container.kind == "item" and not container.children:
                    return rest, depth
                rest = rest[container.width or 4 :]
            elif indent >= (container.width or 2):
                container.width = container.width or min(indent, 4)
                rest = rest[container.width :]
            else:
                return rest, depth
        return rest, len(self.open)

    def _continues_verbatim(self, rest: str, is_inside: bool) -> bool:
        leaf, is_blank = self.leaf, not rest.strip()
        if not leaf:
            return False
        if self.awaited in COMMENT_CLOSERS or (self.awaited and is_inside and not is_blank):
            self._extend(leaf, rest)
            return True
        self.awaited = ""
        if not is_inside:
            return False
        if leaf.kind == "fence":
            closing = FENCE.match(rest)
            if closing and closing[2].startswith(leaf.marker) and not closing[3].strip():
                leaf.kind, self.leaf = "closed fence", None
        elif leaf.kind == "verbatim":
            if leaf.marker in rest.lower():
                self.leaf = None
        elif leaf.kind == "html" and not is_blank and not (self.is_source and VERBATIM_TAG.match(rest)):
            self._extend(leaf, rest)
            return True
        elif not (leaf.kind == "code" and (is_blank or rest.startswith("    "))):
            return False
        leaf.lines.append(rest)
        return True

    def _is_silent(self, rest: str) -> bool:
        return bool(SILENT_LINE.match(rest)) and not (rest.startswith("    ") and self.gap_depth is not None)

    def _container(self, rest: str, index: int, depth: int) -> tuple[Block, str] | None:
        if rest.lstrip(" ")[:1].isalpha():
            return None
        if found := QUOTE.match(rest):
            return Block("quote", index), rest[found.end() :]
        if found := BOX.match(rest):
            return Block("box", index, found[1]), rest[found.end() :]
        if found := FOOTNOTE.match(rest):
            return Block("footnote", index, found[1]), rest[found.end() :]
        if not (found := ITEM.match(rest)) or RULE.match(rest):
            return None
        is_empty = found.end() == len(rest)
        if self._in_paragraph(depth) and (is_empty or found[1][:-1].lstrip("0") not in ("", "1") or found[1][0] == "0"):
            return None
        width = found.end(1) + 1 if is_empty or len(found[2]) > 4 else found.end()
        return Block("item", index, found[1], width), rest[width:]

    def _read_leaf(self, rest: str, index: int, depth: int) -> None:
        paragraph = self.leaf if self.leaf and self.leaf.kind == "paragraph" else None
        if paragraph and self._in_paragraph(depth) and (underline := UNDERLINE.match(rest)):
            paragraph.kind, paragraph.marker, self.leaf = "underlined", underline[1][0], None
        elif self.is_source and not paragraph and rest.startswith("    "):
            self._add_leaf("code", rest, index, depth)
        elif self.is_source and (fence := FENCE.match(rest)):
            self._add_leaf("fence", rest, index, depth, fence[2])
        elif self.is_source and (tag := VERBATIM_TAG.match(rest)):
            self._add_leaf("verbatim", rest, index, depth, closer := f"</{tag[1].lower()}>")
            self.leaf = None if closer in rest.lower() else self.leaf
        elif token := TOKEN_LINE.match(rest):
            self._add_leaf("attributes" if token[1] else "ready", rest, index, depth)
        elif HEADING.match(rest):
            self._add_leaf("heading", rest, index, depth)
        elif RULE.match(rest):
            self._add_leaf("rule", rest, index, depth)
        elif BLOCK_TAG.match(rest) or rest.lstrip().startswith(marks.START + marks.RAW):
            self._add_leaf("html", rest, index, depth)
        elif paragraph:
            self._extend(paragraph, rest)
        else:
            self._add_leaf("paragraph", rest, index, depth)

    def _add(self, block: Block, depth: int) -> None:
        del self.open[depth:]
        block.follows_gap = self.gap_depth is not None and self.gap_depth <= self._quote_depth()
        self.open[-1].children.append(block)
        self.leaf = self.gap_depth = None

    def _add_leaf(self, kind: str, rest: str, index: int, depth: int, marker: str = "") -> None:
        self._add(leaf := Block(kind, index, marker), depth)
        self.leaf = leaf
        if kind in ("code", "fence", "verbatim"):
            leaf.lines.append(rest)
        else:
            self._extend(leaf, rest)

    def _extend(self, leaf: Block, rest: str) -> None:
        leaf.lines.append(rest)
        leaf.size += len(rest) + 1
        position = 0
        while self.is_source and (leaf.kind != "paragraph" or leaf.size <= limits.BLOCK_CHARACTERS):
            if self.awaited:
                if (end := rest.find(self.awaited, position)) < 0:
                    return
                position, self.awaited = end + len(self.awaited), ""
            if not (mark := SPAN_MARK.search(rest, position)):
                return
            position, self.awaited = mark.end(), CLOSERS[mark[2].strip()] if mark[2] else ""

    def _in_paragraph(self, depth: int) -> bool:
        return bool(self.leaf and self.leaf.kind == "paragraph" and depth == len(self.open))

    def _quote_depth(self) -> int:
        return sum(container.kind == "quote" for container in self.open)
