"""A drawn figure as a small, repeatable SVG that clips nothing, with a copy in dark colours."""

import io
import logging
import math
import re
import warnings
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from recounted.base.faults import Mistake

Image = tuple[int, int, bytes, bytes]  # width and height in CSS pixels, light, dark

PIXELS_PER_POINT = 96 / 72
MARGIN = 3  # points
RASTER_DPI = 200
NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
COLOUR = re.compile(r"(?<=: )#[0-9a-f]{6}\b")
# Comments repeat each label as it was typed; the rest is white space, unused ids, and digits finer than a screen.
NEEDLESS = re.compile(r'<!--.*?-->|\n *| id="[a-z][a-zA-Z0-9.]*_\d+"', re.DOTALL)
COORDINATES = re.compile(r' [dxy]="[^"]*"|translate\([^)]*\)')
SPARE_DIGITS = re.compile(r"(\.\d\d)\d+")

_text_sizes: dict[Any, Any] = {}  # matplotlib measures the same text again for each figure


class _Renderer(RendererSVG):
    """Notes where text falls as it is drawn, which saves a pass to measure it."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.text_boxes: list[Bbox] = []

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        if (key := (s, hash(prop), ismath, ismath and rcParams["mathtext.default"])) not in _text_sizes:
            _text_sizes[key] = super().get_text_width_height_descent(s, prop, ismath)
        return _text_sizes[key]

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False, mtext: Any = None
    ) -> None:
        super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        if gc.get_clip_rectangle() is None:
            width, height, descent = self.get_text_width_height_descent(s, prop, ismath)
            box = Bbox.from_bounds(0, -descent, width, height)
            self.text_boxes.append((box.rotated(math.radians(angle)) if angle else box).translated(x, self.height - y))


class _MissingGlyph(logging.Handler):
    """matplotlib logs these, and draws something else."""

    def emit(self, record: logging.LogRecord) -> None:
        if "does not have a glyph" in (message := record.getMessage()):
            raise UserWarning(message)
        if message.startswith("findfont: Font family"):
            raise Mistake(f"{message.removeprefix('findfont: ')} Leave the font alone, or add its file with addfont")


for _logger in ("matplotlib.mathtext", "matplotlib.font_manager"):
    logging.getLogger(_logger).addHandler(_MissingGlyph(logging.WARNING))


def save(figure: Figure, palette: dict[str, dict[str, str]]) -> Image:
    FigureCanvasSVG(figure)
    figure.set_dpi(72)
    warnings.filterwarnings("error", "Glyph .* missing")
    try:
        text, box = _lay_out_and_draw(figure)
    except UserWarning as warning:
        raise Mistake(f"a label has a letter that the font lacks: {warning}") from None
    width, height = round(box.width * PIXELS_PER_POINT), round(box.height * PIXELS_PER_POINT)
    view = f"{box.x0:.1f} {figure.bbox.height - box.y1:.1f} {box.width:.1f} {box.height:.1f}"
    body = NEEDLESS.sub("", text[text.index(">", text.index("<svg")) + 1 :]).replace("xlink:href", "href")
    body = COORDINATES.sub(lambda found: SPARE_DIGITS.sub(r"\1", found[0]), body)

    def in_colours(colours: dict[str, str], *, is_opaque: bool = False) -> bytes:
        # Black and white are the defaults of many plots, and mean ink and paper. Black is written as no fill at all.
        swap = {"#000000": colours["ink"], "#ffffff": colours["paper"]}
        swap |= {light.lower(): colours[name] for name, light in palette["light"].items()}
        size = f'width="{width}" height="{height}" viewBox="{view}"'
        background = f' style="background: {colours["paper"]}"' if is_opaque else ""
        start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} fill="{colours["ink"]}"{background}>'
        return (start + COLOUR.sub(lambda found: swap.get(found[0], found[0]), body)).encode()

    # A colour map does not follow the scheme, so the text on it must not.
    is_labelled_map = any(panel.texts and (panel.images or _has_mesh(panel)) for panel in figure.axes)
    dark = in_colours(palette["light"], is_opaque=True) if is_labelled_map else in_colours(palette["dark"])
    return width, height, in_colours(palette["light"]), dark


def _has_mesh(panel: Axes) -> bool:
    return any(isinstance(collection, QuadMesh) for collection in panel.collections)


def _lay_out_and_draw(figure: Figure) -> tuple[str, Bbox]:
    """Return the SVG and the part of the figure to show.

    Constrained layout costs as much as drawing. A lone plot keeps fixed margins unless its text would not fit them.
    """
    page = figure.bbox
    if len(figure.axes) == 1 and not (figure.legends or figure.texts):
        engine = figure.get_layout_engine()
        figure.set_layout_engine("none")
        text, ink = _draw(figure)
        if page.x0 <= ink.x0 and ink.x1 <= page.x1:
            return text, Bbox.from_extents(page.x0, ink.y0 - MARGIN, page.x1, ink.y1 + MARGIN)
        figure.set_layout_engine(engine)
    text, ink = _draw(figure)
    return text, Bbox.from_extents(min(page.x0, ink.x0), ink.y0 - MARGIN, max(page.x1, ink.x1), ink.y1 + MARGIN)


def _draw(figure: Figure) -> tuple[str, Bbox]:
    out = io.StringIO()
    renderer = _Renderer(figure.bbox.width, figure.bbox.height, out, image_dpi=RASTER_DPI, metadata=NO_METADATA)
    width, height = figure.get_size_inches()
    figure.draw(MixedModeRenderer(figure, width, height, RASTER_DPI, renderer))  # type: ignore[arg-type]
    renderer.finalize()
    # Anything else that a script put outside its panels: unclipped marks, arrows, legends, insets.
    overhangs = [*figure.legends, *figure.artists, *figure.lines, *figure.patches, *figure.images]
    for panel in figure.axes:
        unclipped = [mark for mark in (*panel.lines, *panel.patches, *panel.texts) if not mark.get_clip_on()]
        overhangs += [panel, *panel.child_axes, *panel.tables, *unclipped]
        overhangs += filter(None, (text.get_bbox_patch() for text in panel.texts if text.get_visible()))
        if (legend := panel.get_legend()) and legend.get_visible():
            overhangs.append(legend.get_frame())
    boxes = renderer.text_boxes + [artist.get_window_extent(renderer) for artist in overhangs if artist.get_visible()]
    boxes = [box for box in boxes if math.isfinite(box.width + box.height) and box.bounds != (0, 0, 1, 1)]
    return out.getvalue(), Bbox.union(boxes or [figure.bbox])
