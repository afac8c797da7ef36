"""Where a text's blocks begin and end, by markdown-it-py: CommonMark's, and MkDocs's boxes, footnotes and definitions.

It reads twice: the source, to tell code from prose; and what the tags gave, to build the page.
"""

import re
from collections.abc import Callable, Sequence

from markdown_it import MarkdownIt, rules_block
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from recounted.base import limits
from recounted.base.faults import Fault, Refusal
from recounted.markup import spans

Rule = Callable[[StateBlock, int, int, bool], bool]  # given the line, the end, and whether only to say if it matches
BOX = re.compile(r"(!!!|\?\?\?\+?) ?(?=[^\W\d])")
FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\]: *")
MEANING = re.compile(r"(:)[ \t]+(?=\S)")
BLOCK_TAG = re.compile(
    r"</?(?:address|article|aside|audio|blockquote|canvas|caption|center|col|colgroup|dd|details|dialog|div|dl|dt"
    r"|fieldset|figcaption|figure|footer|form|h[1-6]|header|hr|iframe|li|link|nav|noscript|ol|p|picture|section|summary"
    rf"|svg|table|tbody|td|template|tfoot|th|thead|tr|ul|video)(?=[\s>]|/>|$)|{spans.pattern(spans.BLOCK_TAG)}",
    re.IGNORECASE,
)
VERBATIM_TAG = re.compile(rf"<(?:script|style|pre|textarea)(?=[\s>]|$)|{spans.pattern(spans.VERBATIM_TAG)}", re.I)
MARKER_LINE = re.compile(f"(?:({spans.pattern(spans.ATTRIBUTES)})|{spans.pattern(spans.BLOCK)})\\s*$")
SILENT_LINE = re.compile(
    r"(?>(?:\s*+(?:\{%(?>(?:(?!%\}).)*)%\}|\{\{ *claim\((?>(?:(?!\}\}).)*)\}\}|<!--(?>(?:(?!-->).)*)-->))+)\s*$"
)
# What can run on past its line's end. The first two choices only step over code and escapes.
RUNS_ON = re.compile(
    r"(?<!`)(`++)(?>(?:(?!\1).){1,200})\1|\\[^\[]|(<!--|\{#(?!\S)|\$\$|^\\\[(?= *$)|<(?:script|style|pre|textarea)\b)"
)
CLOSERS = {"<!--": "-->", "{#": "#}", "$$": "$$", "\\[": "\\]"}
CONTAINERS = ("blockquote", "li", "box", "footnote", "meaning")
CAPTION = "Table:"
INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
ANY_INDENT = 1_000_000


def source_blocks(text: str, file: str, first_line: int) -> list[Token]:
    """Return the blocks that hold text or code."""
    parser = _parser().disable("reference")
    parser.block.ruler.before("code", "silent line", _silent_line)
    parser.block.ruler.at("code", _indented_code)
    parser.block.ruler.before("lheading", "runs on", _runs_on, {"alt": ["paragraph"]})
    state = StateBlock(text, parser, {"indents": (indents := {})}, [])
    # A line of statements will vanish, so it must close no list or box: it gets the indent of the next line.
    following = 0
    for line in reversed(range(state.lineMax)):
        if state.sCount[line] < following and SILENT_LINE.match(_text(state, line)):
            indents[line], state.sCount[line] = state.sCount[line], following
        elif not state.isEmpty(line):
            following = state.sCount[line]
    tokens = _read(state, file, range(first_line, first_line + state.lineMax))
    return [token for token in tokens if token.type in ("inline", "html_block", "fence", "code_block")]


def page_blocks(text: str, file: str, line_numbers: list[int]) -> tuple[list[Token], dict[str, dict[str, str]]]:
    """Return all the tokens, and the definitions of links. Code has been set aside."""
    parser = _parser().disable("fence")
    parser.normalizeLink = parser.validateLink = str  # type: ignore[assignment, method-assign]  # they are markers
    parser.block.ruler.at("code", lambda *_: False)  # not disabled, so that indents keep their meaning
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    _interrupt(parser.enable("table"), "code", _marker_line)
    state = StateBlock(text, parser, {}, [])
    return _read(state, file, line_numbers), state.env.get("references", {})


def _parser() -> MarkdownIt:
    # Past maxNesting it drops text, so that lies beyond our own limit. A list takes two of its levels.
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * limits.NESTING + 4}).disable("html_block")
    parser.block.ruler.at("blockquote", _quote, INTERRUPTS)
    for rule in (_box, _footnote, _meaning, _html):
        _interrupt(parser, "reference", rule)
    return parser


def _interrupt(parser: MarkdownIt, before: str, rule: Rule) -> None:
    parser.block.ruler.before(before, rule.__name__, rule, INTERRUPTS)


def _read(state: StateBlock, file: str, line_numbers: Sequence[int]) -> list[Token]:
    state.md.block.tokenize(state, 0, state.lineMax)
    depth = 0
    for token in state.tokens:
        depth += token.nesting * (token.tag in CONTAINERS)
        if depth > limits.NESTING and token.map:
            message = f"lists, quotes and boxes nest deeper than the limit of {limits.NESTING}; flatten them"
            raise Refusal(Fault(file, line_numbers[token.map[0]], message))
    return state.tokens


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + max(state.tShift[line], 0) : state.eMarks[line]]


def _opening(pattern: re.Pattern[str], state: StateBlock, line: int) -> re.Match[str] | None:
    found = pattern.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    return None if state.is_code_block(line) else found


def _push(state: StateBlock, kind: str, content: str, line: int, end: int) -> None:
    token = state.push(kind, "", 0)
    token.content, token.map, state.line = content, [line, end], end


