"""What the pages said at the last build, so that the next can tell what reads differently."""

from contextlib import suppress

from recounted.build.site import Site
from recounted.cache.memo import Cache
from recounted.cache.records import unpack
lazy from recounted.build.differences import Change, changes_between
lazy from recounted.site.wording import Wording

# For each source file, its wording's blob and bytes: the cache drops a blob as soon as the page changes.
Ledger = dict[str, tuple[str, bytes]]


def since(before: Ledger, site: Site, cache: Cache) -> tuple[list[Change], Ledger]:
    blobs = {file: edition.wording for file, edition in site.editions.items()}
    kept = {file: before[file] for file, blob in blobs.items() if file in before and before[file][0] == blob}
    after = {file: kept.get(file) or (blob, cache.get(blob)) for file, blob in blobs.items()}
    if not (edited := [file for file in after if file in before and file not in kept]):
        return [], after
    with suppress(TypeError, ValueError):  # the ledger outlives an upgrade, and may be of another layout
        old, new = ({file: unpack(Wording, side[file][1]) for file in edited} for side in (before, after))
        return changes_between(old, new), after
    return [], after
