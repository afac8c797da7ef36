"""Authors, dates and tags, from the forms in which Jekyll, Hugo and Quarto take them."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from recounted.base.faults import Mistake

DATE_FORMS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M %z", "%Y-%m-%d %H:%M:%S %z"),
    *("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y"),
)


class Author(NamedTuple):
    name: str
    affiliation: str
    url: str


def read_authors(value: Any, affiliations: Any = None) -> list[Author]:
    """`affiliations` is Quarto's list, to which an author's may refer."""
    places = {str(place.get("id")): place for place in _listed(affiliations) if isinstance(place, dict)}
    return [_author(item if isinstance(item, dict) else {"name": item}, places) for item in _listed(value)]


def _author(record: dict[str, Any], places: dict[str, Any]) -> Author:
    if isinstance(name := record.get("name"), dict):
        parts = ("given", "dropping-particle", "non-dropping-particle", "family")
        name = name.get("literal") or " ".join(str(name[part]) for part in parts if name.get(part))
    if not name or isinstance(name, list):
        raise Mistake("must be a name, or a list of names or of records with `name:`")
    own = _listed(record.get("affiliation") or record.get("affiliations"))
    own = [places.get(str(place.get("ref")), place) if isinstance(place, dict) else {"name": place} for place in own]
    orcid = record.get("orcid") and f"https://orcid.org/{str(record['orcid']).rpartition('/')[2]}"
    if (url := str(record.get("url") or orcid or "")) and not re.match("https?://", url):
        raise Mistake(f"has the url {url!r}; give a whole address, with https://")
    return Author(str(name), "; ".join(str(place["name"]) for place in own if place.get("name")), url)


def read_date(value: Any) -> str:
    """Return it as Atom writes it. With no zone it is in UTC, so that every machine builds the same site."""
    moment = _moment(str(value).upper())
    return moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=0).isoformat()


def _moment(text: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for form in DATE_FORMS:
        with suppress(ValueError):
            return datetime.strptime(text.replace(",", " "), form)
    raise Mistake(f"must be a day with its year first, such as 2026-03-01, not {text.lower()!r}")


def read_names(value: Any) -> list[str]:
    """Read a list, or one text with commas."""
    if isinstance(value, str) and "," not in value and len(words := value.split()) > 1:  # several, to Jekyll
        raise Mistake(f"could be one or several; write [{value}] or [{', '.join(words)}]")
    items = value.split(",") if isinstance(value, str) else _listed(value)
    if any(isinstance(item, dict | list) for item in items):
        raise Mistake("must be a list of texts, such as [one, two]; put one that holds a colon in quotes")
    return list(dict.fromkeys(name for item in items if (name := " ".join(str(item).split()))))


def _listed(value: Any) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if item not in (None, "")]
