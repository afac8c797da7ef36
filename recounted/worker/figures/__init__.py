"""Figures: from a script's `draw` to an SVG for each language, screen and colour scheme."""

from recounted.worker.figures.drawing import draw_all, sketch, warm_up

__all__ = ["draw_all", "sketch", "warm_up"]
