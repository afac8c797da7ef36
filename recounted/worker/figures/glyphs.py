"""Write the outlines of letters in fewer bytes. They are a third of a typical figure."""

import re
from functools import lru_cache

OUTLINE = re.compile(r'd="([^"]*)" transform="scale\(0\.015625\)"')  # matplotlib's, in 6,400ths of the font's size
COMMAND = re.compile("([MLQCz])([^MLQCz]*)")
COARSER = 16  # which leaves 400 steps to the font's size


def shortened(svg: str) -> str:
    return OUTLINE.sub(lambda found: f'd="{_relative(found[1])}" transform="scale({COARSER / 64})"', svg)


@lru_cache(4096)
def _relative(path: str) -> str:
    """Points are rounded before they are subtracted, so that no error adds up."""
    parts, pen, start = [], [0, 0], [0, 0]
    for command, typed in COMMAND.findall(path):
        numbers = [round(float(number) / COARSER) for number in typed.split()]
        parts.append(command.lower() + " ".join(str(number - pen[place % 2]) for place, number in enumerate(numbers)))
        pen = numbers[-2:] or start
        start = pen if command == "M" else start
    return "".join(parts).replace(" -", "-")
