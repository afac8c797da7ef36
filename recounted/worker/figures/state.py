"""Put back all that a script changes in matplotlib, so that one process can draw many figures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any

import matplotlib as mpl
from matplotlib import cm, colors, dates, mathtext, units
from matplotlib._pylab_helpers import Gcf
from matplotlib.font_manager import fontManager

from recounted.worker.watch.hooks import owner as owner_of

# matplotlib offers no way to save these.
REGISTRIES: list[Any] = [
    colors.get_named_colors_mapping(),
    vars(mpl.colormaps)["_cmaps"],
    vars(mpl.color_sequences)["_color_sequences"],
    units.registry,
    Gcf.figs,
]
SHARED_MAPS = [value for value in vars(cm).values() if isinstance(value, colors.Colormap)]  # as in plt.cm.viridis


@contextmanager
def replaced(owner: Any, name: str, value: Any) -> Iterator[None]:
    """Set an attribute for a while, and put back the old one whatever has been set since."""
    found = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, found)


@contextmanager
def restored() -> Iterator[None]:
    saved = [dict(registry) for registry in REGISTRIES]
    maps = [dict(vars(shared)) for shared in SHARED_MAPS]
    settings = dict.copy(mpl.rcParams)  # rc_context takes ten times as long
    fonts, backend = list(fontManager.ttflist), mpl.get_backend(auto_select=False)
    try:
        with replaced(dates, "_epoch", None), replaced(SourceFileLoader, "exec_module", _importer(saved, fonts)):
            Gcf.figs.clear()
            yield
    finally:
        for registry, entries in zip(REGISTRIES, saved, strict=True):
            if list(map(id, registry.values())) != list(map(id, entries.values())):
                _reset(registry, entries)
        for shared, attributes in zip(SHARED_MAPS, maps, strict=True):
            vars(shared).update(attributes, _isinit=False)  # its table of colours is made again when needed
        if fonts != fontManager.ttflist:
            fontManager.ttflist = fonts
            fontManager._findfont_cached.cache_clear()  # type: ignore[attr-defined]
        mathtext.MathTextParser._parse_cached.cache_clear()  # type: ignore[attr-defined]  # blind to rcParams
        mpl.use(backend or "agg")
        dict.update(mpl.rcParams, settings)


def _reset(registry: Any, entries: dict[Any, Any]) -> None:
    for key in registry.keys() - entries.keys():
        del registry[key]
    for key, value in entries.items():
        registry[key] = value  # unlike update, this empties the cache of named colours


def _importer(saved: list[dict[Any, Any]], fonts: list[Any]) -> Callable[[Any, ModuleType], None]:
    """Return a way to run modules, after which a library's first import is like any later one, which runs nothing.

    So what it registers stays for good, as seaborn's colour maps must, and what it does to rcParams is undone.
    """
    run = SourceFileLoader.exec_module

    def run_module(loader: Any, module: ModuleType) -> None:
        known, font_count = [set(registry) for registry in REGISTRIES], len(fontManager.ttflist)
        settings = dict.copy(mpl.rcParams)
        run(loader, module)
        if owner_of(loader.path) != "author":
            dict.update(mpl.rcParams, settings)
            fonts.extend(font for font in fontManager.ttflist[font_count:] if font not in fonts)
            for registry, keys, entries in zip(REGISTRIES, known, saved, strict=True):
                entries.update({key: registry[key] for key in registry.keys() - keys})

    return run_module
