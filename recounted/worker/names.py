"""What the dotted names in a script's source stand for."""

import ast
import sys
from types import ModuleType
from typing import Any


def namespace_of(path: str, tree: ast.AST) -> dict[str, Any]:
    """Return a file's globals, over all that it imports at any depth."""
    found: dict[str, Any] = {}
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if isinstance(node, ast.ImportFrom):
                holder = vars(sys.modules.get(node.module or "") or ModuleType(""))
                found[alias.asname or alias.name] = holder.get(alias.name)
            else:
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                found[alias.asname or name] = sys.modules.get(name)
    modules = (vars(module) for module in list(sys.modules.values()) if type(module) is ModuleType)
    own = next((names for names in modules if names.get("__file__") == path), {})
    return own | {name: value for name, value in found.items() if value is not None}


def resolve(node: ast.AST, namespace: dict[str, Any]) -> Any:
    """Follow a name through modules and classes only, so that none of the author's code runs."""
    if isinstance(node, ast.Attribute):
        holder = resolve(node.value, namespace)
        if isinstance(holder, ModuleType):
            return vars(holder).get(node.attr)
        return getattr(holder, node.attr, None) if isinstance(holder, type) else None
    return namespace.get(node.id) if isinstance(node, ast.Name) else None
