"""The cache on disk: an index, and blobs named by their contents. Anything doubtful counts as absent.

A build needs no cache to succeed, so a failure to write one is never a fault.
"""

import marshal
import os
import threading
from contextlib import suppress
from typing import Any

from recounted.cache.digests import digest

FOLDER_NAME = ".recounted"
INDEX_FORMAT = b"2"  # part of the checksum, so that an index of any other layout counts as damaged
MEMORY_BUDGET = 16 << 20  # bytes of blobs; past this they go to disk, so that a large site needs little memory


class DamagedCache(Exception):
    """A blob that the index promised is gone or changed."""


class Store:
    """Any thread may put and get."""

    def __init__(self, root: str) -> None:
        self.trusts_disk = False  # whether a blob's file may be taken to hold what its name says
        self._folder = f"{root}/{FOLDER_NAME}"
        self._blobs: dict[str, bytes] = {}
        self._size = 0
        self._checksum = b""  # of the index, when it was last read or written
        self._lock = threading.Lock()

    def put(self, data: bytes) -> str:
        name = digest(data)
        with self._lock:
            self._blobs[name] = data
            self._size += len(data)
            if self._size > MEMORY_BUDGET:
                self._size = 0
                with suppress(OSError):
                    self._write_blobs()
                    self._blobs = {}
        return name

    def get(self, name: str) -> bytes:
        if (data := self._blobs.get(name)) is not None:
            return data
        with suppress(OSError), open(f"{self._folder}/blobs/{name}", "rb", buffering=0) as file:
            if digest(data := file.read()) == name:
                return data
        raise DamagedCache(name)

    def size(self, name: str) -> int:
        with suppress(OSError):
            return os.path.getsize(f"{self._folder}/blobs/{name}")
        return len(self._blobs.get(name, b""))

    def has_other_index(self) -> bool:
        with suppress(OSError), open(f"{self._folder}/index", "rb") as file:
            return file.read(32) != self._checksum
        return False

    def read_index(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, EOFError, TypeError), open(f"{self._folder}/index", "rb") as file:
            self._checksum, data = file.read(32), file.read()
            if digest(INDEX_FORMAT + data).encode() == self._checksum:
                return dict(marshal.loads(data))
        return {}

    def write(self, index: dict[str, Any], live: set[str]) -> None:
        """Save the index and the `live` blobs, and delete the others."""
        with self._lock, suppress(OSError):
            self._blobs = {name: data for name, data in self._blobs.items() if name in live}
            stored = self._write_blobs()
            data = marshal.dumps(index)
            self._checksum = digest(INDEX_FORMAT + data).encode()
            self._replace("index", self._checksum + data)
            if not os.path.lexists(f"{self._folder}/.gitignore"):
                self._replace(".gitignore", b"*\n")
            for name in stored - live:
                os.unlink(f"{self._folder}/blobs/{name}")
            self.trusts_disk = True

    def _write_blobs(self) -> set[str]:
        """Return the names that were on disk before."""
        if any(map(os.path.islink, (self._folder, f"{self._folder}/blobs"))):
            raise PermissionError("a foreign cache must not lead to other folders")
        os.makedirs(f"{self._folder}/blobs", exist_ok=True)
        stored = set(os.listdir(f"{self._folder}/blobs"))
        for name in self._blobs.keys() - (stored if self.trusts_disk else set()):
            self._replace(f"blobs/{name}", self._blobs[name])
        return stored

    def _replace(self, name: str, data: bytes) -> None:
        # No rename is needed: a reader that meets half a file sees its checksum fail.
        if os.path.lexists(path := f"{self._folder}/{name}"):
            os.unlink(path)
        with open(path, "xb") as file:
            file.write(data)
