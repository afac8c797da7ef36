"""The paths that a script's source, or a query or a configuration that it reads, may be naming."""

import ast
import re
from collections.abc import Iterator

LONGEST = 500
HOLE = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[\d.]*[sd]")
QUOTED = re.compile(r"""'([^'\n]+)'|"([^"\n]+)\"""")
BARE = re.compile(r"""[^\s'"=,;()\[\]]*[/\\.][^\s'"=,;()\[\]]+""")
FILE_ADDRESS = re.compile(r"(?:file:(?://)?|(?:sqlite|duckdb)[\w+]*:///)([^?]*).*")


def texts_in(tree: ast.AST) -> Iterator[str]:
    """Yield each piece of text in the code, with a star for each part that is computed."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue  # a docstring
        if isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp) and (text := _outline(node)).strip("*"):
            yield text
        yield from texts_in(node)


def _outline(node: ast.AST) -> str:
    match node:
        case ast.Constant(value=str(text)):
            return HOLE.sub("*", text)
        case ast.JoinedStr(values=parts):
            return "".join(map(_outline, parts))
        case ast.BinOp(op=ast.Add(), left=left, right=right):
            return _outline(left) + _outline(right)
    return "*"


def paths_in(text: str) -> set[str]:
    """Return the text itself, and whatever in it is quoted or looks like a path."""
    found = {text, *map("".join, QUOTED.findall(text))}
    found.update(word for line in text.splitlines() if len(line) <= LONGEST for word in BARE.findall(line))
    paths = (address[1] if (address := FILE_ADDRESS.fullmatch(path)) else path for path in found)
    return {path for path in paths if len(path) <= LONGEST and re.search(r"\w|^\.\.", path) and path.isprintable()}
