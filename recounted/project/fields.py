"""The keys and values between the fences of front matter, in YAML or TOML.

YAML's own scalars would turn `1.10` into 1.1 and `No` into false, and refuse `Bayes: a primer`. So a value on its
key's line is the text as typed, and PyYAML reads the structure of the rest.
"""

import itertools
import re
import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

lazy import yaml

from recounted.base import limits
from recounted.base.faults import Fault, Refusal
from recounted.base.text import UNPRINTABLE
from recounted.project.files import line_of, parse_toml

PROSE = ("title", "description")  # always as typed, since they may hold math, values and a `#`
KEY = r"""["']?(\w(?:[\w.:-]*?|[\w -]*?))["']?[ \t]*"""
FIELD = re.compile(rf"{KEY}:(?=\s|$)(.*)|{KEY}:(.*)")
GOES_ON = re.compile(r"[ \t#\]}]|-(?:\s|$)|$")
STRUCTURE = re.compile(r"""[\[{"'|>&!#]|\*[\w-]+$|$""")
QUOTED = re.compile(r"""(?:"((?>(?:\{\{[^{}]*\}\}|[^"\\]|\\.)*))"|'((?>(?:\{\{[^{}]*\}\}|[^']|'')*))')(?:\s+#.*)?""")
CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
NUMBER = re.compile(r"0|-?[1-9]\d{0,14}|-?(?:0|[1-9]\d{0,6})\.(?!0000)\d{0,7}[1-9]")  # those that print as typed


class Field(NamedTuple):
    line: int
    value: Any  # text, a number, a truth value or None; or lists and tables of them


Fields = dict[str, Field]


def toml_fields(text: str, first_line: int, file: str) -> Fields:
    text = "\n" * (first_line - 1) + text
    return {key: Field(line_of(key, text), _without_dates(value)) for key, value in parse_toml(text, file).items()}


def _without_dates(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_dates(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_dates(item) for item in value]
    return value if isinstance(value, int | float) else _printable(str(value))


def yaml_fields(text: str, first_line: int, file: str) -> Fields:
    fields: Fields = {}
    structured: dict[int, str] = {}  # the lines that are left to PyYAML, by number
    for line, key, first, rest in _entries(textwrap.dedent(text), first_line, file):
        if key in fields:
            raise Refusal(Fault(file, line, f"{key} is given twice; keep one"))
        parts = [first, *(part.strip() for part in rest if part.strip() and not part.startswith("#"))]
        if key in PROSE:
            fields[key] = Field(line, _as_typed(parts))
        elif STRUCTURE.match(first):
            fields[key] = Field(line, None)
            structured |= dict(enumerate([f'"{key}": {first}', *rest], line))
        else:
            fields[key] = Field(line, _scalar(re.split(r"\s#", " ".join(parts))[0].strip()))
    values = _read_yaml(structured, file) if structured else {}
    return {key: Field(line, values.get(key, value)) for key, (line, value) in fields.items()}


def _entries(text: str, first_line: int, file: str) -> list[tuple[int, str, str, list[str]]]:
    """Return each key with its line's number, the rest of that line, and the lines that go on from it."""
    entries: list[tuple[int, str, str, list[str]]] = []
    for number, line in enumerate(text.split("\n"), first_line):
        if entries and GOES_ON.match(line):
            entries[-1][3].append(line)
        elif field := FIELD.fullmatch(line.strip()):
            entries.append((number, field[1] or field[3], (field[2] or field[4] or "").strip(), []))
        elif line.strip() and not line.lstrip().startswith("#"):
            raise Refusal(Fault(file, number, "front matter takes `key: value`; indent a line that continues a value"))
    return entries


def _as_typed(parts: list[str]) -> str:
    if re.fullmatch(r"[>|][+-]?", parts[0]):
        return " ".join(parts[1:])
    text = " ".join(parts).strip()
    if quoted := QUOTED.fullmatch(text):
        return re.sub(r'\\(["\\])', r"\1", quoted[1]) if quoted[1] is not None else quoted[2].replace("''", "'")
    return text


def _scalar(typed: str) -> Any:
    if NUMBER.fullmatch(typed):
        return float(typed) if "." in typed else int(typed)
    return CONSTANTS.get(typed.lower(), typed)


def _read_yaml(lines: dict[int, str], file: str) -> dict[str, Any]:
    # YAML forbids the tabs and no-break spaces that editors and web pages put in an indent.
    rows = (lines.get(number, "") for number in range(1, max(lines) + 1))
    text = re.sub(r"(?m)^[ \t\xa0]+", lambda indent: " " * len(indent[0].expandtabs(4)), "\n".join(rows))
    try:
        return dict(_plain(yaml.compose(text, yaml.BaseLoader), file, itertools.count()))
    except yaml.MarkedYAMLError as error:
        line = (error.context_mark if "flow" in str(error.context) else error.problem_mark).line + 1  # type: ignore[union-attr]
        problem = f"{error.problem}; close each bracket, indent alike, and quote a text that holds a colon"
    except yaml.YAMLError, RecursionError:
        line, problem = min(lines), "it holds a control character, or is nested without end"
    raise Refusal(Fault(file, line, f"this front matter is not YAML: {problem}"))


def _plain(node: Any, file: str, count: Iterator[int]) -> Any:
    def refuse(at: Any, message: str) -> Refusal:
        return Refusal(Fault(file, at.start_mark.line + 1, message))

    if next(count) > limits.FRONT_MATTER_VALUES:  # aliases can multiply them
        raise refuse(node, f"front matter holds at most {limits.FRONT_MATTER_VALUES:,} values; move data to a file")
    if node.id == "scalar":
        return _printable(node.value.strip()) if node.style else _scalar(node.value)
    if node.id == "sequence":
        return [_plain(item, file, count) for item in node.value]
    table = {}
    for key, item in node.value:
        if key.id != "scalar":
            raise refuse(key, "only a title or a description can quote a value; put other text with braces in quotes")
        if key.value in table:
            raise refuse(key, f"{key.value} is given twice; keep one")
        table[key.value] = _plain(item, file, count)
    return table


def _printable(text: str) -> str:
    """An escape in quotes can make any character."""
    return UNPRINTABLE.sub("\ufffd", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
