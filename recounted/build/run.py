"""One build: the site from the cache or from the stages, then written out whole or not at all."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple, TypeVar

from recounted.base.faults import Fault, Refusal
from recounted.build import output
from recounted.build.changes import Change, compare
from recounted.build.locks import locked
from recounted.build.result import Site
from recounted.cache import store
from recounted.cache.memo import Cache
from recounted.scripts.pool import Pool
from recounted.scripts.progress import Progress

Result = TypeVar("Result")


class Built(NamedTuple):
    site: Site
    changes: list[Change]
    written: int  # files


def find_root(project: str) -> str:
    if not os.path.isfile(f"{project}/content/site.toml"):
        message = "no such file, so this is no project; name a project's folder, or make one with `recounted new DIR`"
        raise Refusal(Fault(os.path.normpath(f"{project}/content/site.toml"), 0, message))
    return os.path.realpath(project)


def build(root: str, out: str, progress: Progress, *, url: str, strict: bool, fresh: bool) -> Built:
    output.check_folder(out, root)

    def publish(cache: Cache) -> Built:
        site = compute_site(cache, progress, url=url, strict=strict)
        written = output.publish(site.files, cache.get, out)
        changes, cache.last_shown = compare(cache.last_shown, site, cache)
        return Built(site, changes, written)

    return with_cache(root, publish, fresh=fresh)


def compute_site(cache: Cache, progress: Progress, *, url: str = "", strict: bool = False) -> Site:
    """Return the site, or raise with all of its faults."""

    site = cache.memo(Site, "site", (url, sorted(cache.outputs())), lambda: _run_stages(cache, progress, url))
    if any(fault.is_error or strict for fault in site.faults):
        raise Refusal(*site.faults)
    cache.drop_unused()
    return site


def _run_stages(cache: Cache, progress: Progress, url: str) -> Site:
    with closing(Pool()) as pool, closing(progress):
        if cache.is_new:
            pool.expect_figures(cache.root)
        # Imported only now: when nothing has changed, loading the stages would be most of the build.
        from recounted.build.stages import run_stages

        return run_stages(cache, pool, progress, url=url).site


def with_cache(root: str, work: Callable[[Cache], Result], *, fresh: bool = False) -> Result:
    """Do some work alone with the project's cache, and keep what it computed, even if it fails."""
    with ExitStack() as stack:
        with suppress(OSError):  # a project that cannot be written to builds without a cache
            os.makedirs(f"{root}/{store.FOLDER_NAME}", exist_ok=True)
            stack.enter_context(locked(f"{root}/{store.FOLDER_NAME}/lock"))
        cache = Cache(root, fresh=fresh)
        try:
            return work(cache)
        except store.DamagedCache:
            return work(cache := Cache(root, fresh=True))
        finally:
            cache.save()
