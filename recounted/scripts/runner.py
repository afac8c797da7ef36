"""Which scripts a page has, which of them gives each name, and who waits for whom."""

import os
import threading
from collections.abc import Callable, Container, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache as remembered
from functools import partial
from typing import Any, NamedTuple

from recounted.base.faults import Fault, Mistake
from recounted.cache.memo import Cache
from recounted.cache.probes import PRESENT
from recounted.project.files import locate
from recounted.project.pages import Project
from recounted.scripts.outcomes import Outcome, Outcomes, file_of, libraries_of, slot_of
from recounted.scripts.sources import may_bind
from recounted.scripts.workers import role_of
from recounted.values.decoding import Decoder, to_bytes
from recounted.values.plain import Handle
from recounted.worker.messages import EVERY_NAME, Job, Kind

Statement = tuple[str, int, str]  # a file, a line and the code there
CACHE_SECONDS = 0.05  # a result that takes longer is not coming from the cache


class Script(NamedTuple):
    kind: Kind
    path: str
    page: str  # that it runs for
    attribute: tuple[str, ...] = ()
    settings: tuple[tuple[int, str], ...] = ()  # these two are a live figure's, as in a Job
    limits: str = ""


@dataclass(frozen=True)
class Values:
    """What a page may quote."""

    blobs: dict[str, str]  # by name
    statements: dict[str, list[Statement]]  # those that bind each name, and each of a step's, as "bootstrap.low"
    are_whole: bool  # false after a fault in a script, when a missing name proves nothing
    load: Callable[[str], Any]  # gives the value in a blob
    live: tuple[str, ...] = ()  # the names of the live functions


@dataclass(frozen=True)
class _Scope:
    """The scripts whose names reach a page."""

    values: list[Script]  # the site's first
    steps: dict[str, Script]


