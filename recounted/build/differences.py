"""Which sentences and rows read differently because a value changed. What the author reworded is left out."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from recounted.site.wording import Sentence, Tag, Wording
from recounted.template.printed import root_of, shared_name


class Change(NamedTuple):
    file: str
    line: int
    old: str  # empty for a sentence that has appeared
    new: str  # empty for one that has gone


@dataclass(frozen=True, eq=False)
class _Said:
    sentence: Sentence
    tags: list[Tag]

    @property
    def expressions(self) -> tuple[str, ...]:
        return tuple(tag.expression for tag in self.tags)

    @property
    def names(self) -> frozenset[str]:
        return frozenset(name for tag in self.tags for name in tag.names)


Pair = tuple[_Said | None, _Said | None]
Key = Callable[[_Said], Hashable]

# How a sentence is known in the other version, the surest way first. None is no match.
KEYS: list[Key] = [
    lambda said: said.sentence.text,
    lambda said: said.sentence.row_name and (said.sentence.row_name, said.names),
    lambda said: (said.sentence.frame, said.names),
    lambda said: said.expressions,
    lambda said: said.names,
    lambda said: tuple(tag.expression for tag in said.tags if tag.kind == "condition") or None,
]


def changes_between(old: dict[str, Wording], new: dict[str, Wording]) -> list[Change]:
    """Both are by source file. A page's later languages add only what concerns values that the first have not."""
    changes: list[Change] = []
    told: dict[str, set[str]] = defaultdict(set)  # by page
    for file in (file for file in new if file in old):
        page, language = posixpath.split(file.removesuffix(".md"))
        earlier = set(told[page])
        for change, names in sorted(_in_file(file, old[file], new[file]), key=lambda found: found[0].line):
            shared = {shared_name(name, language) for name in names}
            changes += [change] * (not shared <= earlier)
            told[page] |= shared
    return changes


def _in_file(file: str, old: Wording, new: Wording) -> Iterator[tuple[Change, set[str]]]:
    """Yield each change, with the values that caused it."""
    changed = {root for root, blob in new.values.items() if old.values.get(root, blob) != blob}
    for pair in _pairs(_all_said(old), _all_said(new)) if changed else []:
        was, now = (said.sentence.text if said else "" for said in pair)
        before, after = (
            {(name, tag.result) for tag in said.tags for name in tag.names} if said else set() for said in pair
        )
        if was != now and (names := {name for name, _ in before ^ after if root_of(name) in changed}):
            line = next(said.sentence.line for said in reversed(pair) if said)
            yield Change(file, line, was, now), names


def _all_said(wording: Wording) -> list[_Said]:
    tags = ([wording.tags[place] for place in sentence.tags] for sentence in wording.sentences)
    said = map(_Said, wording.sentences, ([tag for tag in each if tag.kind != "claim"] for each in tags), strict=True)
    return [each for each in said if each.tags]


def _pairs(old: list[_Said], new: list[_Said]) -> list[Pair]:
    """Return them in the order of the new text, after those that have gone."""
    partners: dict[_Said, _Said] = {}  # the old, by the new

    def match(key: Key, *, only_if_as_many: bool = False) -> None:
        taken = set(partners.values())
        waiting = _grouped([said for said in old if said not in taken], key)
        for group, later in _grouped([said for said in new if said not in partners], key).items():
            if group and not (only_if_as_many and len(later) != len(waiting[group])):
                partners.update(zip(later, waiting[group], strict=False))

    # First by position, so that 1, 2, 3 becoming 2, 3, 4 is three changes.
    match(lambda said: (said.sentence.row_name, said.sentence.frame, said.expressions), only_if_as_many=True)
    for key in KEYS:
        match(key)
    kept = set(partners.values())
    return [*((said, None) for said in old if said not in kept), *((partners.get(said), said) for said in new)]


def _grouped(all_said: list[_Said], key: Key) -> dict[Hashable, list[_Said]]:
    groups = defaultdict(list)
    for said in all_said:
        groups[key(said)].append(said)
    return groups
