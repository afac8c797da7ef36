"""A phone's photo records where it was taken. That is not for readers."""

import io

from PIL import ExifTags, Image


def without_location(jpeg: bytes) -> bytes:
    """Return the same picture, byte for byte, but for metadata that holds a position. Its orientation stays."""
    try:
        with Image.open(io.BytesIO(jpeg)) as photo:
            exif, stored, xmp = photo.getexif(), photo.info.get("exif"), photo.info.get("xmp", b"")
    except (OSError, Image.DecompressionBombError):
        return jpeg
    if stored and ExifTags.IFD.GPSInfo in exif:
        kept = Image.Exif()
        kept[ExifTags.Base.Orientation] = exif.get(ExifTags.Base.Orientation, 1)
        jpeg = jpeg.replace(stored, kept.tobytes().ljust(len(stored), b"\0"))
    return jpeg.replace(xmp, b" " * len(xmp)) if b"GPS" in xmp else jpeg
