"""Run one script, and report its result or its fault with all that it looked at."""

import json
import marshal
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from recounted.base.faults import Mistake
from recounted.base.text import nfc
from recounted.translator import Translator
from recounted.values import plain
from recounted.values.symbols import Symbols
from recounted.worker import imports
from recounted.worker.bindings import bindings
from recounted.worker.results_module import ResultsModule
from recounted.worker.watch import Watch

Job = dict[str, Any]  # kind, root, path, folder, and what the kind needs of languages, palette and provenance


def run(job: Job, ask: Callable[[str], Any]) -> dict[str, Any]:
    os.chdir(job["folder"])
    # Neighbours come last, so that figures/signal.py cannot hide the standard library's.
    sys.path = [os.path.join(job["root"], "content"), *sys.path, os.getcwd(), os.path.dirname(job["path"])]
    watch = Watch(job["root"])
    imports.install(watch)

    def load() -> ModuleType:
        """Run the script's top level, with nothing left over from an earlier language."""
        imports.forget_own_modules()
        sys.modules["values"] = ResultsModule(ask)
        return imports.run_script(job["path"], watch)

    result = fault = None
    try:
        result = KINDS[job["kind"]](job, load)
    except BaseException as error:
        watch.stop()
        fault = _describe(error, job)
    return {"result": result, "fault": fault, **watch.report()}


def _values(job: Job, load: Callable[[], ModuleType]) -> dict[str, Any]:
    names = {name: value for name, value in vars(load()).items() if not name.startswith("_")}
    return {
        "values": {nfc(name): marshal.dumps(plain.encode(value), 2) for name, value in names.items()},
        "statements": bindings(imports.source_of(job["path"])),
    }


def _figure(job: Job, load: Callable[[], ModuleType]) -> dict[str, Any]:
    from recounted.worker import figures

    return figures.draw_all(lambda: _function(load(), "draw(fig, t)"), dict(_languages(job)), job["palette"])


def _data(job: Job, load: Callable[[], ModuleType]) -> dict[str, bytes]:
    found = {}
    for language, symbols in _languages(job):
        data = plain.decode(plain.encode(_function(load(), "data(t)")(Translator(language, symbols))))
        try:
            text = json.dumps(plain.to_json(data), ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        except (TypeError, ValueError) as error:
            raise Mistake(f"data(t) must return plain data, without NaN or infinity: {error}") from None
        found[language] = text.encode()
    return found


KINDS: dict[str, Callable[[Job, Callable[[], ModuleType]], Any]] = {"values": _values, "figure": _figure, "data": _data}


def _languages(job: Job) -> Iterator[tuple[str, Symbols]]:
    return ((language, Symbols._make(symbols)) for language, symbols in job["languages"].items())


def _function(module: ModuleType, signature: str) -> Any:
    function = getattr(module, signature.partition("(")[0], None)
    if not callable(function):
        raise Mistake(f"this script must define a function {signature}")
    return function


def _describe(error: BaseException, job: Job) -> tuple[str, int, str]:
    """Return the file, line and message of a fault, with a traceback cut to the author's own frames."""

    def name(path: str) -> str:
        return nfc(os.path.relpath(path, job["root"]).replace(os.sep, "/"))

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in imports.own_files]
    path, line = (frames[-1].filename, frames[-1].lineno) if frames else (job["path"], 1)
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename in imports.own_files:
        path, line, message = error.filename, error.lineno, f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, SystemExit):
        message = f"the script called exit({error.code!r}); let it run to its end"
    elif isinstance(error, Mistake):
        message, frames = str(error), []
    for frame in frames[-8:]:
        message += f'\n  File "{name(frame.filename)}", line {frame.lineno}, in {frame.name}\n    {frame.line}'
    return name(path), line or 1, message
