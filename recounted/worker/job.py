"""Run one script as Python would, and report its result or its fault."""

import json
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

import cloudpickle
import numpy as np

from recounted.base.faults import Fault, Mistake, has_error, suggestion
from recounted.base.paths import from_root
from recounted.base.text import nfc
from recounted.cache.probes import PACKAGE
from recounted.translator import Translator
from recounted.values.decoding import decode
from recounted.values.encoding import encode
from recounted.values.plain import to_json
from recounted.worker import ending, link, pickles, seeds, tracebacks
from recounted.worker.bindings import bindings
from recounted.worker.live.reading import fields_read
from recounted.worker.live.tabulating import live_blobs
from recounted.worker.messages import Done, Job
from recounted.worker.results_module import ResultsModule
from recounted.worker.watch import clock, imports, native
from recounted.worker.watch.hooks import notice, unwatched
lazy from recounted.worker import figures
lazy from recounted.worker.live.drawing import draw_settings

LEFT_A_THREAD = (
    f"a thread of this script did nothing for {ending.IDLE_SECONDS} s after the script's end, and was stopped; "
    "join it, or make it a daemon"
)


def run(job: Job, connection: link.Connection, *, is_shared: bool) -> Done:
    """In a process that `is_shared`, leave all as it was for the next job, or else say that there can be none."""
    session = link.begin(job, connection)
    result, faults = None, list[Fault]()
    with _surroundings(job):
        try:
            result = KINDS[job.kind](job)
        except BaseException as error:
            faults.append(tracebacks.describe(error, job))
        stays = is_shared and not (faults or session.has_leftovers or ending.has_threads())
        if not faults and not ending.wait_for_threads():
            faults.append(Fault(from_root(job.path, job.root), 1, LEFT_A_THREAD, is_error=False))
        notice(clock.report)
        notice(native.report)
        if callable(result):
            result = result()  # only now, as a thread may have been filling in the values
        if not stays:
            ending.run_exit_handlers()
        ending.close_files([*session.scripts, *_own_modules().values()])
        link.session = None if stays else session
        session.is_watched = False
    return Done(None if has_error(faults) else result, faults, stays)


@contextmanager
def _surroundings(job: Job) -> Iterator[None]:
    with unwatched():
        session, path = link.current(), sys.path
        session.environment = dict(os.environ)
    # Neighbours come last, so that figures/signal.py cannot hide the standard library's. A spawned child inherits this
    # list, and must find Recounted by it even where it is not installed.
    session.import_path = [os.path.join(job.root, "content"), *path, job.folder, os.path.dirname(job.path)]
    session.import_path += [os.path.dirname(PACKAGE)] * (os.path.dirname(PACKAGE) not in path)
    _start_afresh(session)
    PathFinder.invalidate_caches()
    with warnings.catch_warnings(), np.errstate(), np.printoptions():
        yield
    _start_afresh(session)
    sys.path = path


def _start_afresh(session: link.Session) -> None:
    """Undo what a run of the script did to the process."""
    for name in _own_modules():
        del sys.modules[name]
    sys.path, sys.argv = list(session.import_path), [session.job.path]
    with unwatched():
        os.chdir(session.job.folder)
        if os.environ != session.environment:
            os.environ.clear()
            os.environ.update(session.environment)


def _own_modules() -> dict[str, ModuleType]:
    return {name: module for name in imports.own_names if (module := sys.modules.get(name))}


def _new_script(job: Job, name: str) -> ModuleType:
    """Return an empty module for the script, with nothing left over from an earlier run."""
    link.current().scripts += _own_modules().values()  # their files are closed at the end
    _start_afresh(link.current())
    link.current().scripts.append(script := ModuleType(name))
    # With this spec, a spawned child does not run the script again.
    script.__file__, script.__spec__ = job.path, ModuleSpec(name, None)
    sys.modules[name], sys.modules["values"] = script, ResultsModule()
    cloudpickle.register_pickle_by_value(script)
    with unwatched():
        seeds.start(from_root(job.path, job.root))
    return script


def _run_script(job: Job, name: str) -> ModuleType:
    script = _new_script(job, name)
    exec(imports.compile_own(job.path), vars(script))
    return script


def _function(job: Job, signature: str) -> Any:
    """Run the top level of a script that only defines a function: its `__main__` block is for trying it by hand."""
    function = getattr(_run_script(job, "__script__"), signature.partition("(")[0], None)
    if not callable(function):
        raise Mistake(f"this script must define a function {signature}")
    return function


def _values(job: Job) -> Callable[[], Any]:
    script = _run_script(job, "__main__")
    shelf = pickles.Shelf(script)
    # While the script is still watched, and before its faults are told.
    imports.resolve_lazy(vars(script))
    live = live_blobs(vars(script), lambda value: _encode(value, shelf), shelf.put)

    def gather() -> dict[str, Any]:
        public = ((nfc(name), value) for name, value in vars(script).items() if not name.startswith("_"))
        names = {name: value for name, value in public if not isinstance(value, ResultsModule)}
        blobs = {name: live.get(name) or shelf.put(_encode(value, shelf)) for name, value in names.items()}
        return {"values": blobs, "statements": bindings(imports.source_of(job.path), vars(script)), "live": list(live)}

    return gather


def _encode(value: Any, shelf: pickles.Shelf) -> Any:
    try:
        return encode(value, shelf)
    except Exception as error:  # an object's own code may raise anything; that is harmless until it is quoted
        return ("other", f"a {type(value).__name__} that could not be read ({type(error).__name__}: {error})")


def _attribute(job: Job) -> str:
    (blob, name), shelf = job.attribute, pickles.Shelf(_new_script(job, "__main__"))
    try:
        holder = pickles.unpickle(blob)
    except Exception as error:
        raise Mistake(f"it was kept as a pickle, which does not load ({error!r}); name this in its script") from None
    if not name:
        return shelf.put(encode(holder, shelf, in_full=True))
    public = [each for each in dir(holder) if not each.startswith("_")]
    if name.startswith("_") or (name not in public and not hasattr(holder, name)):
        raise Mistake(f"there is no {name!r} in it{suggestion(name, public)}")
    return shelf.put(_encode(getattr(holder, name), shelf))


def _figure(job: Job) -> Any:
    """Return the images by language, or those of each of `settings`; and the fields that it `reads` of live values."""
    load = partial(_function, job, "draw(fig, t)")
    if job.settings:
        return {"settings": draw_settings(load, job), "reads": fields_read()}
    return {**figures.draw_all(load, job.languages, job.palette), "reads": fields_read()}


def _data(job: Job) -> dict[str, bytes]:
    found = {}
    for language, symbols in job.languages.items():
        data = decode(encode(_function(job, "data(t)")(Translator(language, symbols))))
        try:
            text = json.dumps(to_json(data), ensure_ascii=False, allow_nan=False, separators=(",", ":"))
            found[language] = text.encode()
        except (TypeError, ValueError) as error:
            raise Mistake(f"data(t) must return plain data, without NaN or infinity: {error}") from None
    return found


KINDS: dict[str, Callable[[Job], Any]] = {
    "values": _values,
    "step": _values,
    "attribute": _attribute,
    "figure": _figure,
    "data": _data,
}
