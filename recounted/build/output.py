"""The only code that writes to the output folder.

Everything new is written aside first, so a full disk changes nothing. The manifest then names the old files and the
new, the new are renamed into place, the old are removed, and the manifest is cut to the new. A build that is killed
half way is finished by the next, which compares contents and trusts nothing else.
"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from recounted.base.faults import Fault, Refusal
from recounted.build.locks import locked
from recounted.cache import store
from recounted.cache.probes import FOLDER, MISSING, contents
from recounted.project.files import is_inside

MANIFEST, LOCK, STAGING = ".recounted-files", ".recounted-lock", ".recounted-staging"
HEADING = "Files written by Recounted, format 1. No other file in this folder is ever changed."
SIGNATURES = (b'<meta name="generator" content="Recounted">', b"<!-- generator: Recounted -->")


def check_folder(out: str, root: str) -> None:
    real = os.path.realpath(out)
    for name in ("content", "templates", store.FOLDER_NAME):
        own = os.path.realpath(f"{root}/{name}")
        if is_inside(own, real) or is_inside(real, own):
            how = "holds" if is_inside(own, real) else "is inside"
            raise Refusal(Fault(out, 0, f"the output folder {how} the project's {name}/; choose another with --out"))
    if os.path.isfile(f"{real}/content/site.toml"):
        raise Refusal(Fault(out, 0, "the output folder holds another project's content/; choose another with --out"))


def publish(files: dict[str, str], read_blob: Callable[[str], bytes], out: str) -> int:
    """Make the folder hold `files`, each given by the digest of its contents. Return how many were written."""
    try:
        os.makedirs(out, exist_ok=True)
        with locked(f"{out}/{LOCK}"):
            return _publish(files, read_blob, os.path.realpath(out))
    except OSError as error:
        raise Refusal(Fault(out, 0, f"cannot write the site: {error.strerror} ({error.filename or out})")) from None


def _publish(files: dict[str, str], read_blob: Callable[[str], bytes], out: str) -> int:
    ours = _read_manifest(out)
    # Assets go first, so that no page is ever there without them.
    changed = sorted((path for path, blob in files.items() if contents(f"{out}/{path}") != blob), key=_is_page)
    if not changed and ours == files.keys():
        _clear_staging(out)
        return 0
    if faults := [Fault(f"{out}/{path}", 0, why) for path in changed if (why := _obstacle(out, path, ours))]:
        raise Refusal(*faults)
    try:
        _clear_staging(out)
        os.mkdir(staging := f"{out}/{STAGING}")
        for name, data in {"during": _manifest(ours | files.keys()), "after": _manifest(set(files))}.items():
            _write(f"{staging}/{name}", data)
        for number, path in enumerate(changed):
            _write(f"{staging}/{number}", read_blob(files[path]))
        with _uninterrupted():
            os.replace(f"{staging}/during", f"{out}/{MANIFEST}")
            for folder in {os.path.dirname(path) for path in changed}:
                os.makedirs(f"{out}/{folder}", exist_ok=True)
            for number, path in enumerate(changed):
                os.replace(f"{staging}/{number}", f"{out}/{path}")
            _remove(ours - files.keys(), files, out)
            os.replace(f"{staging}/after", f"{out}/{MANIFEST}")
    finally:
        _clear_staging(out)
    return len(changed)


def _is_page(path: str) -> bool:
    return path.endswith(".html")


def _obstacle(out: str, path: str, ours: set[str]) -> str:
    """Return why a file may not be written, or nothing."""
    advice = "move it away, or choose another folder with --out"
    folder = os.path.dirname(target := f"{out}/{path}")
    while not os.path.lexists(folder):
        folder = os.path.dirname(folder)
    if not os.path.isdir(folder) or not _is_reached_directly(folder):
        return f"{folder} is in the way, as it is a file or a symbolic link; {advice}"
    if (found := contents(target)) == FOLDER:
        return f"a folder is in the way; {advice}"
    if found == MISSING or path in ours:
        return ""
    with open(target, "rb") as file:  # a copy of the site may have lost its hidden manifest
        start = file.read(1 << 16)
    is_signed = any(signature in start for signature in SIGNATURES)
    return "" if is_signed else f"Recounted did not write this file, and will not replace it; {advice}"


def _is_reached_directly(folder: str) -> bool:
    return os.path.realpath(folder) == os.path.normpath(folder)


def _remove(paths: set[str], kept: dict[str, str], out: str) -> None:
    folded = {path.casefold(): path for path in kept}
    for path in paths:
        with suppress(OSError):
            # Where names ignore case, a page renamed only in its case is still the same file.
            twin = folded.get(path.casefold())
            if twin and os.path.samefile(f"{out}/{path}", f"{out}/{twin}"):
                continue
            if _is_reached_directly(os.path.dirname(f"{out}/{path}")):
                with suppress(FileNotFoundError):
                    os.unlink(f"{out}/{path}")
                while path := os.path.dirname(path):
                    os.rmdir(f"{out}/{path}")  # fails, as it should, at the first folder that holds anything


def _read_manifest(out: str) -> set[str]:
    with suppress(OSError, ValueError), open(f"{out}/{MANIFEST}", encoding="utf-8") as file:
        heading, *paths = file.read().splitlines()
        if heading == HEADING:
            return {
                path for path in paths if not any(part[:1] in ("", ".") for part in path.replace("\\", "/").split("/"))
            }
    return set()


def _manifest(paths: set[str]) -> bytes:
    return "".join(f"{line}\n" for line in (HEADING, *sorted(paths))).encode()


def _write(path: str, data: bytes) -> None:
    with open(path, "xb") as file:
        file.write(data)


def _clear_staging(out: str) -> None:
    if os.path.isdir(staging := f"{out}/{STAGING}") and not os.path.islink(staging):
        for name in os.listdir(staging):
            os.unlink(f"{staging}/{name}")
        os.rmdir(staging)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """The renames take a moment; Ctrl-C waits for them."""
    caught: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
