"""A figure as a small, repeatable SVG that clips nothing, for each colour scheme."""

import math
import re

import matplotlib as mpl
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from recounted.worker.figures import glyphs, layout, marks, schemes
from recounted.worker.figures.lettering import lettering
from recounted.worker.figures.renderer import RASTER_DPI, Renderer
from recounted.worker.figures.style import Palette

Image = tuple[int, int, bytes, bytes]  # width and height in CSS pixels, light, dark

PIXELS_PER_POINT = 96 / 72
MARGIN, PLATE_MARGIN = 3, 5  # points
# A style sheet resets these along with the rest.
SETTINGS = {"svg.hashsalt": "recounted", "svg.fonttype": "path", "svg.image_inline": True, "agg.path.chunksize": 10_000}
# Comments, white space, unused ids, and digits finer than a screen.
NEEDLESS = re.compile(r'<!--.*?-->|\n *| id="[a-z][a-zA-Z0-9.]*_\d+"', re.DOTALL)
COORDINATES = re.compile(r' [dxy]="[^"]*"|translate\([^)]*\)')
SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")


@lettering()
def save(figure: Figure, palette: Palette) -> Image:
    mpl.rcParams.update(SETTINGS)  # type: ignore[arg-type]
    schemes.clear_background(figure)
    marks.rasterize_dense(figure)
    layout.fit(figure)
    schemes.lighten_text_on_dark(figure, palette["light"])
    text, ink = _draw(figure)
    body = NEEDLESS.sub("", text[text.index(">", text.index("<svg")) + 1 :]).replace("xlink:href", "href")
    body = glyphs.shortened(COORDINATES.sub(lambda found: SPARE_DIGITS.sub("", found[0]), body))
    if bodies := schemes.recoloured(figure, body, palette):
        # Black is written as no fill at all.
        light, dark = (f'fill="{palette[scheme]["ink"]}">{bodies[scheme]}' for scheme in ("light", "dark"))
    else:
        ink = ink.padded(PLATE_MARGIN)
        plates = schemes.plates(figure, palette)
        light, dark = (f'style="background: {plates[scheme]}">{body}' for scheme in ("light", "dark"))
    page = figure.bbox
    box = Bbox.from_extents(min(page.x0, ink.x0), ink.y0 - MARGIN, max(page.x1, ink.x1), ink.y1 + MARGIN)
    width, height = round(box.width * PIXELS_PER_POINT), round(box.height * PIXELS_PER_POINT)
    view = f"{box.x0:.1f} {page.height - box.y1:.1f} {box.width:.1f} {box.height:.1f}"
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}" '
    return width, height, (start + light).encode(), (start + dark).encode()


def _draw(figure: Figure) -> tuple[str, Bbox]:
    """Return the SVG, and the box that holds its ink."""
    renderer = Renderer(figure)
    width, height = figure.get_size_inches()
    figure.draw(MixedModeRenderer(figure, width, height, RASTER_DPI, renderer))  # type: ignore[arg-type]
    renderer.finalize()
    # Anything else that a script put outside its panels: unclipped marks, arrows, legends.
    overhangs = [*figure.legends, *figure.artists, *figure.lines, *figure.patches, *figure.images]
    for panel in marks.panels_of(figure):
        unclipped = [mark for mark in (*panel.lines, *panel.patches, *panel.texts) if not mark.get_clip_on()]
        overhangs += [panel, *panel.tables, *unclipped]
        overhangs += filter(None, (text.get_bbox_patch() for text in panel.texts if text.get_visible()))
        if (legend := panel.get_legend()) and legend.get_visible():
            overhangs.append(legend.get_frame())
    boxes = renderer.text_boxes + [artist.get_window_extent(renderer) for artist in overhangs if artist.get_visible()]
    boxes = [box for box in boxes if math.isfinite(box.width + box.height) and box.bounds != (0, 0, 1, 1)]
    return renderer.out.getvalue(), Bbox.union(boxes or [figure.bbox])
