"""Short names for contents. A large file is read again only if it may have changed."""

import hashlib
import os
import sys
import time

REMEMBERED_FROM = 1 << 15  # bytes
COARSE_TICK = 10**7  # nanoseconds; file systems that count in these, such as FAT, keep no time of change
SETTLING = 5 * 10**7  # nanoseconds; a file younger than this could change again within one tick of its clock

known: dict[str, tuple[str, str]] = {}  # a stamp and a digest, by path


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def fingerprint(value: object) -> str:
    """Return a digest of plain data or records."""
    return digest(ascii(value).encode())


def stamp(status: os.stat_result) -> str:
    """Return what no edit can leave as it was, or nothing where the system has no such thing.

    A program can put back a file's size and its time of modification, but not its time of change.
    """
    if sys.platform == "win32" or not status.st_ctime_ns % COARSE_TICK:
        return ""
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def of_file(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        status, now = os.fstat(file.fileno()), time.time_ns()
        if status.st_size < REMEMBERED_FROM:
            return digest(file.read())
        old_stamp, found = known.get(path, (None, ""))
        if old_stamp != stamp(status):
            found = hashlib.file_digest(file, "sha256").hexdigest()[:32]
            if stamp(status) and now - status.st_ctime_ns > SETTLING:
                known[path] = (stamp(status), found)
        return found
