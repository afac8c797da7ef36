"""Text, a third of the cost of a plain drawing: shape each line once, and refuse a letter that the font lacks."""

import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from matplotlib.font_manager import FontManager, fontManager, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.text import Text
from matplotlib.textpath import TextToPath

from recounted.base.faults import Mistake
from recounted.worker.figures.state import replaced

SHAPER = TextToPath()


class Line(NamedTuple):
    """Text at a size of SHAPER.FONT_SCALE."""

    extent: tuple[float, float, float]  # width, height and descent
    markup: str
    outlines: dict[str, Any]  # of the glyphs that the markup uses
    complaint: str


def shaped(text: str, font: Any) -> Line:
    return _shaped(text, tuple(fontManager._find_fonts_by_props(font)))


@lru_cache(10_000)
def _shaped(text: str, files: tuple[str, ...]) -> Line:
    font = get_font(files)
    font.set_size(SHAPER.FONT_SCALE, SHAPER.DPI)
    with warnings.catch_warnings(record=True, action="always") as complaints:
        font.set_text(text, flags=LoadFlags.NO_HINTING)
        (width, height), descent = font.get_width_height(), font.get_descent()
        glyphs, outlines, _ = SHAPER.get_glyphs_with_font(font, text)
    uses = (f'<use href="#{name.replace("%20", "_")}" x="{x:.1f}" y="{y:.3g}"/>' for name, x, y, _ in glyphs)
    complaint = next((str(warning.message) for warning in complaints if warning.category is UserWarning), "")
    return Line((width / 64, height / 64, descent / 64), "".join(uses), outlines, complaint)


def lacking(complaint: object) -> Mistake:
    return Mistake(f"a label has a letter that the font lacks: {complaint}")


@contextmanager
def lettering() -> Iterator[None]:
    """matplotlib would look up each label's font, and lay it out, some six times in one drawing."""

    def shape(text: Any, _: Any) -> Any:
        if text.get_wrap():
            return object()  # its lines depend on where it stands
        alignment = (text.get_ha(), text.get_va(), text._multialignment, text.get_linespacing())
        pose = (text.get_rotation(), text.get_rotation_mode(), text.figure.dpi)
        return text.get_text(), hash(text.get_fontproperties()), text.get_parse_math(), alignment, pose

    warnings.filterwarnings("error", "Glyph .* missing")
    try:
        with (
            _remembering(Text, "_get_layout", shape),
            _remembering(FontManager, "_find_fonts_by_props", lambda _, font: hash(font)),
        ):
            yield
    except UserWarning as warning:
        raise lacking(warning) from None


def _remembering(owner: type, name: str, key_of: Callable[..., Any]) -> AbstractContextManager[None]:
    method, answers = getattr(owner, name), {}

    def remembered(*arguments: Any) -> Any:
        if (key := key_of(*arguments)) not in answers:
            answers[key] = method(*arguments)
        return answers[key]

    return replaced(owner, name, remembered)


class _MissingGlyph(logging.Handler):
    """matplotlib logs these, and draws something else."""

    def emit(self, record: logging.LogRecord) -> None:
        if "does not have a glyph" in (message := record.getMessage()):
            raise lacking(message)
        if message.startswith("findfont: Font family"):
            raise Mistake(f"{message.removeprefix('findfont: ')} Leave the font alone, or add its file with addfont")


for _logger in ("matplotlib.mathtext", "matplotlib.font_manager"):
    logging.getLogger(_logger).addHandler(_MissingGlyph(logging.WARNING))
