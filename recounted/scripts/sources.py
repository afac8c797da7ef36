"""What can be told of a script from its source, before it runs."""

import ast
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from recounted.base import python_source
from recounted.worker.bindings import bound_names

# Each is slow to import, and is known to bear a fork. polars and PyTorch, for two, do not.
SHAREABLE = ("numpy", "pandas", "scipy", "statsmodels", "sklearn", "matplotlib", "seaborn", "sympy", "PIL")


def heavy_imports(path: str, folders: list[str]) -> list[str]:
    """Return the libraries that a script, or a module of `folders` that it uses, imports before it does anything else.

    Importing those ahead of it changes nothing for it.
    """
    found: dict[str, None] = {}
    waiting, visited = [path], {path}
    while waiting:
        for name in _leading_imports(waiting.pop()):
            if name.partition(".")[0] in SHAREABLE:
                found[name] = None
            elif name != "values":
                stems = [os.path.join(folder, *name.split(".")) for folder in folders]
                own = set(filter(os.path.isfile, (stem + end for stem in stems for end in (".py", "/__init__.py"))))
                waiting += sorted(own - visited)
                visited |= own
    return list(found)


def _leading_imports(path: str) -> Iterator[str]:
    for statement in takewhile(_is_preamble, _parse(path).body):
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            yield statement.module
            yield from (f"{statement.module}.{alias.name}" for alias in statement.names)  # each may be a module


def _is_preamble(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, ast.Import | ast.ImportFrom)


def may_bind(path: str, name: str) -> bool:
    tree = _parse(path)
    names = {bound for statement in tree.body for bound in bound_names(statement)}
    names.update(bound for node in ast.walk(tree) if isinstance(node, ast.Global) for bound in node.names)
    is_open = "*" in names or any(isinstance(node, ast.Name) and node.id == "globals" for node in ast.walk(tree))
    return is_open or name in names


def _parse(path: str) -> ast.Module:
    # A script that cannot be read says so when it runs.
    with suppress(OSError, SyntaxError, ValueError, RecursionError), open(path, "rb") as file:
        return python_source.parse(file.read())
    return ast.Module([], [])
