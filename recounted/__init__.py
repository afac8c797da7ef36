"""Recounted: explained articles in which every number is computed, never typed."""

__version__ = "0.1.0"
__all__ = ["choice", "live", "slider"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from recounted.worker.live.declaring import choice, live, slider
else:

    def __getattr__(name: str) -> object:
        """These need NumPy, which the command itself never loads."""
        if name not in __all__:
            raise AttributeError(f"module 'recounted' has no attribute {name!r}")
        from recounted.worker.live import declaring

        return getattr(declaring, name)
