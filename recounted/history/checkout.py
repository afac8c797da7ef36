"""A commit's files in a temporary folder, together with the data that git does not track."""

import filecmp
import glob
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from recounted.base.paths import is_inside
from recounted.cache.probes import PACKAGE, Probe, library_folders
from recounted.cache.surveys import HASHED_UP_TO, survey, surveyed
from recounted.history.git import Repository

SOURCES = (".md", ".py")  # new ones are new work, and no data that the commit lacks


@dataclass(frozen=True)
class Checkout:
    working: str  # the top of the working tree
    top: str  # what stands for it here
    untracked: set[str] = field(default_factory=set)  # the files that were copied from there

    def holds(self, path: str) -> bool:
        """Say whether a path is the repository's. Libraries may be installed inside it, and are not."""
        return is_inside(path, self.working) and not any(is_inside(path, folder) for folder in self._installed)

    @cached_property
    def _installed(self) -> list[str]:
        folders = (PACKAGE, sys.prefix, *library_folders())
        return [folder for folder in folders if is_inside(folder, self.working) and not is_inside(self.working, folder)]

    def here(self, path: str) -> str:
        return self.top + path[len(self.working) :]

    def in_working_tree(self, path: str) -> str:
        return self.working + path[len(self.top) :] if is_inside(path, self.top) else path

    def is_unchanged(self, path: str) -> bool:
        """Say whether a file of the working tree is the same here."""
        return os.path.isfile(path) and os.path.isfile(self.here(path)) and filecmp.cmp(path, self.here(path))


@contextmanager
def checked_out(repository: Repository, commit: str, root: str, seen: Iterable[Probe]) -> Iterator[Checkout]:
    """`seen` is what the working tree's build looked at: of a large repository, little else may be needed."""
    with tempfile.TemporaryDirectory(prefix="recounted-", ignore_cleanup_errors=True) as temporary:
        top = os.path.join(os.path.realpath(temporary), "tree", os.path.basename(repository.top))
        checkout = Checkout(repository.top, top)
        read = set(filter(checkout.holds, files_read(seen)))
        folders = [root, *{os.path.dirname(path) for path in read if not is_inside(path, root)}]
        committed = repository.paths("ls-tree", "-r", "--name-only", commit)
        wanted = [path for path in committed if any(is_inside(path, folder) for folder in folders)]
        names = b"".join(os.fsencode(os.path.relpath(path, repository.top)) + b"\0" for path in wanted)
        index = os.path.join(temporary, "index")
        repository.ask("-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", commit, index=index)
        repository.ask("checkout-index", f"--prefix={top}/", "-z", "--stdin", stdin=names, index=index)
        for path in _untracked_data(repository, root, read) - committed:
            if not os.path.lexists(copy := checkout.here(path)):
                # Never a link: a script of the commit may write to it.
                os.makedirs(os.path.dirname(copy), exist_ok=True)
                if is_inside(os.path.realpath(copy), top):
                    shutil.copy2(path, copy)
                    checkout.untracked.add(path)
        yield checkout


def files_read(probes: Iterable[Probe]) -> Iterator[str]:
    for kind, subject in probes:
        if kind == "contents" and os.path.isfile(subject):
            yield os.path.normpath(subject)
        elif kind in ("matches", "data", "output"):
            yield from map(os.path.normpath, surveyed(kind, subject))


def _untracked_data(repository: Repository, root: str, read: set[str]) -> set[str]:
    """A large file is taken only if the working tree's build reads it."""
    small = {path for path in survey(glob.escape(root)) if os.path.getsize(path) <= HASHED_UP_TO}
    new_work = {
        path for path in repository.paths("ls-files", "--others", "--exclude-standard") if path.endswith(SOURCES)
    }
    return (small | read) - repository.paths("ls-files") - new_work
