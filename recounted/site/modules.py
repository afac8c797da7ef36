"""A JavaScript file's syntax, and the files that it refers to."""

import re
from collections.abc import Iterator

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from recounted.base.faults import Fault, Refusal

JAVASCRIPT = Language(tree_sitter_javascript.language())
ADDRESSES = Query(
    JAVASCRIPT,
    """
    (import_statement source: (string (string_fragment) @address))
    (export_statement source: (string (string_fragment) @address))
    (call_expression function: (import) arguments: (arguments . (string (string_fragment) @address)))
    (new_expression constructor: (identifier) @name (#eq? @name "URL")
        arguments: (arguments . (string (string_fragment) @address)))
    """,
)
PUNCTUATION = {*"{}()[],;:=?*", "=>", "===", "!==", "&&", "||", "??"}  # none joins with a token beside it
OURS = re.compile(r"(?:\.\.?|recounted)/.*\.\w+")


def addresses(text: str, file: str) -> Iterator[tuple[int, str]]:
    """Yield the offset and text of each address of a file in the project or the theme."""
    root = Parser(JAVASCRIPT).parse(data := text.encode()).root_node
    if root.has_error:
        node = _first_error(root)
        found = data[node.start_byte : node.end_byte].decode().partition("\n")[0][:40]
        problem = f"a {node.type} is missing" if node.is_missing else f"{found!r} is not expected here, or not finished"
        raise Refusal(Fault(file, node.start_point.row + 1, f"not JavaScript: {problem}"))
    for node in QueryCursor(ADDRESSES).captures(root).get("address", []):
        if OURS.fullmatch(address := data[node.start_byte : node.end_byte].decode()):
            yield len(data[: node.start_byte].decode()), address


def without_comments(text: str) -> str:
    """Indents and the spaces beside punctuation go too. Each line keeps its number, which minifiers do not do."""
    data, parts, done, last = text.encode(), [], 0, ";"
    for token in _tokens(Parser(JAVASCRIPT).parse(data).root_node):
        gap = data[done : token.start_byte]
        is_spaced = gap and PUNCTUATION.isdisjoint([last, token.type])
        parts += [b"\n" * gap.count(b"\n") or (b" " if is_spaced else b""), data[token.start_byte : token.end_byte]]
        done, last = token.end_byte, token.type
    return b"".join(parts).decode() + "\n"


def _tokens(node: Node) -> Iterator[Node]:
    if node.type in ("string", "template_string", "regex") or not node.children:
        yield node
    else:
        yield from (token for child in node.children if child.type != "comment" for token in _tokens(child))


def _first_error(node: Node) -> Node:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node
