"""Files published under a name that holds their hash, so that no browser's cache can show a stale one."""

import posixpath
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from recounted.base.faults import Fault, Mistake, Refusal
from recounted.cache.memo import Cache
from recounted.cache.probes import PRESENT
from recounted.project.files import locate, read_text
from recounted.project.settings import THEME
from recounted.site import photos
lazy from recounted.site import modules, styles  # the parsers load only when a style or a script has changed

FOLDER = "assets"
ORIGINAL = "theme/"  # names the theme's own file, even where templates/ replaces it
THEME_PREFIX = "recounted/"  # how scripts and styles name a file of the theme


@dataclass(frozen=True)
class Asset:
    path: str  # in the site
    files: dict[str, str]  # it and all that it refers to: each blob by its path in the site


def asset_path(name: str, blob: str) -> str:
    stem, suffix = posixpath.splitext(posixpath.basename(name))
    safe_stem, safe_suffix = re.sub(r"[^\w-]+", "-", stem, flags=re.ASCII).strip("-"), re.sub(r"[^\w.]", "", suffix)
    return f"{FOLDER}/{safe_stem[:60] or 'file'}.{blob[:10]}{safe_suffix}"


def publish(cache: Cache, file: str, importers: tuple[str, ...] = ()) -> Asset:
    """Publish a file, named from the project's root. In templates/, the theme's files stand in for missing ones."""
    if (file := posixpath.normpath(file)) in importers:
        raise Mistake(f"{' and '.join(importers)} import each other; move what they share to a third file")
    return cache.memo(Asset, f"asset {file}", None, lambda: _publish(cache, file, importers))


def find(cache: Cache, file: str) -> str:
    """Return the path on disk of a file, named as for `publish`."""
    if file.startswith(ORIGINAL):
        return f"{THEME}/{file.removeprefix(ORIGINAL)}"
    in_theme = f"{THEME}/{file.removeprefix('templates/')}"
    is_overridable = file.startswith("templates/") and cache.ask("presence", in_theme) == PRESENT
    if is_overridable and cache.ask("presence", f"{cache.root}/{file}") != PRESENT:
        return in_theme
    return locate(cache, file)


def _publish(cache: Cache, file: str, importers: tuple[str, ...]) -> Asset:
    path = find(cache, file)
    files: dict[str, str] = {}
    try:
        if file.lower().endswith((".css", ".js", ".mjs")):
            text = _with_hashed_addresses(read_text(cache, path, file), cache, (*importers, file), files)
            # An author's comments stay, and so do the fonts', since they may hold a licence.
            is_ours = path.startswith(f"{THEME}/") and not path.startswith(f"{THEME}/fonts/")
            data = (_syntax(file).without_comments(text) if is_ours else text).encode()
        else:
            data = cache.read(path)
    except Refusal as refusal:
        raise Mistake(str(refusal.faults[0])) from None
    except OSError as error:
        raise Mistake(f"{file} cannot be read: {error.strerror}") from None
    if photos.SUFFIXES.search(file) or data.startswith((photos.JPEG, photos.PNG)):
        data = photos.without_location(data)
    blob = cache.put(data)
    return Asset(asset_path(file, blob), files | {asset_path(file, blob): blob})


def _syntax(file: str) -> Any:
    return styles if file.lower().endswith(".css") else modules


def _with_hashed_addresses(text: str, cache: Cache, importers: tuple[str, ...], files: dict[str, str]) -> str:
    """Publish what the last of `importers` refers to, into `files`."""
    file, parts, done = importers[-1], [], 0
    for offset, typed in sorted(_syntax(file).addresses(text, file)):
        address = re.split("[?#]", typed)[0]
        try:
            target = publish(cache, _resolve(unquote(address), file), importers)
        except Mistake as mistake:
            raise Refusal(Fault(file, text.count("\n", 0, offset) + 1, f"cannot use {address!r}: {mistake}")) from None
        files.update(target.files)
        parts += [text[done:offset], f"./{posixpath.basename(target.path)}"]
        done = offset + len(address)
    return "".join(parts) + text[done:]


def _resolve(address: str, importer: str) -> str:
    if address.startswith(THEME_PREFIX):
        file = posixpath.normpath("templates/" + address.removeprefix(THEME_PREFIX))
    else:
        file = posixpath.normpath(posixpath.join(re.sub("^theme", "templates", posixpath.dirname(importer)), address))
    # A file that names itself means the theme's file that it replaces.
    return re.sub("^templates", "theme", file) if file == importer else file
