"""The picture in a link's preview: the page's title on the site's colours."""

import io
import os
import unicodedata
from importlib.util import find_spec

from PIL import Image, ImageDraw, ImageFont

SIZE = (1200, 630)
MARGIN = 90
TITLE_LINES = 3


def draw_card(title: str, site_title: str, colours: dict[str, str]) -> bytes:
    card = Image.new("RGB", SIZE, colours["paper"])
    pen = ImageDraw.Draw(card)
    pen.rectangle((MARGIN, MARGIN, MARGIN + 120, MARGIN + 10), colours["C0"])
    pen.rectangle((MARGIN + 132, MARGIN, MARGIN + 192, MARGIN + 10), colours["C1"])
    title, site_title = _drawable(title), _drawable(site_title)
    title = title or site_title  # a preview shows the title as text too
    if not title:
        pen.rectangle((MARGIN, MARGIN, 800, SIZE[1] - MARGIN), colours["C0"])
        pen.rectangle((830, MARGIN, SIZE[0] - MARGIN, SIZE[1] - MARGIN), colours["C1"])
    for size in range(76, 30, -6):
        lines = _wrap(title, font := _font(size))
        if len(lines) <= TITLE_LINES:
            break
    pen.multiline_text((MARGIN, 150), "\n".join(lines[: TITLE_LINES + 2]), colours["ink"], font, spacing=size * 0.4)
    if site_title != title:
        pen.text((MARGIN, SIZE[1] - MARGIN), _wrap(site_title, _font(34))[0], colours["muted"], _font(34), anchor="ls")
    out = io.BytesIO()
    card.quantize(32, Image.Quantize.FASTOCTREE).save(out, "PNG")
    return out.getvalue()


def _drawable(text: str) -> str:
    """Return the text without any emoji that the font lacks; or nothing, if its letters would be boxes or reversed."""
    font = _font(20)
    box = bytes(font.getmask("\uffff"))
    lacking = {letter for letter in set(text) if not letter.isspace() and bytes(font.getmask(letter)) == box}
    is_backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    if is_backwards or any(letter.isalnum() for letter in lacking):
        return ""
    return "".join(letter for letter in text if letter not in lacking)


def _font(size: int) -> ImageFont.FreeTypeFont:
    """Return the figures' font, found without the cost of importing matplotlib."""
    package = find_spec("matplotlib")
    assert package and package.origin
    path = os.path.join(os.path.dirname(package.origin), "mpl-data", "fonts", "ttf", "DejaVuSans.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _wrap(text: str, font: ImageFont.FreeTypeFont) -> list[str]:
    lines = [""]
    for word in text.split()[:100]:
        if lines[-1] and font.getlength(f"{lines[-1]} {word}") > SIZE[0] - 2 * MARGIN:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}".strip()
    return lines
