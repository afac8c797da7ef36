"""The people and bodies in an `author` or `editor` field."""

import re
from typing import NamedTuple
from unicodedata import normalize

from bibtexparser.middlewares.names import InvalidNameError, parse_single_name_into_parts, split_multiple_persons_names

from recounted.base.faults import Mistake
from recounted.markup.bibliography import latex

# What hardly another language has, decomposed: a horn, a hook, a dot below, a tone over â, ê, ô or ă, ũ, and Văn.
VIETNAMESE = re.compile("[\u031b\u0309]|[aeiouy]\u0323|[\u0302\u0306][\u0300\u0301\u0303]|va\u0306n|u\u0303", re.I)
EAST_ASIAN = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
BODY = re.compile(r" (?:Team|Group|Consortium|Collaboration|Organi[sz]ation|Society|Foundation|Institute|Developers)$")
SUFFIX = re.compile(r"(?:[JjSs]n?r|II+|IV|\d\w\w|Filho|Neto|Júnior)\.?")
INITIALS_LAST = re.compile(r"(.*[a-z].*) ([A-Z]{1,3})")  # Cox DR, as PubMed writes it


class Name(NamedTuple):
    family: str  # or all of a name that is not taken apart
    given: str = ""
    initials: str = ""
    suffix: str = ""  # Jr.


def read_names(field: str, is_vietnamese: bool) -> tuple[list[Name], bool]:
    """Return them, and whether the list ends `and others`."""
    typed = split_multiple_persons_names(re.sub(r",?\s+et\.? al\.?$", " and others", field))
    has_others = typed[-1:] == ["others"]
    return [_name(name, is_vietnamese) for name in typed[: len(typed) - has_others]], has_others


def _name(typed: str, is_vietnamese: bool) -> Name:
    whole = _plain([typed])
    if "," not in typed:
        # Its family name may come first or last, and is too common to cite by, so it stays as it was typed.
        if is_vietnamese or VIETNAMESE.search(normalize("NFD", whole)) or EAST_ASIAN.match(whole):
            return Name(whole)
        if BODY.search(whole):  # though its braces were forgotten
            return Name(whole)
        if found := INITIALS_LAST.fullmatch(typed):
            typed = f"{found[1]}, {found[2]}"
    try:
        parts = parse_single_name_into_parts(typed.rstrip(", "))
    except InvalidNameError:
        parts = None
    if parts and parts.jr and SUFFIX.fullmatch(" ".join(parts.first)):
        parts.first, parts.jr = parts.jr, parts.first
    # With commas or the like between them, several people would be read as one.
    has_joiner = re.search("[;&]", re.sub(r"\{.*\}", "", typed))
    if not parts or has_joiner or (parts.jr and not SUFFIX.fullmatch(_plain(parts.jr))):
        raise Mistake(f"{whole!r} is not one name; put `and` between people, and braces around a body's name")
    given = _plain(parts.first)
    return Name(_plain(parts.von + parts.last), given, _initials(given), _plain(parts.jr))


def _plain(words: list[str]) -> str:
    return " ".join(latex.to_text(latex.to_html(" ".join(words))).split())


def _initials(given: str) -> str:
    """Jean-Paul is J.-P., and DR is D. R."""
    words = re.findall(r"-?[^\s.-]+", re.sub(r"\b[A-Z]{2,3}\b", lambda capitals: " ".join(capitals[0]), given))
    return "".join(f"{word[:2]}." if word[0] == "-" else f" {word[0]}." for word in words).strip()
