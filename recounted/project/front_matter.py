"""A page's front matter. It looks like YAML, but a value is the text as typed: colons, `#` and backslashes too."""

import re
from typing import NamedTuple

from recounted.base.faults import Fault, Refusal, suggestion

KEYS = ("title", "description", "order", "draft")
COMMENTS = re.compile(r"(?>(?:\s+|<!--.*?-->|\{#\s.*?#\})*)", re.DOTALL)
KEY = r"""["']?([\w-]+)["']?[ \t]*"""
# A page may open with a rule instead. Whatever else follows one, a line about `draft` before the next makes it no rule.
OPENING = re.compile(
    rf"---[ \t]*\n(?=\s*(?>(?:#.*\n\s*)*)(?:{KEY}:|---)|(?:(?!---).*\n)*?[^\w\n]*draft[^\w\n]*[:=].*\n(?:.*\n)*?---)"
)
CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
FIELD = re.compile(rf"{KEY}:(.*)")
QUOTED = re.compile(r"""(?:"((?>(?:\{\{[^{}]*\}\}|[^"\\]|\\.)*))"|'((?>(?:\{\{[^{}]*\}\}|[^']|'')*))')(?:\s+#.*)?""")
TRUTH = {"true": True, "yes": True, "false": False, "no": False}


class FrontMatter(NamedTuple):
    texts: dict[str, tuple[int, str]]  # the line and text of the title and the description
    order: float
    is_draft: bool
    length: int  # in characters


def read_front_matter(text: str, file: str) -> FrontMatter:
    start = COMMENTS.match(text).end()  # type: ignore[union-attr]
    first_line = text.count("\n", 0, start) + 2
    if text.startswith("+++", start):
        raise Refusal(Fault(file, first_line - 1, "front matter goes between lines of ---, as `key: value`"))
    if not (opening := OPENING.match(text, start)):
        return FrontMatter({}, float("inf"), False, 0)
    if not (closing := CLOSING.search(text, opening.end())):
        raise Refusal(Fault(file, first_line - 1, "the front matter never ends; close it with a line of ---"))
    fields, faults = _fields(text[opening.end() : closing.start()].split("\n"), first_line, file)

    def setting(key: str, default: str, pattern: str, expected: str) -> str:
        line, typed = fields.pop(key, (0, default))
        if typed == default or re.fullmatch(pattern, typed := typed.partition("#")[0].strip().lower()):
            return typed
        faults.append(Fault(file, line, f"{key} must be {expected}, not {typed!r}"))
        return default

    order = float(setting("order", "inf", r"-?\d+(\.\d+)?", "a number"))
    is_draft = TRUTH[setting("draft", "false", "|".join(TRUTH), "true or false")]
    if faults:
        raise Refusal(*faults)
    return FrontMatter({key: field for key, field in fields.items() if field[1]}, order, is_draft, closing.end())


def _fields(lines: list[str], first_line: int, file: str) -> tuple[dict[str, tuple[int, str]], list[Fault]]:
    found: dict[str, tuple[int, list[str]]] = {}
    faults: list[Fault] = []
    parts: list[str] | None = None
    for number, line in enumerate(lines, first_line):
        if not line.strip() or line.startswith("#"):
            continue
        if line[0] in " \t" and parts is not None:
            parts.append(line.strip())
        elif field := FIELD.fullmatch(line.strip()):
            key, parts = field[1], [field[2].strip()]
            if key not in KEYS:
                hint = f"{suggestion(key.lower(), KEYS)} (the keys are {', '.join(KEYS)})"
                faults.append(Fault(file, number, f"unknown front matter key {key!r}{hint}"))
            elif key in found:
                faults.append(Fault(file, number, f"{key} is given twice; keep one"))
            found[key] = (number, parts)
        else:
            faults.append(Fault(file, number, "front matter takes `key: value`; indent a line that continues a value"))
    return {key: (number, _value(parts)) for key, (number, parts) in found.items()}, faults


def _value(parts: list[str]) -> str:
    if re.fullmatch(r"[>|][+-]?", parts[0]):
        return " ".join(parts[1:])
    text = " ".join(parts).strip()
    if quoted := QUOTED.fullmatch(text):
        return re.sub(r'\\(["\\])', r"\1", quoted[1]) if quoted[1] is not None else quoted[2].replace("''", "'")
    return text
