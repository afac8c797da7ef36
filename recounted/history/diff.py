"""Compare the working tree's site with that of a commit."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field

from recounted.base.faults import Fault, Refusal
from recounted.base.paths import from_root
from recounted.build.builder import Builder, Built
from recounted.build.differences import Change, changes_between
from recounted.build.site import Picture, Site
from recounted.build.stages import run_stages
from recounted.cache.memo import Cache
from recounted.cache.records import unpack
from recounted.history.borrowing import BorrowingCache
from recounted.history.checkout import Checkout, checked_out, files_read
from recounted.history.git import Repository
from recounted.scripts.outcomes import Outcomes
from recounted.site.wording import Wording

MOST_NAMED = 10  # files in a note


@dataclass(frozen=True)
class ChangedPicture:
    page: str  # the source file that shows it
    picture: Picture
    old: bytes  # empty for one that has appeared
    new: bytes  # empty for one that has gone


@dataclass(frozen=True)
class Diff:
    base: str  # as "HEAD (1a2b3c4)"
    changes: list[Change] = field(default_factory=list)
    pictures: list[ChangedPicture] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what limits the comparison


def diff(builder: Builder, ref: str) -> Diff:
    repository = Repository.around(builder.root)
    commit = repository.commit(ref)
    base = ref if commit.startswith(ref) else f"{ref} ({commit[:7]})"

    def compare(built: Built) -> Diff:
        new = built.check().site
        with checked_out(repository, commit, builder.root, builder.cache.seen) as checkout:
            if not os.path.isfile(checkout.here(f"{builder.root}/content/site.toml")):
                return Diff(base, notes=["The project is not in that commit, so all of it is new."])
            old, cache = _build(builder, checkout)
            faulty = [fault for fault in old.faults if fault.is_error]
            return Diff(
                base,
                changes_between(_wordings(old, cache), _wordings(new, builder.cache)),
                list(_changed_pictures(old, cache, new, builder.cache)),
                [*_faults_note(faulty), *_pages_notes(old, new), *_files_notes(cache, checkout, builder.root)],
            )

    return builder.build_and(compare)


def _build(builder: Builder, checkout: Checkout) -> tuple[Site, Cache]:
    def build(cache: Cache) -> tuple[Site, Cache]:
        try:
            return run_stages(cache, Outcomes(cache, builder.workers, builder.progress)).site, cache
        except Refusal as refusal:
            return Site({}, {}, refusal.faults, 0), cache

    # The cache on disk is still that of the build before this one, which is often the commit's.
    site, cache = build(BorrowingCache([builder.cache, Cache(builder.root)], checkout))
    # A borrowed value may be a path, which leads the scripts that use it back to the working tree.
    return build(Cache(cache.root)) if _strays(cache, checkout) else (site, cache)


def _strays(cache: Cache, checkout: Checkout) -> list[str]:
    """Return the files of the working tree that the commit's scripts looked at, and that the commit has otherwise."""
    theirs = [probe for probe in cache.seen if checkout.holds(probe[1])]
    paths = {
        *files_read(theirs),
        *(path for kind, path in theirs if kind == "contents" and os.path.isfile(checkout.here(path))),
    }
    return [path for path in paths if not checkout.is_unchanged(path)]


def _wordings(site: Site, cache: Cache) -> dict[str, Wording]:
    """A page that rests on a failed script has no values, and so no changes."""
    return {file: unpack(Wording, cache.get(edition.wording)) for file, edition in site.editions.items()}


def _changed_pictures(old: Site, old_cache: Cache, new: Site, new_cache: Cache) -> Iterator[ChangedPicture]:
    told = set()
    for file, edition in new.editions.items():
        if file not in old.editions:
            continue
        before, after = ({each.file: each for each in site.editions[file].pictures} for site in (old, new))
        for name, picture in (before | after).items():
            was, now = (side[name].blob if name in side else "" for side in (before, after))
            if was != now and (edition.page, name) not in told:
                told.add((edition.page, name))
                yield ChangedPicture(
                    file, picture, old_cache.get(was) if was else b"", new_cache.get(now) if now else b""
                )


def _faults_note(errors: list[Fault]) -> Iterator[str]:
    if errors:
        yield f"That commit does not build, so some changes may be missing. Its first error is {errors[0]}"


def _pages_notes(old: Site, new: Site) -> Iterator[str]:
    if old.editions and (added := new.editions.keys() - old.editions.keys()):
        yield f"New, and so not compared: {_named(added)}."
    if removed := old.editions.keys() - new.editions.keys():
        yield f"No longer published: {_named(removed)}."


def _files_notes(cache: Cache, checkout: Checkout, root: str) -> Iterator[str]:
    read = set(map(checkout.in_working_tree, files_read(probe for probe in cache.seen if probe[0] != "output")))
    if untracked := {os.path.relpath(path, root) for path in read & checkout.untracked}:
        yield f"Not tracked by git, so taken from the working tree for both sides: {_named(untracked)}."
    if strays := {from_root(path, root) for path in _strays(cache, checkout)}:
        yield f"The commit's scripts reach into the working tree, so changes in these are missed: {_named(strays)}."


def _named(files: set[str]) -> str:
    hidden = len(files) - MOST_NAMED
    return ", ".join(sorted(files)[:MOST_NAMED]) + f" and {hidden} more" * (hidden > 0)
