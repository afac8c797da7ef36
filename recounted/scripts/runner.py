"""Give each script's outcome: from the cache while all that it looked at is unchanged, or else from a worker."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from recounted.base.faults import Fault
from recounted.base.text import nfc
from recounted.cache import probes
from recounted.cache.memo import NEVER, Cache, Entry
from recounted.cache.records import unpack
from recounted.project.files import locate
from recounted.project.pages import Project
from recounted.scripts import EVERY_NAME
from recounted.scripts.pool import Pool
from recounted.scripts.progress import Progress

DIED = "the script's process ended without a result: a crash in native code, os._exit, or too little memory"


class Script(NamedTuple):
    kind: str  # "values", "figure" or "data"
    path: str
    page: str  # the page that it runs for


class Outcome(NamedTuple):
    result: Any  # None after a fault. Each byte string in it has become the name of a blob
    faults: list[Fault]
    reads: dict[str, str]  # the values that it asked for, and what each was


class Values(NamedTuple):
    """What a page may quote."""

    blobs: dict[str, str]  # by name
    statements: dict[str, list[tuple[str, int, str]]]  # the file, line and text of those that bind each name
    are_whole: bool  # false after a fault in a values.py, when a missing name proves nothing


class Runner:
    """The scripts of one build. A script runs at most once, from the moment that it is first named."""

    def __init__(self, project: Project, cache: Cache, pool: Pool, progress: Progress) -> None:
        self._project, self._cache, self._pool, self._progress = project, cache, pool, progress
        self._pending: dict[Script, Callable[[], tuple[Outcome, Entry]]] = {}
        self._reused: set[Script] = set()
        self._values_scripts: dict[str, list[Script]] = {}
        self._paths: dict[str, str] = {}
        self._data: dict[str, str] = {}
        self.faults: list[Fault] = []
        self.written: set[str] = set()  # by the scripts that ran

    def start_values(self, page: str) -> list[Script]:
        """Start the scripts whose names reach a page, the site's first."""
        if page not in self._values_scripts:
            scripts = list(self.start_values("")) if page else []
            path = f"{self._project.folders[page]}/values.py"
            own = [Script("values", path, page)] * (self._cache.ask("presence", path) == probes.PRESENT)
            self._values_scripts[page] = scripts + own
            for script in own:
                self.start(script)
        return self._values_scripts[page]

    def values(self, page: str) -> Values:
        scripts = self.start_values(page)
        for script in scripts:
            self.result(script)
        return self._merge(scripts)

    def find(self, kind: str, file: str, page: str) -> Script:
        """Return the script that a page names by `file`, from the project's root."""
        if file not in self._paths:
            self._paths[file] = locate(self._cache, file)
        return Script(kind, self._paths[file], page)

    def start(self, script: Script) -> None:
        if script in self._pending:
            return
        # Queued first, so that a script which waits for values can never keep them from running.
        above = [other for other in self.start_values(script.page) if other != script]
        job = self._job(script)
        key = probes.fingerprint([job, self._data_digest(""), self._data_digest(script.page)])
        entry = self._cache.find(_slot(script), key)
        found = (unpack(Outcome, self._cache.get(entry.result)), entry) if entry else None
        is_known = found and (not found[0].reads or self._reused.issuperset(above))
        if found and is_known and self._reads_hold(found[0], above):
            self._pending[script] = lambda: found
            self._reused.add(script)
            return
        self._pool.workers.warm(_role(script))
        self._pending[script] = self._pool.workers.threads.submit(self._settle, script, job, key, above, found).result

    def result(self, script: Script) -> Any:
        """Wait for a script. Return None if it failed; its fault is then in `faults`."""
        self.start(script)
        outcome, entry = self._pending[script]()
        self._cache.use(_slot(script), entry)
        self.faults += outcome.faults
        return outcome.result

    @property
    def count(self) -> int:
        return len(self._pending)

    def _settle(
        self, script: Script, job: dict[str, Any], key: str, above: list[Script], found: tuple[Outcome, Entry] | None
    ) -> tuple[Outcome, Entry]:
        if found and self._reads_hold(found[0], above):
            return found
        reads: dict[str, str] = {}

        def read(name: str) -> Any:
            blobs = self._merge(above).blobs
            reads[name] = _identity(blobs, name)
            return list(blobs) if name == EVERY_NAME else self._cache.get(blobs[name]) if name in blobs else None

        file = self._file(script)
        with self._progress.running(file):
            report = self._pool.workers.run(_role(script), job, read)
        report = report or {"result": None, "fault": (file, 1, DIED)}
        answers = dict(report.get("answers", {}))
        answers |= {("variable", name): probes.variable(name) for name in report.get("variables", ())}
        if reason := report.get("uncached_because"):
            self._progress.uncached[file] = reason
        if reason or report["fault"]:
            answers["variable", probes.EVERY_VARIABLE] = NEVER
        self._cache.note_outputs(_slot(script), written := report.get("written", []))
        self.written.update(written)
        trace = Entry("", "", answers, set(), set())
        # After a fault in values.py, those of the scripts that read it are only echoes.
        is_news = report["fault"] and (not reads or self._merge(above).are_whole)
        outcome = Outcome(self._hold(report["result"], trace), [Fault(*report["fault"])] if is_news else [], reads)
        return outcome, self._cache.keep(_slot(script), key, outcome, trace)

    def _reads_hold(self, outcome: Outcome, above: list[Script]) -> bool:
        if not outcome.reads:
            return True
        blobs = self._merge(above).blobs
        return all(_identity(blobs, name) == identity for name, identity in outcome.reads.items())

    def _merge(self, scripts: list[Script]) -> Values:
        merged = Values({}, {}, are_whole=True)
        for script in scripts:
            if not (result := self._pending[script]()[0].result):
                return Values({}, {}, are_whole=False)
            for name, blob in result["values"].items():
                own = [(self._file(script), line, text) for line, text in result["statements"].get(name, ())]
                passed_on = merged.statements[name] if merged.blobs.get(name) == blob and _only_imports(own) else []
                merged.blobs[name], merged.statements[name] = blob, passed_on or own
        return merged

    def _job(self, script: Script) -> dict[str, Any]:
        settings = self._project.settings
        job: dict[str, Any] = {
            "kind": script.kind,
            "root": self._cache.root,
            "path": os.path.normpath(script.path),
            "folder": self._project.folders[script.page],
        }
        if script.kind != "values":
            job["languages"] = {code: tuple(language.symbols) for code, language in settings.languages.items()}
        if script.kind == "figure":
            job["palette"] = settings.palette
        return job

    def _data_digest(self, page: str) -> str:
        """Native readers raise no audit event, so every data file near a script counts as its input."""
        if page not in self._data:
            outputs = self._cache.outputs()
            paths = [path for path in self._project.data.get(page, ()) if os.path.normpath(path) not in outputs]
            self._data[page] = probes.fingerprint([(path, self._cache.ask("contents", path)) for path in paths])
        return self._data[page]

    def _hold(self, result: Any, trace: Entry) -> Any:
        """Move byte strings to blobs, so that large ones are read only when needed."""
        if isinstance(result, bytes):
            trace.blobs.add(name := self._cache.hold(result))
            return name
        if isinstance(result, dict):
            return {key: self._hold(item, trace) for key, item in result.items()}
        return [self._hold(item, trace) for item in result] if isinstance(result, list | tuple) else result

    def _file(self, script: Script) -> str:
        return nfc(script.path.removeprefix(self._cache.root + "/"))


def _identity(blobs: dict[str, str], name: str) -> str:
    return " ".join(blobs) if name == EVERY_NAME else blobs.get(name, "")


def _only_imports(statements: list[tuple[str, int, str]]) -> bool:
    return all(text.startswith("from values import") for _, _, text in statements)


def _role(script: Script) -> str:
    return "draw" if script.kind == "figure" else "compute"


def _slot(script: Script) -> str:
    return f"{script.kind} {script.path} for {script.page}"
