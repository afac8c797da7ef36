"""Which fields of its values a figure draws. The build knows the names that it read; the source tells the rest."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path


def drawn(script: str, modules: list[str], reads: list[str]) -> Iterator[tuple[str, int, str]]:
    """Yield a path, a line and a name such as "fit.slope". What cannot be followed to a field counts whole."""
    found = [
        (path, line, name)
        for path in modules
        if reads
        for line, name in _chains(Path(path).read_bytes(), is_script=Path(path) == Path(script))
    ]
    for read in reads:
        inside = [use for use in found if f"{use[2]}.".startswith((f"{read}.", f"{read}["))]
        # `values` itself, or a step, was handed to something.
        around = [(path, line, read) for path, line, name in found if not name or read.startswith(f"{name}.")]
        yield from inside + around or [(script, 1, read)]


@cache
def _chains(source: bytes, *, is_script: bool) -> list[tuple[int, str]]:
    if b"values" not in source:
        return []
    tree = ast.parse(source)
    follower, found = _Follower(tree, is_script), list[tuple[int, str]]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in (alias for alias in node.names if alias.name == "values"):
                found += follower.from_name(alias.asname or alias.name, "", ())
        elif isinstance(node, ast.ImportFrom) and node.module == "values":
            for alias in node.names:
                is_followed = is_script and alias.name != "*"
                uses = follower.from_name(alias.asname or alias.name, f".{alias.name}", ()) if is_followed else []
                found += list(uses) or [(node.lineno, alias.name.strip("*"))]
    return sorted(found)


class _Follower:
    """Follows a value through attributes, subscripts and local names, to where it is used in some other way."""

    def __init__(self, tree: ast.Module, is_script: bool) -> None:
        self._is_script = is_script  # another module's names may be read from outside it
        self._parents = {child: parent for parent in ast.walk(tree) for child in ast.iter_child_nodes(parent)}
        self._readings: dict[str, list[ast.expr]] = defaultdict(list)
        for node in self._parents:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                self._readings[node.id].append(node)

    def from_name(self, local: str, path: str, visited: tuple[str, ...]) -> Iterator[tuple[int, str]]:
        for node in self._readings[local]:
            yield from self._from_node(node, path, (*visited, local))

    def _from_node(self, node: ast.expr, path: str, visited: tuple[str, ...]) -> Iterator[tuple[int, str]]:
        match parent := self._parents[node]:
            case ast.Attribute(attr=key) | ast.Subscript(slice=ast.Constant(value=key)):
                return self._from_node(parent, f"{path}.{key!s}", visited)
            case ast.For(target=ast.Name(id=local)) | ast.comprehension(target=ast.Name(id=local), ifs=[]):
                suffix = "[]"
            case _:
                local, suffix = self._assigned_to(node), ""
        if local and self._is_script and local not in visited:
            return self.from_name(local, path + suffix, visited)
        return iter([(node.lineno, path.removeprefix("."))])

    def _assigned_to(self, node: ast.expr) -> str:
        """Return `a` for `a = node`, and for `a, b = node, other`."""
        parent = self._parents[node]
        match parent, self._parents.get(parent):
            case ast.Assign(targets=[ast.Name(id=local)]), _:
                return local
            case ast.Tuple(elts=items), ast.Assign(targets=[ast.Tuple(elts=targets)]) if len(items) == len(targets):
                return str(getattr(targets[items.index(node)], "id", ""))
        return ""
