"""Reading a project's files: by NFC names from its root, and never from outside it."""

import posixpath
import re
from typing import Any
lazy import tomllib

from recounted.base.faults import Fault, Mistake, Refusal, suggestion
from recounted.base.paths import from_root, is_inside
from recounted.base.text import UNPRINTABLE, nfc
from recounted.cache.memo import Cache


def decode(data: bytes, file: str) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(Fault(file, line, "this file is not UTF-8; save it again with the UTF-8 encoding")) from None
    return UNPRINTABLE.sub("\ufffd", nfc(text).replace("\r\n", "\n").replace("\r", "\n"))


def read_text(cache: Cache, path: str, file: str) -> str:
    """Return the text at `path`, which messages call `file`."""
    try:
        return decode(cache.read(path), file)
    except OSError as error:
        raise Refusal(Fault(file, 0, f"cannot be read: {error.strerror}")) from None


def locate(cache: Cache, file: str) -> str:
    """Return the path on disk of a file that may be published, given its name from the project's root."""
    file = posixpath.normpath(nfc(file))
    if file.startswith(("/", "../")) or file == "..":
        raise Mistake("it is outside the project; copy it into content/")
    path, is_linked = cache.root, False
    for part in file.split("/"):
        # Matching by hand makes case count on every system, as it does on a web server.
        if not (item := cache.item(path, part)):
            raise Mistake(f"there is no {file}{suggestion(part, cache.items(path))}")
        path, is_linked = f"{path}/{item.name}", is_linked or item.is_link
    target = cache.ask("target", path) if is_linked else path
    if is_linked and not is_inside(target, cache.root):
        raise Mistake("a symbolic link leads outside the project; copy the file into content/")
    if "/." in "/" + from_root(target, cache.root):
        raise Mistake("hidden files are never published; rename it if it is meant for readers")
    if not (item and item.is_file):
        raise Mistake(f"{file} is neither a file nor a page")
    return path


def parse_toml(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else text.count("\n") or 1
        is_pasted = re.search("[\xa0“”‘’]", text.split("\n")[line - 1])
        hint = "; type this line again, with plain spaces and straight quotes" if is_pasted else ""
        raise Refusal(Fault(file, line, f"not TOML: {error}{hint}")) from None


def line_of(key: str, text: str, value: str = "") -> int:
    found = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b.*{re.escape(value)}", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 1
