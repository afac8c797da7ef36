"""The markup of a picture. Each has its size, so that nothing jumps as it loads."""

import io
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

lazy from PIL import ExifTags, Image

from recounted.cache.memo import Cache
from recounted.project.files import locate
from recounted.site.assets import asset_path

NARROW = "(max-width: 600px)"
# The page chooses, not the SVG, since Safari does not pass the page's colour scheme into an image.
DARK = "screen and (prefers-color-scheme: dark)"
PHONE_WIDTH = 455  # CSS pixels: a drawing any wider would have text under 11 px on a 360 px screen
SMALLEST_SCALE = 0.72

Version = Sequence[Any]  # width, height, and the blobs of the light and the dark SVG


def image(address: str, attributes: str, size: Sequence[int] = ()) -> str:
    is_sized = " width=" in attributes or " height=" in attributes
    sizes = f' width="{size[0]}" height="{size[1]}"' if size and not is_sized else ""
    return f'<img src="{address}"{attributes}{sizes} loading="lazy">'


def is_wide(versions: list[Version]) -> bool:
    return bool(versions[0][0] > PHONE_WIDTH)


def drawing(address: str, versions: list[Version], attributes: str, root: str, files: dict[str, str]) -> str:
    """Return a <picture> of a script's versions, the desk's first, and add them to `files`."""

    def publish(blob: str) -> str:
        files[path := asset_path(unquote(address).removesuffix(".py") + ".svg", blob)] = blob
        return root + path

    def source(media: str, version: Version, blob: str) -> str:
        return f'<source media="{media}" srcset="{publish(blob)}" width="{version[0]}" height="{version[1]}">'

    desk, phone = versions[0], versions[-1]
    sources = [source(DARK, desk, desk[3])]
    if phone is not desk:
        sources[:0] = [source(f"{DARK} and {NARROW}", phone, phone[3]), source(NARROW, phone, phone[2])]
    if phone[0] > PHONE_WIDTH and " style=" not in attributes:
        attributes += f' style="min-width: {round(phone[0] * SMALLEST_SCALE)}px"'  # it scrolls rather than shrinks
    # Chromium would print whichever source is on screen, dark or narrow, so text.css turns to this one.
    light = publish(desk[2])
    style = f"content: var(--in-print) url({light})"
    return f'<picture style="{style}">{"".join(sources)}{image(light, attributes, desk[:2])}</picture>'


def size_of(cache: Cache, file: str) -> list[int]:
    """Return a raster image's width and height as a browser shows it; nothing for any other file."""

    def measure() -> list[int]:
        try:
            with Image.open(io.BytesIO(cache.read(locate(cache, file)))) as picture:
                is_turned = picture.getexif().get(ExifTags.Base.Orientation, 1) > 4
                return list(picture.size[::-1] if is_turned else picture.size)
        except OSError, Image.DecompressionBombError:
            return []

    return cache.memo(list[int], f"size of {file}", None, measure)
