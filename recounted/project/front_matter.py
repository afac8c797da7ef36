"""A page's front matter: where it is, and what its keys mean."""

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from recounted.base import limits
from recounted.base.faults import Fault, Mistake, Refusal
from recounted.project.byline import Author, read_authors, read_date, read_names
from recounted.project.drafts import DRAFT_LINE, missed_drafts
from recounted.project.fields import PROSE, Fields, toml_fields, yaml_fields

KEYS = (*PROSE, "order", "draft", "author", "date", "updated", "tags", "languages")
COMMENTS = re.compile(r"(?>(?:\s+|<!--.*?-->|\{#\s.*?#\})*)", re.DOTALL)
# A page may open with a rule instead. Whatever else follows one, a line like `draft:` before the next makes it no rule.
OPENING = re.compile(
    r"""\+\+\+[^\S\n]*\n|---[^\S\n]*\n(?=\s*(?>(?:#.*\n\s*)*)(?:["']?[\w-]+["']?[ \t]*:|---)"""
    r"|(?>(?:(?!---).*\n)*?[^\w\n]*(?:draft|title|author|date)[^\w\n]*[:=].*\n)(?:.*\n)*?---)"
)
CLOSING = {
    "---": re.compile(r"^(?:---|\.\.\.)[^\S\n]*(?:\n|\Z)", re.MULTILINE),
    "+++": re.compile(r"^\+\+\+[^\S\n]*(?:\n|\Z)", re.MULTILINE),
}
TRUTH = {"true": True, "yes": True, "false": False, "no": False}


class FrontMatter(NamedTuple):
    texts: dict[str, tuple[int, str]]  # the line and text of the title and the description
    order: float
    is_draft: bool
    authors: list[Author]
    date: str  # with its time and zone, or empty
    updated: str
    tags: list[str]
    languages: list[str]  # empty for all
    meta: dict[str, Any]  # the other keys
    lines: dict[str, int]  # by key
    length: int  # in characters


def read_front_matter(text: str, file: str) -> FrontMatter:
    fields, length = _find(text, file)
    faults = []

    def read[Value](key: str, reader: Callable[[Any], Value], default: Value) -> Value:
        try:
            is_given = key in fields and (fields[key].value not in (None, "") or key == "draft")
            return reader(fields[key].value) if is_given else default
        except Mistake as mistake:
            faults.append(Fault(file, fields[key].line, f"{key} {mistake}"))
            return default

    meta = {key: field.value for key, field in fields.items() if key not in KEYS}
    affiliations = meta.pop("affiliations", None) if "author" in fields else None
    front = FrontMatter(
        texts={key: (fields[key].line, typed) for key in PROSE if (typed := read(key, _one_line, ""))},
        order=read("order", _number, math.inf),
        is_draft=read("draft", _truth, False),
        authors=read("author", lambda value: read_authors(value, affiliations), []),
        date=read("date", read_date, ""),
        updated=read("updated", read_date, ""),
        tags=read("tags", read_names, []),
        languages=read("languages", read_names, []),
        meta=meta,
        lines={key: field.line for key, field in fields.items()},
        length=length,
    )
    if not front.is_draft:
        faults += list(missed_drafts(fields, file)) or _stray_draft(text, length, file)
    if faults:
        raise Refusal(*faults)
    return front


def _find(text: str, file: str) -> tuple[Fields, int]:
    """Return the fields, and where the text after them begins."""
    start = COMMENTS.match(text).end()  # type: ignore[union-attr]
    if not (opening := OPENING.match(text, start)):
        return {}, 0
    fence, line = opening[0][:3], text.count("\n", 0, start) + 1
    if not (closing := CLOSING[fence].search(text, opening.end())):
        raise Refusal(Fault(file, line, f"the front matter never ends; close it with a line of {fence}"))
    if len(inside := text[opening.end() : closing.start()]) > (most := limits.FRONT_MATTER_CHARACTERS):
        raise Refusal(Fault(file, line, f"front matter holds at most {most:,} characters; move data to a file"))
    return (yaml_fields if fence == "---" else toml_fields)(inside, line + 1, file), closing.end()


def _stray_draft(text: str, length: int, file: str) -> list[Fault]:
    """Find a `draft: true` that was not read as a key: it is indented, or near the top but outside the fences."""
    top = re.split(r"```|~~~|\n\n(?: {4}|\t)|<pre|\{% raw", text[length : length + 500])[0]
    if not (stray := DRAFT_LINE.search(text, 0, length + len(top))):
        return []
    message = "this would not keep the page private; front matter opens the file, as ---, `draft: true` and ---"
    return [Fault(file, text.count("\n", 0, stray.start()) + 1, message)]


def _one_line(value: Any) -> str:
    return str(value).replace("\n", " ").strip()


def _number(value: Any) -> float:
    if not re.fullmatch(r"-?\d+(\.\d+)?", typed := str(value).partition("#")[0].strip()):
        raise Mistake(f"must be a number, not {typed!r}")
    return float(typed)


def _truth(value: Any) -> bool:
    if (typed := "" if value is None else str(value).partition("#")[0].strip().lower()) not in TRUTH:
        raise Mistake(f"must be true or false, not {typed!r}")
    return TRUTH[typed]
