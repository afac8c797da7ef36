"""Which translations are missing, and which have not followed an edit in another language."""

import difflib
import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from recounted.base.faults import Refusal
from recounted.cache.memo import Cache
from recounted.history.edits import UNCOMMITTED, Edit, Paragraphs, edits_of, paragraphs
from recounted.history.git import Repository
from recounted.project.pages import Source, load_project


@dataclass(frozen=True)
class Behind:
    file: str
    other: str  # the file that has changed since
    removed: list[str]  # its paragraphs
    added: list[tuple[int, str]]  # each with its line


@dataclass(frozen=True)
class Translations:
    behind: list[Behind]
    missing: list[str]


def translations(root: str) -> Translations:
    """Drafts are left out."""
    project = load_project(Cache(root))
    if errors := [fault for fault in project.faults if fault.file in project.unreadable]:
        raise Refusal(*errors)
    texts = {os.path.normpath(source.path): source.text for source in project.sources.values()}
    edits = edits_of(Repository.around(root), texts)
    pages: dict[str, list[Source]] = defaultdict(list)
    for source in project.sources.values():
        pages[source.page].append(source)
    behind = [each for sources in pages.values() for each in _behind(sources, edits)]
    missing = [file for page in pages for file in project.expected_files(page) if file not in project.sources]
    return Translations(behind, missing)


def _behind(sources: list[Source], edits: dict[str, list[Edit]]) -> Iterator[Behind]:
    by_file = {source.file: source for source in sources}
    unseen = _unseen_edits({source.file: edits[os.path.normpath(source.path)] for source in sources})
    for (file, other), own in unseen.items():
        removed, added = _in_all(own)
        if removed or added:
            yield Behind(file, other, list(removed), sorted(_located(added, by_file[other].text)))


def _unseen_edits(edits: dict[str, list[Edit]]) -> dict[tuple[str, str], list[Edit]]:
    """Replay a page's history. Return, for a file and another, the other's edits that the first has not followed."""
    commits: dict[int, dict[str, Edit]] = defaultdict(dict)
    for file, own in edits.items():
        for edit in (edit for edit in own if not edit.is_exempt):
            commits[edit.commit][file] = edit
    unseen = {(file, other): list[Edit]() for file in edits for other in edits if other != file}
    for commit in sorted(commits, key=lambda commit: math.inf if commit == UNCOMMITTED else commit):
        edited = commits[commit]
        follows = {file for file, edit in edited.items() if edit.old is None}
        for (file, _), waiting in unseen.items():
            if file in edited:
                # What was done on another branch was not there to be followed.
                ancestors = edited[file].ancestors
                follows |= {file} if any(_in_all([edit for edit in waiting if edit.commit & ancestors])) else set()
                waiting[:] = [edit for edit in waiting if not edit.commit & ancestors and edited[file].old is not None]
        for (file, other), waiting in unseen.items():
            if other in edited and other not in follows and file not in edited:
                waiting.append(edited[other])
    return unseen


def _in_all(edits: list[Edit]) -> tuple[Paragraphs, Paragraphs]:
    """Return the paragraphs that these edits remove and add between them. One that undoes another leaves nothing."""
    old, new = (
        sum((edit.old or Counter() for edit in edits), Counter[str]()),
        sum((edit.new for edit in edits), Counter[str]()),
    )
    return old - new, new - old


def _located(added: Paragraphs, text: str) -> Iterator[tuple[int, str]]:
    """A typo may have been mended in a paragraph since."""
    lines = {paragraph: line for line, paragraph in paragraphs(text)}
    for paragraph in added:
        now = paragraph if paragraph in lines else next(iter(difflib.get_close_matches(paragraph, lines, 1)), paragraph)
        yield lines.get(now, 1), now
