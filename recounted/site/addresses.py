"""Where pages are in the site, how one leads to another, and which file an address may name."""

import posixpath
import re
from urllib.parse import quote, unquote

from recounted.base.faults import Mistake
from recounted.base.paths import is_inside
from recounted.base.text import nfc
from recounted.cache.memo import Cache
from recounted.project.files import locate
from recounted.project.pages import Source

OPEN_SUFFIXES = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp", ".csv", ".tsv", ".pdf")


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


def check_choice(cache: Cache, file: str, folder: str, typed_end: str) -> None:
    """Refuse a file that a value chose, unless the author's own typing allows it. Data may come from anyone.

    `folder` is what was typed before the value, and `typed_end` what was typed after it.
    """
    suffixes = (*OPEN_SUFFIXES, *re.findall(r"\.[^./]+$", typed_end.lower()))

    def check(path: str, allowed: str) -> None:
        if not is_inside(path, allowed):
            raise Mistake(f"a value may choose only among the files in {folder}/; type the folder before the value")
        if not path.lower().endswith(suffixes):
            raise Mistake(
                "a value may choose only a picture, a CSV, a TSV or a PDF, unless the suffix is typed after it"
            )

    check(f"{cache.root}/{file}", f"{cache.root}/{folder}")
    # Again, where symbolic links lead. The folder is cut from the file's path, which has the disk's spelling.
    path = locate(cache, file)
    depth = posixpath.relpath(file, folder).count("/") + 1
    check(cache.ask("target", path), cache.ask("target", path.rsplit("/", depth)[0]))
