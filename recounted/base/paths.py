"""Comparing and naming paths, on any system."""

import os
from functools import lru_cache

from recounted.base.text import nfc


def comparable(path: str) -> str:
    """On Windows, C:\\p/a and c:\\P\\a are one path."""
    return os.path.normcase(os.path.normpath(path))


def is_inside(path: str, folder: str) -> bool:
    """A folder counts as inside itself."""
    return os.path.join(comparable(path), "").startswith(os.path.join(comparable(folder), ""))


@lru_cache(4096)  # each figure's name is asked for many times in a build
def from_root(path: str, root: str) -> str:
    """Return how messages name a path: from the project's root, or whole if it lies elsewhere, as on another drive."""
    name = os.path.relpath(path, root) if is_inside(path, root) else os.path.normpath(path)
    return nfc(name.replace(os.path.sep, "/"))
