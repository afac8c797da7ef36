"""Start the workers that a build will probably need, so that their libraries load while its own stages do.

This is only a guess. A wrong one leaves a process unused, and a missed one is started when it is needed.
"""

import os
from collections.abc import Iterator
from glob import escape, iglob
from itertools import islice

from recounted.cache.memo import Cache
from recounted.scripts.sources import heavy_imports
from recounted.scripts.workers import Workers


def head_start(cache: Cache, workers: Workers) -> None:
    content = os.path.join(cache.root, "content")
    if cache.began_empty:
        scripts = [*_first(content, "*/values.py"), *_first(content, "*/figures/*.py")]
    else:
        scripts = cache.edited_since("site", ".py")[:1]
        for values in [path for path in scripts if os.path.basename(path) == "values.py"]:
            scripts += _first(os.path.dirname(values), "figures/*.py")
    for path in scripts:
        role = "draw" if os.path.basename(folder := os.path.dirname(path)) == "figures" else "compute"
        workers.warm(role, heavy_imports(path, [content, folder]))


def _first(folder: str, pattern: str) -> Iterator[str]:
    return islice(iglob(os.path.join(escape(folder), pattern)), 1)
