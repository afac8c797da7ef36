"""A figure's colours in light and dark. They are swapped only if every one of them is known to keep its meaning."""

import colorsys
import re
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import same_color, to_hex, to_rgb, to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Text

from recounted.worker.figures.marks import panels_of
from recounted.worker.figures.style import Colours, Palette, series

COLOUR = re.compile(r'#[0-9a-f]{6}(?=[;"])')
BLACK, WHITE = "#000000", "#ffffff"
SEABORN_SATURATION = 0.75  # of its bars, boxes and violins
SOLID = 0.8  # the least opacity of a fill that is no mere tint


def recoloured(figure: Figure, body: str, palette: Palette) -> dict[str, str] | None:
    """Return the SVG's body in each scheme, or nothing if it must stay as it is, on a light plate."""
    used, known = set(COLOUR.findall(body)), _twins(palette["light"], palette["light"])
    others = used - known.keys()
    # One grey is a tint of ink. Several may be a scale, whose darker end means more.
    is_known = len(others) <= 1 and all(grey[1:3] == grey[3:5] == grey[5:] for grey in others)
    if not is_known or "<image" in body or to_rgba(figure.get_facecolor())[3]:
        return None
    if any(_has_scale(panel, palette["light"]) or _has_ink_on_colour(panel) for panel in panels_of(figure)):
        return None

    def swapped(twins: Colours) -> str:
        return COLOUR.sub(lambda found: twins.get(found[0], found[0]), body)

    dark = _twins(palette["light"], palette["dark"]) | {grey: _tint(grey, palette["dark"]) for grey in others}
    return {"light": swapped(known), "dark": swapped(dark)}


def plates(figure: Figure, palette: Palette) -> dict[str, str]:
    """Return the background, in each scheme, of a figure that keeps its colours."""
    own = to_rgba(figure.get_facecolor())
    return dict.fromkeys(palette, to_hex(own)) if own[3] else {"light": "none", "dark": palette["light"]["paper"]}


def clear_background(figure: Figure) -> None:
    """Styles paint the figure white, where they mean the page."""
    if same_color(figure.get_facecolor(), "white"):
        figure.set_facecolor("none")


def lighten_text_on_dark(figure: Figure, light: Colours) -> None:
    """Text that was left in ink cannot be read on a dark bar, slice or background."""
    texts = figure.findobj(Text) if _is_dark(figure.get_facecolor()) else []
    for panel in panels_of(figure):
        shapes = [shape for shape, colour, _ in _fills(panel) if _is_dark(colour)] if panel.texts else []
        for text in (text for text in panel.texts if shapes and not text.get_bbox_patch()):
            corners = Text.get_window_extent(text).padded(-2).corners()  # without an annotation's arrow
            if any(shape.contains_points(corners).all() for shape in shapes):
                texts.append(text)
    for text in texts:
        if same_color(text.get_color(), light["ink"]):
            text.set_color(light["paper"])


def _twins(light: Colours, scheme: Colours) -> Colours:
    twins = {BLACK: scheme["ink"], WHITE: scheme["paper"]}  # the defaults of many plots
    twins |= {_paler(light[name]): _paler(scheme[name]) for name in series(light)}
    return twins | {colour.lower(): scheme[name] for name, colour in light.items()}


def _paler(colour: str) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*to_rgb(colour))
    return to_hex(colorsys.hls_to_rgb(hue, lightness, saturation * SEABORN_SATURATION))


def _tint(grey: str, scheme: Colours) -> str:
    ink, paper = np.array([to_rgb(scheme["ink"]), to_rgb(scheme["paper"])])
    return to_hex(ink + (paper - ink) * to_rgb(grey)[0])


def _has_scale(panel: Axes, light: Colours) -> bool:
    """Say whether colour stands for a quantity, if only as black for yes and white for no."""
    hues = {light[name].lower() for name in series(light)}
    for mark in (mark for mark in panel.collections if mark.get_array() is not None):
        colours = {to_hex(colour) for colour in mark.get_cmap()(np.linspace(0, 1, 7))}
        if len(colours) > 1 and not colours <= hues:
            return True
    return False


def _has_ink_on_colour(panel: Axes) -> bool:
    """Say whether dark lines or text lie on a solid colour, as a box's median does. Swapped, both would be pale."""

    def is_ink(colour: Any) -> bool:
        return bool(to_rgba(colour)[3] and np.ptp(to_rgb(colour)) < 0.1 and max(to_rgb(colour)) < 0.7)

    fills = [(shape, hatch) for shape, colour, hatch in _fills(panel) if np.ptp(to_rgb(colour)) >= 0.1]
    if not fills or any(hatch for _, hatch in fills):
        return bool(fills)
    lines = [line.get_transform().transform(line.get_xydata()) for line in panel.lines if is_ink(line.get_color())]
    for mark in panel.collections:
        if isinstance(mark, LineCollection) and any(map(is_ink, mark.get_edgecolor())):
            lines += [mark.get_transform().transform(path.vertices) for path in mark.get_paths()]
    texts = [text for text in panel.texts if text.get_text() and is_ink(text.get_color())]
    lines += [Text.get_window_extent(text).get_points() for text in texts if not text.get_bbox_patch()]
    if not lines:
        return False
    points = np.concatenate([line[:-1] + np.diff(line, axis=0) * part for line in lines for part in (0.25, 0.75)])
    # Well inside, since a line that runs along an edge can still be seen.
    return any((shape.contains_points(points - 1) & shape.contains_points(points + 1)).any() for shape, _ in fills)


def _fills(panel: Axes) -> list[tuple[Path, Any, str | None]]:
    """Return the outline, colour and hatch of each solid shape."""
    shapes: list[Any] = [(patch, patch.get_path(), patch.get_facecolor()) for patch in panel.patches]
    for mark in panel.collections:
        if isinstance(mark, PolyCollection):
            shapes += [(mark, path, colour) for path in mark.get_paths() for colour in mark.get_facecolor()[:1]]
    solid = [shape for shape in shapes if shape[2][3] > SOLID]
    return [(mark.get_transform().transform_path(path), colour, mark.get_hatch()) for mark, path, colour in solid]


def _is_dark(colour: Any) -> bool:
    return bool(to_rgba(colour)[3] > SOLID and np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) < 0.47)
