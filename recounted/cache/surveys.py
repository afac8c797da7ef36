"""The data files that a pattern or a folder leads to: what native code, which cannot be watched, may have read."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from recounted.cache import digests

Survey = dict[str, str]  # each file's state, by its path

MOST_FILES = 20_000
HASHED_UP_TO = 1 << 22  # bytes; a larger file is judged by its stamp, since it may never be read at all
LEFTOVER = re.compile(r"^[.#]|^~\$|~$|\.(sw.|tmp|bak|orig|pyc)$|___jb_\w+___$|^(4913|Thumbs\.db|desktop\.ini)$")
NOT_DATA = re.compile(r"(\.(md|py|ipynb|m?js|css|html|log)|-shm|^nohup\.out|^site\.toml)$", re.IGNORECASE)
NOT_DATA_FOLDERS = {"pyvenv.cfg", "conda-meta", ".recounted-files"}  # by what they hold: environments and sites
# What a reader opens beside the file that it is given: a database's log, a shapefile's parts.
ADDED_SUFFIXES, OTHER_SUFFIXES = ("-wal", ".wal"), (".dbf", ".shx", ".prj", ".hdr")


def survey(pattern: str) -> Survey:
    """Stops just past MOST_FILES."""
    found = {}
    for path in islice(_files(pattern), MOST_FILES + 1):
        with suppress(OSError):
            status = os.stat(path)
            found[path] = (status.st_size > HASHED_UP_TO and digests.stamp(status)) or digests.of_file(path)
    return found


def surveyed(kind: str, subject: str) -> Survey:
    """Return the files behind a probe. Only a "matches" probe holds a pattern; the others hold a path."""
    return survey(subject if kind == "matches" else glob.escape(subject))


def summary(files: Survey) -> str:
    return digests.fingerprint(sorted(files.items()))


def _files(pattern: str) -> Iterator[str]:
    for path in glob.iglob(pattern, recursive=True):
        if os.path.isdir(path):
            yield from _data_in(path)
        elif os.path.isfile(path) and not ("*" in os.path.basename(pattern) and _is_no_data(os.path.basename(path))):
            yield path
            stem = os.path.splitext(path)[0]
            beside = [path + end for end in ADDED_SUFFIXES] + [stem + end for end in OTHER_SUFFIXES]
            yield from (other for other in beside if os.path.isfile(other) and os.path.getsize(other))


def _data_in(top: str) -> Iterator[str]:
    visited = set()
    for folder, folders, names in os.walk(top, followlinks=True):
        if (real := os.path.realpath(folder)) in visited or NOT_DATA_FOLDERS.intersection(names + folders):
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in ("node_modules", "__pycache__"))
        yield from filter(os.path.isfile, (os.path.join(folder, name) for name in names if not _is_no_data(name)))


def _is_no_data(name: str) -> bool:
    return bool(LEFTOVER.search(name) or NOT_DATA.search(name))
