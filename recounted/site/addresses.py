"""Where pages are in the site, and how one leads to another."""

import posixpath
import re
from urllib.parse import quote, unquote

from recounted.base.faults import Mistake
from recounted.base.text import nfc
from recounted.project.pages import Source


def page_path(page: str, language: str) -> str:
    return posixpath.join(language, page, "")


def to_root(path: str) -> str:
    return "../" * path.count("/")


def relative(target: str, page: str) -> str:
    """Return the address of one page as seen from another. Both are paths that end in a slash."""
    return quote(posixpath.relpath(f"/{target}", f"/{page}")) + "/"


def named_file(address: str, source: Source) -> str:
    """Return the file, from the project's root, that a page's address names."""
    if re.match(r"file:|[A-Za-z]:[/\\]", address):
        raise Mistake("readers cannot reach your own disk; copy the file into content/")
    return posixpath.normpath(posixpath.join(source.folder, nfc(unquote(address))))