class Runner:
    """The scripts of one pass. Each runs at most once, from the moment that it is first named."""

    def __init__(self, project: Project, cache: Cache, outcomes: Outcomes) -> None:
        self._project, self._cache, self._outcomes = project, cache, outcomes
        self._locate = remembered(partial(locate, cache))
        self._scopes: dict[str, _Scope] = {}
        self._pending: dict[Script, Future[Outcome]] = {}
        self._needs: dict[Script, set[Script]] = {}  # the scripts that each has read from
        self._waits: dict[Script, Script] = {}
        self._lock = threading.RLock()
        self._computing: set[Script] = set()
        self.faults: list[Fault] = []
        self.decoder = Decoder(cache.get, self._inspect)
        outcomes.workers.retire_if_stale(cache.prober)

    def start_values(self, page: str, used: Container[str] = ()) -> None:
        """Start a page's values.py and the site's, and the steps that its text has `used`."""
        scope = self._scope(page)
        for script in scope.values:
            self.start(script)
        for name, step in scope.steps.items():
            if name in used and not any(may_bind(script.path, name) for script in scope.values):
                self.start(step)

    def values(self, page: str, used: Container[str] = ()) -> Values:
        scope, load = self._scope(page), self.decoder.load
        results = {script: self.result(script) for script in scope.values}
        if not all(results.values()):
            return Values({}, {}, False, load)
        blobs: dict[str, str] = {}
        statements: dict[str, list[Statement]] = {}
        live = {result["values"][name] for result in results.values() for name in result["live"]}
        for script, result in results.items():
            for name, blob in result["values"].items():
                own = self._statements(script, result, name)
                is_passed_on = blobs.get(name) == blob and all(s[2].startswith("from values import") for s in own)
                blobs[name], statements[name] = blob, statements[name] if is_passed_on else own
        steps = {name: step for name, step in scope.steps.items() if name in used and name not in blobs}
        for name, step in steps.items():
            if result := self.result(step):
                blobs[name], statements[name] = self._cache.put(to_bytes(("step", name, result["values"]))), []
                statements |= {f"{name}.{key}": self._statements(step, result, key) for key in result["values"]}
        return Values(
            blobs, statements, steps.keys() <= blobs.keys(), load, tuple(n for n in blobs if blobs[n] in live)
        )

    def find(self, kind: Kind, file: str, page: str) -> Script:
        """Return the script that a page names by `file`, from the project's root."""
        self._scope(page)
        return Script(kind, self._locate(file), page)

    def start(self, script: Script) -> Future[Outcome]:
        with self._lock:
            if script not in self._pending:
                workers = self._outcomes.workers
                threads = workers.queue if script.kind in ("figure", "data") else workers.threads
                self._needs[script] = set()
                self._pending[script] = threads.submit(self._settle, script)
            return self._pending[script]

    def result(self, script: Script) -> Any:
        """Wait for a script. Return None if it failed; its fault is then in `faults`."""
        outcome, needs = self.start(script).result(), self._all_needs(script)
        for each in (script, *needs):
            self._cache.use(slot_of(self._job(each)), (ended := self._pending[each].result()).entry)
            # After a fault in one script, those of the scripts that read it are only echoes.
            if all(self._pending[need].result().result for need in self._needs[each]):
                self.faults += ended.faults
        return outcome.result

    def is_computing(self) -> bool:
        """Say whether some values that the cache lacked are still to come."""
        return bool(self._computing)

    def warm(self) -> None:
        """Get ready to run any of these scripts again."""
        for role in ("compute", "draw"):
            jobs = [self._job(script) for script in self._pending if role_of(script.kind) == role]
            self._outcomes.workers.warm(role, dict.fromkeys(name for job in jobs for name in libraries_of(job)))

    @property
    def count(self) -> int:
        return sum(script.kind != "attribute" and not script.settings for script in self._pending)

    def _scope(self, page: str) -> _Scope:
        """Only the main thread is the first to ask, since asking makes the site rest on these files."""
        if page not in self._scopes:
            site, folder = self._scope("") if page else _Scope([], {}), self._project.folders[page]
            has_values = self._cache.ask("presence", path := f"{folder}/values.py") == PRESENT
            steps = {
                name.removesuffix(".py"): Script("step", f"{folder}/steps/{item.name}", page)
                for name, item in self._cache.items(f"{folder}/steps").items()
                if name.endswith(".py") and not name.startswith("_")
            }
            self._scopes[page] = _Scope(site.values + [Script("values", path, page)] * has_values, site.steps | steps)
        return self._scopes[page]

    def _settle(self, script: Script) -> Outcome:
        job, outcomes = self._job(script), self._outcomes
        if found := outcomes.find(job, partial(self._read, script)):
            return found
        self._needs[script] = set()
        if script.kind in ("figure", "data"):
            return outcomes.compute(job, partial(self._read, script))
        self._computing.add(script)
        try:
            with outcomes.workers.cores:
                return outcomes.compute(job, partial(self._read_leaving_core, script))
        finally:
            self._computing.remove(script)

    def _read_leaving_core(self, reader: Script, name: str) -> Any:
        self._outcomes.workers.cores.release()
        try:
            return self._read(reader, name)
        finally:
            self._outcomes.workers.cores.acquire()

    def _read(self, reader: Script, dotted: str) -> Any:
        """Answer a script's `values.name`, or `values.step.name`."""
        scope, (name, _, member) = self._scopes[reader.page], dotted.partition(".")
        if member:
            blobs = self._blobs(reader, scope.steps[name]) if name in scope.steps else {}
            return list(blobs) if member == EVERY_NAME else blobs.get(member)
        above = [script for script in reversed(scope.values) if script != reader]
        if name == EVERY_NAME:
            return [*dict.fromkeys(key for script in reversed(above) for key in self._blobs(reader, script))]
        if reader.kind == "step":
            # A values.py that has no such name may itself be waiting for this step.
            likely = [script for script in above if may_bind(script.path, name)]
            above = likely if likely or name in scope.steps else above
        found = (blobs[name] for script in above if name in (blobs := self._blobs(reader, script)))
        return next(found, name in scope.steps or None)

    def _blobs(self, reader: Script, script: Script) -> dict[str, str]:
        with self._waiting(reader, script):
            if reader.kind == "figure" and wait([self.start(script)], CACHE_SECONDS).not_done:
                # Its values are being computed, so it may have to be drawn again. Its libraries can load meanwhile.
                self._outcomes.workers.warm("draw", libraries_of(self._job(reader)))
            result = self.start(script).result().result
        self._needs[reader].add(script)
        if not result:
            raise Mistake(f"{file_of(self._job(script))} has a fault")
        return dict(result["values"])

    @contextmanager
    def _waiting(self, reader: Script, script: Script) -> Iterator[None]:
        with self._lock:
            chain = [reader, script]
            while chain[-1] != reader and chain[-1] in self._waits:
                chain.append(self._waits[chain[-1]])
            if chain[-1] == reader:
                circle = " → ".join(file_of(self._job(each)) for each in chain)
                raise Mistake(f"these read each other in a circle: {circle}; move what they share to a step of its own")
            self._waits[reader] = script
        try:
            yield
        finally:
            with self._lock:
                self._waits.pop(reader, None)

    def _all_needs(self, script: Script) -> set[Script]:
        return {each for need in self._needs[script] for each in (need, *self._all_needs(need))}

    def _inspect(self, handle: Handle, name: str) -> str:
        file, page, blob = handle
        script = Script("attribute", os.path.join(self._cache.root, file), page, (blob, name))
        outcome = self.start(script).result()
        self._cache.use(slot_of(self._job(script)), outcome.entry)
        if outcome.result is None:
            raise Mistake(outcome.faults[0].message)
        return str(outcome.result)

    def _statements(self, script: Script, result: Any, name: str) -> list[Statement]:
        file = file_of(self._job(script)) if name in result["statements"] else ""
        return [(file, line, text) for line, text in result["statements"].get(name, ())]

    def _job(self, script: Script) -> Job:
        settings, is_shown = self._project.settings, script.kind in ("figure", "data")
        return Job(
            kind=script.kind,
            root=self._cache.root,
            path=os.path.normpath(script.path),
            page=script.page,
            folder=os.path.normpath(self._project.folders[script.page]),
            languages={code: language.symbols for code, language in settings.languages.items() if is_shown},
            palette=settings.palette if script.kind == "figure" else {},
            attribute=script.attribute,
            settings=script.settings,
            limits=script.limits,
        )
