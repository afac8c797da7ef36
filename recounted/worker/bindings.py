"""Which top-level statements of a script bind each name: the code that a reader may be shown, less its credentials."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from recounted.base.signatures import signature_of
from recounted.base.text import nfc
from recounted.worker.names import resolve

OWN_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)
TEMPLATES = (ast.JoinedStr, ast.TemplateStr)
SECRET_NAME = re.compile(
    r"(?i:pass(w(or)?d|phrase)|secret|credential|authori[sz]ation|(api|access|private)key|cookie)"
    r"|(?i:(?<![a-z])(pass|pwd?|token|key|auth)(?![a-z]))|(?<=[a-z])(Token|Key|Pwd)(?![a-z])"
)
# Within any text or comment: the password of an address, a parameter or a header, and a bearer's token.
SECRET_PART = re.compile(
    r"""(?i)(://[^\s/:@'"]*:)[^\s'"]+(?=@)|(://)[\w-]{20,}(?=@)|(\b(?:bearer|basic) )[\w.~+/=-]{8,}"""
    r"""|((?:[?&;'"]|(?<!,) |--)[\w-]*(?:pass(?:w(?:or)?d)?|pwd|secret|token|key|sig(?:nature)?)=)[^\s&;'"]+"""
)
MASK = "***"


def bindings(source: str, namespace: dict[str, Any]) -> dict[str, list[tuple[int, str]]]:
    """Return the line and text of the statements, by name."""
    data = source.encode()  # columns count bytes
    starts = [0, *(found.end() for found in re.finditer(b"\n", data))]

    def span(node: Any) -> tuple[int, int]:
        return starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset

    found: dict[str, list[tuple[int, str]]] = {}
    for statement in ast.parse(source).body:
        # Cut to the column, since a neighbour on the same line may hold a secret.
        (done, end), text = span(statement), ""
        for literal, is_secret in sorted(_literals(statement, namespace), key=lambda pair: span(pair[0])):
            start, stop = span(literal)
            shown = f'"{MASK}"' if is_secret else _mask_parts(data[start:stop].decode())
            text, done = text + _mask_comments(data[done:start].decode()) + shown, stop
        text += _mask_comments(data[done:end].decode())
        # A live function is itself a value.
        own = [statement.name] if isinstance(statement, ast.FunctionDef) and statement.decorator_list else []
        for name in dict.fromkeys([*own, *_bound_names(statement)]):
            found.setdefault(nfc(name), []).append((statement.lineno, nfc(text)))
    return found


def _bound_names(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.alias):
        yield node.asname or node.name
    elif not isinstance(node, OWN_SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _bound_names(child)


def _mask_parts(text: str) -> str:
    return SECRET_PART.sub(lambda found: "".join(found.groups("")) + MASK, text)


def _mask_comments(code: str) -> str:
    return re.sub("#.*", lambda comment: _mask_parts(comment[0]), code)


def _literals(node: ast.AST, namespace: dict[str, Any], is_secret: bool = False) -> Iterator[tuple[ast.AST, bool]]:
    """Yield each string, and whether it is given as a credential."""
    if isinstance(node, TEMPLATES) or (isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)):
        yield node, is_secret
        return
    secrets = [value for name, value in _given(node, namespace) if SECRET_NAME.search(name)]
    for child in ast.iter_child_nodes(node):
        is_code = isinstance(child, ast.Lambda)  # as in sorted(rows, key=lambda row: row["mass"])
        yield from _literals(child, namespace, (is_secret or child in secrets) and not is_code)


def _given(node: ast.AST, namespace: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each part of a node that is given under a name, with that name."""
    match node:
        case ast.keyword(arg=str(name), value=value):
            yield name, value
        case ast.Assign(targets=targets, value=value):
            yield " ".join(map(ast.unparse, targets)), value
        case ast.AnnAssign(target=target, value=value) | ast.NamedExpr(target=target, value=value):
            yield ast.unparse(target), value
        case ast.Dict(keys=keys, values=values):
            yield from ((ast.unparse(key), value) for key, value in zip(keys, values, strict=True) if key)
        case ast.Call(func=function, args=arguments):
            with suppress(TypeError, ValueError):
                yield from zip(signature_of(resolve(function, namespace)).parameters, arguments, strict=False)
            if re.search("(?i)(login|auth|authenticate|token|_key|password)$", ast.unparse(function)):
                yield from (("password", argument) for argument in arguments)
            match arguments:  # as in os.getenv("TOKEN", "the default")
                case [ast.Constant(value=str(name)), value]:
                    yield name, value
