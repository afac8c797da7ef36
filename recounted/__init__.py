"""Recounted: explained articles in which every number is computed, never typed."""

# These need NumPy, which the command itself never loads.
lazy from recounted.worker.live.declaring import choice, live, slider

__version__ = "0.1.0"
__all__ = ["choice", "live", "slider"]
