"""A phone's photo records where it was taken. That is not for readers.

Each format wraps the same two records, EXIF and XMP. They are blanked where they lie, so that no offset moves and no
pixel is compressed again, which saving the picture through Pillow would not allow.
"""

import base64
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

SUFFIXES = re.compile(
    r"\.(jpe?g|jfif|mpo|a?png|gif|webp|avif|hei[cf]|jxl|jp2|tiff?|dng|svg|mp4|m4v|mov)$", re.IGNORECASE
)
JPEG, PNG = b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n"
EXIF_START = re.compile(rb"II\*\0|MM\0\*")
EXIF_DETAILS, GPS, MAKERS_NOTE = 0x8769, 0x8825, 0x927C  # a camera's maker may repeat the position in its note
ITEM_BYTES = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}  # by EXIF's type; any other takes one
NAME = rb"\w+:(?:GPS\w*|\w*(?:Latitude|Longitude|Longtitude))"
XMP_POSITION = re.compile(
    rb"""%s\s*=\s*(?:"[^"]*"|'[^']*')|<(%s)>(?:.{0,500}?</\1>|[^<\0]{0,60})""" % (NAME, NAME), re.DOTALL
)
FILM_POSITION = re.compile(rb"[+-]\d\d\.\d{2,}[+-]\d{3}\.\d{2,}")  # ISO 6709, as in a film or a moving photo
PNG_RECORDS = re.compile(rb"(?:tEXt|zTXt|iTXt)(?:XML:com\.adobe\.xmp|Raw profile type|exif:GPS)")  # may be compressed
EMBEDDED = re.compile(rb"(data:image/[\w+]+;base64,)([\w+/=\s]+(?:&#1[03];[\w+/=\s]*)*)")


def without_location(picture: bytes) -> bytes:
    """Return the same picture, with its orientation and colours."""
    if picture.startswith(PNG):
        return PNG + b"".join(_png_chunks(picture))
    return EMBEDDED.sub(_embedded, _blanked(picture))


def _embedded(found: re.Match[bytes]) -> bytes:
    """An SVG may hold a whole photo."""
    with suppress(ValueError):
        photo = base64.b64decode(re.sub(rb"&#1[03];", b"", found[2]))
        if (clean := without_location(photo)) != photo:
            return found[1] + base64.b64encode(clean)
    return found[0]


def _png_chunks(png: bytes) -> Iterator[bytes]:
    start = len(PNG)
    while start < len(png):
        end = start + 12 + int.from_bytes(png[start : start + 4])
        if png.startswith(b"eXIf", start + 4):
            body = _blanked(png[start + 4 : end - 4])
            yield png[start : start + 4] + body + zlib.crc32(body).to_bytes(4)
        elif not PNG_RECORDS.match(png, start + 4):
            yield png[start:end]
        start = end


def _blanked(picture: bytes) -> bytes:
    data = bytearray(picture)
    for found in EXIF_START.finditer(picture):
        with suppress(struct.error):  # these four bytes may also occur by chance
            _blank_exif(memoryview(data)[found.start() :], "<" if found[0][0] == ord("I") else ">")
    picture = FILM_POSITION.sub(lambda found: re.sub(rb"\d", b"0", found[0]), bytes(data))
    may_have_xmp = any(word in picture for word in (b":GPS", b"itude"))
    return XMP_POSITION.sub(lambda found: b" " * len(found[0]), picture) if may_have_xmp else picture


def _blank_exif(exif: memoryview, order: str) -> None:
    def entries(start: int) -> Iterator[tuple[int, int, int]]:
        """Yield each tag of a directory, with its value's size, and the value itself or its offset."""
        for number in range(struct.unpack_from(order + "H", exif, start)[0]):
            tag, kind, count, value = struct.unpack_from(order + "HHII", exif, start + 2 + 12 * number)
            yield tag, count * ITEM_BYTES.get(kind, 1), value

    def blank(start: int, size: int) -> None:
        exif[start : start + size] = bytes(len(exif[start : start + size]))

    pointers = {tag: value for tag, size, value in entries(struct.unpack_from(order + "I", exif, 4)[0]) if size == 4}
    if GPS in pointers:
        secrets = list(entries(pointers[GPS]))
        blank(pointers[GPS], 2 + 12 * len(secrets))
        details = entries(pointers[EXIF_DETAILS]) if EXIF_DETAILS in pointers else ()
        for _, size, start in chain(secrets, (entry for entry in details if entry[0] == MAKERS_NOTE)):
            blank(start, size if size > 4 else 0)
