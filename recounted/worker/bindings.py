"""Which top-level statements of values.py bind each name: the code that a reader may be shown."""

import ast
from collections.abc import Iterator

from recounted.base.text import nfc

OWN_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


def bindings(source: str) -> dict[str, list[tuple[int, str]]]:
    """Return the line and text of the statements, by name."""
    lines = source.encode().split(b"\n")  # columns count bytes
    found: dict[str, list[tuple[int, str]]] = {}
    for statement in ast.parse(source).body:
        # Cut to the column, since a neighbour on the same line may hold a secret.
        text = lines[statement.lineno - 1 : statement.end_lineno]
        text[-1] = text[-1][: statement.end_col_offset]
        text[0] = text[0][statement.col_offset :]
        for name in dict.fromkeys(_bound_names(statement)):
            found.setdefault(nfc(name), []).append((statement.lineno, nfc(b"\n".join(text).decode())))
    return found


def _bound_names(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.alias):
        yield node.asname or node.name
    elif not isinstance(node, OWN_SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _bound_names(child)
