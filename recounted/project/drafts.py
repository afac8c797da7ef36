"""Pages that were meant to stay private but do not say `draft: true`. A warning would publish them."""

import re
from collections.abc import Iterator
from typing import Any

from recounted.base.faults import Fault
from recounted.project.fields import Fields

YES, NO = "true|yes|on|y|1", "false|no|off|n|0|never"
# How other tools hold a page back: keys, and their values that mean it.
OTHER_WAYS = {
    "published|publish|public|visible|live|render|permalink": NO,
    "private|hidden|unlisted|unpublished|headless|wip|.*draft.*": YES,
    "status|state|visibility": "draft|private|hidden|unpublished|skip|wip",
    "password": ".+",
}
# A line that says so, whatever the syntax around it.
DRAFT_LINE = re.compile(
    rf"""^[ \t\xa0{{"']*(?:draft\W*[:=：]\W*(?:{YES})|status: *draft|published: *false)["', ]*(?:[#}}].*)?$""",
    re.IGNORECASE | re.MULTILINE,
)


def missed_drafts(fields: Fields, file: str) -> Iterator[Fault]:
    for key, (line, value) in fields.items():
        if key == "draft":
            continue
        if _is_near_draft(key.lower()):
            yield Fault(file, line, f"unknown front matter key {key!r}; did you mean 'draft'?")
        elif _holds_back(key, value) or _nests_draft(value):
            message = (
                f"`{key}` would not keep this page private; write `draft: true` on a line of its own, or remove it"
            )
            yield Fault(file, line, message)


def _is_near_draft(key: str) -> bool:
    """At most one letter is wrong, added, lost or out of place."""
    return not _less_a_letter(key).isdisjoint(_less_a_letter("draft"))


def _less_a_letter(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


def _holds_back(key: str, value: Any) -> bool:
    said = "" if value is None else str(value).lower()
    return any(re.fullmatch(keys, key.lower()) and re.fullmatch(values, said) for keys, values in OTHER_WAYS.items())


def _nests_draft(value: Any) -> bool:
    """Hugo's `build: {render: never}` and `cascade: {draft: true}`."""
    if isinstance(value, dict):
        return any(
            (key in ("draft", "render") and _holds_back(key, item)) or _nests_draft(item) for key, item in value.items()
        )
    return isinstance(value, list) and any(map(_nests_draft, value))
