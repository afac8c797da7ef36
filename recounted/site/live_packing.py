"""A region's versions in little room: the words once, and the numbers in columns. theme/live/settings.js reads this."""

import re
from typing import Any

from recounted.markup.regions import Region

NUMBER = re.compile(r"(−?\b[a-f]*+\d[\w.,]*+)")  # or a picture's hash


def packed(region: Region) -> dict[str, Any]:
    """Return `forms`, each version's `form`, and what is `at` each setting.

    A form is text, a column, more text, and so on; a column has a word for each version of that form. At each setting
    is 0 for the next version, or else the number, from 1, of an earlier one.
    """
    rows: dict[tuple[str, ...], list[list[str]]] = {}
    numbers: dict[tuple[str, ...], int] = {}
    form, at = [], []
    seen: dict[int, int] = {}
    for version in region.at:
        at.append(seen.get(version, 0))
        if version not in seen:
            seen[version] = len(seen) + 1
            parts = NUMBER.split(region.versions[version])
            rows.setdefault(texts := tuple(parts[::2]), []).append(parts[1::2])
            form.append(numbers.setdefault(texts, len(numbers)))
    return {"forms": [_form(texts, own) for texts, own in rows.items()], "form": form, "at": at}


def _form(texts: tuple[str, ...], rows: list[list[str]]) -> list[str]:
    form = [texts[0]]
    for column, text in zip(zip(*rows, strict=True), texts[1:], strict=True):
        if len(set(column)) == 1:
            form[-1] += column[0] + text
        else:
            form += [" ".join(column), text]
    return form
