"""matplotlib's SVG renderer, made to note where text falls, and to leave no seams."""

import io
import math
from typing import Any

from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from recounted.worker.figures.lettering import SHAPER, lacking, shaped

RASTER_DPI = 200
NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


class Renderer(RendererSVG):
    def __init__(self, figure: Figure) -> None:
        self.out = io.StringIO()
        super().__init__(*figure.bbox.size, self.out, image_dpi=RASTER_DPI, metadata=NO_METADATA)
        self.text_boxes: list[Bbox] = []  # noted while drawing, which saves a pass to measure them

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        return [length * prop.get_size() / SHAPER.FONT_SCALE for length in shaped(s, prop).extent]

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False, mtext: Any = None
    ) -> None:
        super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        if gc.get_clip_rectangle() is None:
            width, height, descent = self.get_text_width_height_descent(s, prop, ismath)
            box = Bbox.from_bounds(0, -descent, width, height)
            self.text_boxes.append((box.rotated(math.radians(angle)) if angle else box).translated(x, self.height - y))

    def _draw_text_as_path(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any, mtext: Any = None
    ) -> None:
        if ismath or (mtext and (mtext.get_fontfeatures() or mtext.get_language())):
            super()._draw_text_as_path(gc, x, y, s, prop, angle, ismath, mtext)
            return
        line, scale = shaped(s, prop), prop.get_size() / SHAPER.FONT_SCALE
        if line.complaint:
            raise lacking(line.complaint)
        self._update_glyph_map_defs({name: path for name, path in line.outlines.items() if name not in self._glyph_map})
        opacity = gc.get_alpha() if gc.get_forced_alpha() else gc.get_rgb()[3]
        style = f"fill: {to_hex(gc.get_rgb())}" + f"; opacity: {opacity:g}" * bool(opacity < 1)
        pose = f"translate({x:f} {y:f}){f' rotate({-angle:g})' if angle else ''} scale({scale:g} {-scale:g})"
        self.writer.comment("")  # ends any open tag
        self.out.write(f'<g style="{style}" transform="{pose}">{line.markup}</g>')

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        self._is_in_panel = gc.get_clip_rectangle() is not None
        super().draw_path(gc, path, transform, rgbFace)

    def _convert_path(
        self, path: Any, transform: Any = None, clip: Any = None, simplify: Any = None, sketch: Any = None
    ) -> Any:
        """Do not cut a free line, such as a legend's key, at the figure's edge: the picture may reach beyond it."""
        return super()._convert_path(path, transform, clip and self._is_in_panel, simplify, sketch)

    def _get_style_dict(self, gc: Any, rgbFace: Any) -> dict[str, str]:
        style: dict[str, str] = super()._get_style_dict(gc, rgbFace)
        if rgbFace is not None and not gc.get_antialiased():
            style["shape-rendering"] = "crispEdges"  # or the page would show between cells that touch
        return style
