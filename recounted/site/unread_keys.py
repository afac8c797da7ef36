"""Warn of front matter that does nothing: a slip, or another tool's key."""

from collections.abc import Iterable, Iterator

from recounted.base.faults import Fault, suggestion
from recounted.project.front_matter import KEYS
from recounted.project.pages import Source

OUR_NAME = {
    **dict.fromkeys(["categories", "category", "keywords"], "tags"),
    **dict.fromkeys(["lastmod", "last_modified_at", "date-modified", "modified"], "updated"),
    **dict.fromkeys(["subtitle", "summary", "excerpt", "abstract"], "description"),
    **dict.fromkeys(["weight", "nav_order"], "order"),
}


def unread_keys(sources: Iterable[Source], keys_read: set[str]) -> Iterator[Fault]:
    """Name each key once, however many pages have it."""
    users: dict[str, list[Source]] = {}
    for source in sources:
        for key in source.front.meta:
            users.setdefault(key, []).append(source)
    for key, (first, *others) in users.items():
        if key not in keys_read:
            where = f" (in {len(others) + 1} files)" if others else ""
            hint = suggestion(OUR_NAME.get(key, key.lower()), KEYS) or "; remove it, or read it from page.meta"
            message = f"no template reads the front matter key {key!r}{where}{hint}"
            yield Fault(first.file, first.front.lines[key], message, is_error=False)
