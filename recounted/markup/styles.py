"""The addresses in a piece of CSS."""

import re
from collections.abc import Callable
from typing import Any

lazy import tinycss2  # few pages need it

Rewrite = Callable[[str, int], str]  # given an address, and how many lines down it is


def rewrite_addresses(css: str, rewrite: Rewrite) -> str:
    if not re.search(r"url\(|@import|image-set\(", css, re.IGNORECASE):
        return css
    pending: list[tuple[list[Any], bool]] = [(tokens := tinycss2.parse_component_value_list(css), False)]
    for group, holds_addresses in pending:
        follows_import = False
        for token in group:
            if token.type == "url" or (token.type == "string" and (holds_addresses or follows_import)):
                if (address := rewrite(token.value, token.source_line - 1)) != token.value:
                    token.representation = f'url("{address}")' if token.type == "url" else f'"{address}"'
            elif token.type == "function":
                pending.append((token.arguments, token.lower_name.endswith(("url", "image-set"))))
            elif token.type.endswith("block"):
                pending.append((token.content, False))
            if token.type != "whitespace":
                follows_import = token.type == "at-keyword" and token.lower_value == "import"
    return str(tinycss2.serialize(tokens))