def _quote(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    """The library looks ahead over all that might continue a quote, which is quadratic. So it looks on by steps."""
    first, reaches = len(state.tokens), state.env.setdefault("reaches", {})
    while True:
        last = min(end, line + reaches.get((line, state.level), 16))
        is_quote = rules_block.blockquote(state, line, last, only_asks)
        if only_asks or not is_quote or last == end or state.line < last:
            return is_quote
        del state.tokens[first:]
        reaches[line, state.level] = 4 * (last - line)


def _box(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    if (found := _opening(BOX, state, line)) and not only_asks:
        _container(state, "box", found, line, end)
    return bool(found)


def _footnote(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    if (found := _opening(FOOTNOTE, state, line)) and not only_asks:
        _container(state, "footnote", found, line, end)
    return bool(found)


def _meaning(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    if (found := _opening(MEANING, state, line)) and not only_asks:
        _container(state, "meaning", found, line, end)
    # The next term ends a meaning, even with no blank line between them.
    is_term = only_asks and state.sCount[line] < state.blkIndent and line + 1 < end
    return bool(found or (is_term and _opening(MEANING, state, line + 1)))


def _container(state: StateBlock, tag: str, opening: re.Match[str], line: int, end: int) -> None:
    """Read the rest of the line, and the blocks under it. Their indent is two to four, as the first of them shows."""
    token = state.push(f"{tag}_open", tag, 1)
    token.markup, token.map = opening[1], [line, line + 1]
    before = state.blkIndent, state.bMarks[line], state.tShift[line], state.sCount[line]
    indent = state.sCount[state.skipEmptyLines(line + 1)] - state.blkIndent
    state.blkIndent += indent if indent in (2, 3) else 4
    state.bMarks[line], state.tShift[line], state.sCount[line] = opening.end(), 0, state.blkIndent
    state.line = line
    if tag == "box":
        state.push("title_open", "p", 1)
        _push(state, "inline", _text(state, line), line, line + 1)
        state.push("title_close", "p", -1)
    state.md.block.tokenize(state, state.line, end)
    state.line = max(state.line, line + 1)
    state.blkIndent, state.bMarks[line], state.tShift[line], state.sCount[line] = before
    state.push(f"{tag}_close", tag, -1)


def _html(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    """Unlike CommonMark's rule, this one takes neither a comment nor a lone inline tag for a block."""
    is_verbatim = bool(_opening(VERBATIM_TAG, state, line))
    if not (is_verbatim or _opening(BLOCK_TAG, state, line)):
        return False
    last = line
    while not only_asks:
        last = _last_line(state, last) + 1
        if is_verbatim or last >= end or state.isEmpty(last) or state.sCount[last] < state.blkIndent:
            _push(state, "html_block", state.getLines(line, last, state.blkIndent, False), line, last)
            break
    return True


def _marker_line(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    if (found := MARKER_LINE.match(_text(state, line))) and not only_asks:
        _push(state, "attributes" if found[1] else "html_block", found[0].strip(), line, line + 1)
    return bool(found)


def _table(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    """A table ends at a line with no bar, or at its caption. Its rows may be indented, as in a loop."""
    if not (is_table := rules_block.table(state, line, end, True)) or only_asks:
        return is_table
    last = line + 2
    while last < end and state.sCount[last] >= state.blkIndent and "|" in (row := _text(state, last)):
        if row.startswith(CAPTION) or any(
            rule(state, last, end, True) for rule in state.md.block.ruler.getRules("blockquote")
        ):
            break
        state.sCount[last] = state.blkIndent
        last += 1
    first = len(state.tokens)
    rules_block.table(state, line, last, False)
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:  # the library drops surplus cells, so keep the row as typed
            token.markup = _text(state, token.map[0])
    return True


def _silent_line(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    is_code = _typed_indent(state, line) >= 4 and line > 0 and state.isEmpty(line - 1)
    if is_silent := not is_code and bool(SILENT_LINE.match(_text(state, line))):
        _push(state, "inline", _text(state, line), line, line + 1)
    return is_silent


def _indented_code(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    last = next((n for n in range(line, end) if _typed_indent(state, n) < 4 and not state.isEmpty(n)), end)
    return last > line and rules_block.code(state, line, last, only_asks)


def _typed_indent(state: StateBlock, line: int) -> int:
    return int(state.env["indents"].get(line, state.sCount[line])) - state.blkIndent


def _runs_on(state: StateBlock, line: int, end: int, only_asks: bool) -> bool:
    """Keep the lines of a formula or a comment in their paragraph, though they look like a list, a quote or a fence."""
    for inner in range(line + 1, _last_line(state, line) + 1):
        state.sCount[inner] = ANY_INDENT
        state.tShift[inner] = -1 if state.isEmpty(inner) else state.tShift[inner]  # so that it is not empty
    return False


def _last_line(state: StateBlock, line: int) -> int:
    """Return the line on which all that this line opens is closed. A formula stops at its block's end."""
    text, position = _text(state, line).lower(), 0
    while found := RUNS_ON.search(text, position):
        position = found.end()
        if opener := found[2]:
            closer = CLOSERS.get(opener, "</" + opener[1:])
            while (position := text.find(closer, position)) < 0:
                is_outside = state.isEmpty(line + 1) or state.sCount[line + 1] < state.blkIndent
                if line + 1 >= state.lineMax or (is_outside and opener in ("$$", "\\[")):
                    return line
                line += 1
                text, position = _text(state, line).lower(), 0
            position += len(closer)
    return line
