"""A style sheet's syntax, and the files that it refers to."""

import re
from collections.abc import Iterator
from typing import Any

import tinycss2

from recounted.base.faults import Fault, Refusal

ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|[/#%]|$")
TAKE_ADDRESSES = ("url", "src", "image-set", "-webkit-image-set")
END = "\n;"  # if this is not at the top level, something was left open


def addresses(text: str, file: str) -> Iterator[tuple[int, str]]:
    """Yield the offset and text of each relative address."""
    tokens = tinycss2.parse_component_value_list(text + END)
    starts = [0, *(found.end() for found in re.finditer("\n", text + END))]
    for token in _address_tokens(tokens, file):
        offset = text.find(token.value, starts[token.source_line - 1] + token.source_column - 1)
        if offset >= 0 and not ELSEWHERE.match(token.value):
            yield offset, token.value
    if tokens[-1] != ";":
        what = {"comment": "comment", "{} block": "{"}.get(tokens[-1].type, "bracket")
        raise Refusal(Fault(file, tokens[-1].source_line, f"this {what} is never closed"))


def without_comments(text: str) -> str:
    return re.sub(r"""("[^"\n]*"|'[^'\n]*')|/\*.*?\*/""", r"\1", text, flags=re.DOTALL)


def _address_tokens(tokens: list[Any], file: str, *, takes_address: bool = False) -> Iterator[Any]:
    follows_import = False
    for token in tokens:
        if token.type == "error":
            raise Refusal(Fault(file, token.source_line, f"not CSS: {token.message}; look for a lost quote or bracket"))
        if token.type == "url" or (token.type == "string" and (takes_address or follows_import)):
            yield token
        elif token.type == "function":
            yield from _address_tokens(token.arguments, file, takes_address=token.lower_name in TAKE_ADDRESSES)
        elif token.type.endswith(" block"):
            yield from _address_tokens(token.content, file)
        if token.type not in ("whitespace", "comment"):
            follows_import = token.type == "at-keyword" and token.lower_value == "import"
