"""Give a figure's drawings one frame. Each was cut to its own ink, so its axes would jump by a label's width."""

import re
from typing import Any

from recounted.cache.digests import fingerprint
from recounted.cache.memo import Cache
from recounted.site.pictures import Version

FRAME = re.compile(rb'width="\d+" height="\d+" viewBox="([^"]*)"')


def in_one_frame(drawings: list[list[Version]], cache: Cache) -> list[list[Version]]:
    """Each drawing has a desk's version, and perhaps a phone's."""

    def reframe() -> list[Any]:
        screens = max(map(len, drawings))
        columns = [
            _reframed([each[min(screen, len(each) - 1)] for each in drawings], cache) for screen in range(screens)
        ]
        return [list(versions) for versions in zip(*columns, strict=True)]

    return cache.memo(list[Any], f"frame of {fingerprint(drawings)}", None, reframe)


def _reframed(versions: list[Version], cache: Cache) -> list[Version]:
    frames = [FRAME.search(cache.get(light)) for _, _, light, _ in versions]
    boxes = [list(map(float, frame[1].split())) for frame in frames if frame]
    left, top = (min(box[side] for box in boxes) for side in (0, 1))
    width, height = (max(box[side] + box[side + 2] for box in boxes) - start for side, start in enumerate((left, top)))
    size = [round(length * 96 / 72) for length in (width, height)]
    frame = f'width="{size[0]}" height="{size[1]}" viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}"'.encode()
    return [[*size, *(cache.put(FRAME.sub(frame, cache.get(blob), 1)) for blob in version[2:])] for version in versions]
