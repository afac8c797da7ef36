"""The only code that writes to the output folder.

Everything new is written aside first, so a full disk changes nothing. The manifest then names the old files and the
new, files are renamed out of and into place, and the manifest is cut to the new. If a rename fails, those before it are
undone. A build that is killed half way is finished by the next, which compares contents and trusts nothing else.
"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from recounted.base.faults import Fault, Refusal
from recounted.base.paths import comparable, is_inside
from recounted.cache import store
from recounted.cache.locks import locked
from recounted.cache.probes import FOLDER, MISSING, contents

MANIFEST, LOCK, STAGING = ".recounted-files", ".recounted-lock", ".recounted-staging"
HEADING = "Files written by Recounted, format 1. No other file in this folder is ever changed."
READ_ONLY = "this folder cannot be written to; change its permissions, or choose another with --out"
# Each file that keeps its name as it changes has one of these.
SIGNATURES = (
    b'<meta name="generator" content="Recounted">',
    b"<!-- generator: Recounted -->",
    b'{"generator": "Recounted"',
)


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
    removed = _to_remove(ours - files.keys(), files, out)
    faults = [Fault(f"{out}/{path}", 0, why) for path in changed if (why := _obstacle(out, path, ours))]
    folders = {_nearest_folder(f"{out}/{path}") for path in (*changed, *removed)}
    faults += [Fault(folder, 0, READ_ONLY) for folder in sorted(folders) if not os.access(folder, os.W_OK)]
    if faults:
        raise Refusal(*faults)
    try:
        _clear_staging(out)
        os.mkdir(staging := f"{out}/{STAGING}")
        for name, data in {"during": _manifest(ours | files.keys()), "after": _manifest(set(files))}.items():
            _write(f"{staging}/{name}", data)
        renames = []
        for number, path in enumerate(changed):
            _write(f"{staging}/{number}", read_blob(files[path]))
            renames += [(f"{out}/{path}", f"{staging}/old {number}")] * os.path.lexists(f"{out}/{path}")
            renames += [(f"{staging}/{number}", f"{out}/{path}")]
        renames += [(f"{out}/{path}", f"{staging}/gone {number}") for number, path in enumerate(removed)]
        with _uninterrupted():
            os.replace(f"{staging}/during", f"{out}/{MANIFEST}")
            try:
                _rename_all(renames, out)
            finally:
                _remove_empty_folders({*changed, *ours - files.keys()}, out)
            with suppress(OSError):  # the site is whole; the longer list only makes the next build tidy up
                os.replace(f"{staging}/after", f"{out}/{MANIFEST}")
    finally:
        with suppress(OSError):
            _clear_staging(out)
    return len(changed)


def _rename_all(renames: list[tuple[str, str]], out: str) -> None:
    """Make them all, or none."""
    for done, (source, target) in enumerate(renames):
        try:
            os.makedirs(os.path.dirname(target), exist_ok=True)
            os.replace(source, target)
        except OSError as error:
            fault = Fault(source if STAGING in target else target, 0, f"cannot be changed: {error.strerror}")
            try:
                for old_place, new_place in reversed(renames[:done]):
                    os.replace(new_place, old_place)
            except OSError:
                raise Refusal(fault, aftermath=f"{out} is partly new; build again before you publish it.") from None
            raise Refusal(fault) from None


def _is_page(path: str) -> bool:
    return path.endswith(".html")


def _obstacle(out: str, path: str, ours: set[str]) -> str:
    """Return why a file may not be written, or nothing."""
    advice = "move it away, or choose another folder with --out"
    folder = _nearest_folder(target := f"{out}/{path}")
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


def _nearest_folder(path: str) -> str:
    while not os.path.lexists(path := os.path.dirname(path)):
        pass
    return path


def _is_reached_directly(folder: str) -> bool:
    return comparable(os.path.realpath(folder)) == comparable(folder)


def _to_remove(paths: set[str], kept: dict[str, str], out: str) -> list[str]:
    folded = {path.casefold(): path for path in kept}

    def is_kept(path: str) -> bool:
        """Where names ignore case, a page renamed only in its case is still the same file."""
        twin = f"{out}/{folded.get(path.casefold(), MANIFEST)}"
        return os.path.exists(twin) and os.path.samefile(f"{out}/{path}", twin)

    there = (path for path in sorted(paths) if os.path.isfile(f"{out}/{path}"))
    return [path for path in there if _is_reached_directly(os.path.dirname(f"{out}/{path}")) and not is_kept(path)]


def _remove_empty_folders(paths: set[str], out: str) -> None:
    for folder in {os.path.dirname(path) for path in paths}:
        with suppress(OSError):
            while folder and _is_reached_directly(f"{out}/{folder}"):
                os.rmdir(f"{out}/{folder}")  # fails, as it should, at the first folder that holds anything
                folder = os.path.dirname(folder)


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
    if caught:
        raise KeyboardInterrupt
