"""Each edit that a page's text has had, through renames, down to those that are not yet committed."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

from recounted.base.text import nfc
from recounted.history.git import DEEPEN, Repository, refusal

TEXTS = ":(top,glob)**/content/**/*.md"
# Each option is spelt out, so that no setting of the user's changes what is listed.
LOG = ["log", "--topo-order", "--reverse", "--parents", "--full-history", "--simplify-merges", "--root"]
LOG += ["--raw", "-M", "-z", "--no-abbrev", "--no-color", "--no-show-signature", "--no-follow"]
LOG += ["--format=%x01%H %P%x02%(trailers:key=Translations,valueonly)%x02", "HEAD", "--", TEXTS]
ENTRY = re.compile(r":\d+ \d+ (\w+) (\w+) (?:R\d+\0([^\0]+)|[AMT])\0([^\0]+)\0")
PARAGRAPH = re.compile(r"^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*", re.MULTILINE)
UNCOMMITTED = -1  # as a set of bits it holds every commit

Paragraphs = Counter[str]


@dataclass(frozen=True)
class Edit:
    commit: int  # one bit; a later commit has a higher one
    ancestors: int  # the bits of its commit and of all before that
    old: Paragraphs | None  # None when the file is new
    new: Paragraphs
    is_exempt: bool = False


def paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Yield each with its line. How it is wrapped or saved makes no difference."""
    text, line, done = nfc(text).removeprefix("\ufeff").replace("\r\n", "\n"), 1, 0
    for found in PARAGRAPH.finditer(text):
        line, done = line + text.count("\n", done, found.start()), found.start()
        yield line, " ".join(found[0].split())


def edits_of(repository: Repository, texts: dict[str, str]) -> dict[str, list[Edit]]:
    """`texts` has what each file holds now, by its whole path. Each list begins with the oldest edit."""
    if repository.is_shallow:
        raise refusal(f"this clone is shallow, so it cannot tell which text changed last; {DEEPEN}")
    repository.commit("HEAD")
    history, latest = _committed(repository)
    gone = {path: latest[path] for path in latest if not os.path.exists(path)}
    edits = {}
    for path, text in texts.items():
        now = _counted(text)
        former = nfc(path) if nfc(path) in latest else _moved_from(path, now, gone)
        last = Edit(UNCOMMITTED, UNCOMMITTED, latest.get(former), now)
        edits[path] = [edit for edit in (*history.get(former, []), last) if edit.old != edit.new]
    return edits


def _committed(repository: Repository) -> tuple[dict[str, list[Edit]], dict[str, Paragraphs]]:
    """Return each file's edits and what it holds in HEAD, by the whole path."""

    def whole(name: str) -> str:
        return nfc(os.path.normpath(os.path.join(repository.top, name)))

    commits = [commit.split("\x02") for commit in os.fsdecode(repository.ask(*LOG)).split("\x01")[1:]]
    # A merge lists no files, so what HEAD holds is asked apart.
    listed = re.findall(r"blob (\w+)\t([^\0]*\.md)\0", os.fsdecode(repository.ask("ls-tree", "-rz", "HEAD")))
    in_head = {whole(name): blob for blob, name in listed if "/content/" in f"/{name}"}
    names = {blob for *_, files in commits for entry in ENTRY.findall(files) for blob in entry[:2] if blob.strip("0")}
    blobs = repository.blobs(names | set(in_head.values()))
    texts = {name: _counted(data.decode(errors="replace")) for name, data in blobs.items()}
    history: dict[str, list[Edit]] = {}
    ancestors: dict[str, int] = {}
    for place, (heading, trailer, files) in enumerate(commits):
        commit, *parents = heading.split()
        ancestors[commit] = reduce(or_, (ancestors[parent] for parent in parents), 1 << place)
        is_exempt = "unaffected" in trailer.lower().split()
        earlier = {name: history.get(whole(former or name), []) for *_, former, name in ENTRY.findall(files)}
        for old, new, _, name in ENTRY.findall(files):
            # A renamed file's list is shared, since another branch may yet edit it by its old name.
            history[whole(name)] = edits = earlier[name] if old in texts else []
            edits.append(Edit(1 << place, ancestors[commit], texts.get(old), texts[new], is_exempt and old in texts))
    return history, {path: texts[blob] for path, blob in in_head.items()}


def _moved_from(path: str, now: Paragraphs, gone: dict[str, Paragraphs]) -> str:
    """Return the file that this was before a move that is not committed: one that had at least half of its text."""
    shares = {
        old: (text & now).total() for old, text in gone.items() if os.path.basename(old) == os.path.basename(path)
    }
    best = max(shares, key=shares.__getitem__, default="")
    return best if best and 2 * shares[best] >= now.total() else ""


def _counted(text: str) -> Paragraphs:
    return Counter(paragraph for _, paragraph in paragraphs(text))
