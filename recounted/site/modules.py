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
COMMENTS = Query(JAVASCRIPT, "(comment) @comment")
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
    """Each line keeps its number."""
    data = bytearray(text.encode())
    found = QueryCursor(COMMENTS).captures(Parser(JAVASCRIPT).parse(bytes(data)).root_node).get("comment", [])
    for start, end in sorted((node.byte_range for node in found), reverse=True):
        data[start:end] = b"\n" * data.count(b"\n", start, end)
    return data.decode()


def _first_error(node: Node) -> Node:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node
