"""What a running script tells of its reading and writing, and the probes that this comes to when it ends."""

import glob
import os
import threading
from dataclasses import dataclass

from recounted.base.paths import is_inside
from recounted.cache import probes
from recounted.cache.probes import DATE, Probe, Prober
from recounted.cache.surveys import MOST_FILES, Survey, summary, survey, surveyed
from recounted.worker.messages import Looking, Unfollowable, Writing

NOT_PATHS = ("variable", "date")


@dataclass(frozen=True)
class Followed:
    answers: dict[Probe, str]
    written: set[str]  # real paths
    outputs: list[str]  # those, and the files that changed under its hands, perhaps by native code
    uncached_because: str


class Inputs:
    """The script and its children may all be telling at once."""

    def __init__(self, root: str) -> None:
        self._root, self._lock = root, threading.Lock()
        self._date = Prober().ask(DATE)
        self._answers: dict[Probe, str] = {}
        self._surveys: dict[Probe, Survey] = {}
        self._guesses: set[Probe] = set()
        self._written: dict[str, str] = {}  # how, by real path
        self._reason = ""

    def take(self, message: Looking | Writing | Unfollowable) -> None:
        with self._lock:
            match message:
                case Unfollowable(reason):
                    self._reason = self._reason or reason
                case Writing(path, how) if self._written.get(path := os.path.realpath(path)) != "scratch":
                    self._written[path] = how
                case Looking(looked_at, is_guess):
                    for probe in looked_at:
                        self._look(probe, is_guess)

    def _look(self, probe: Probe, is_guess: bool) -> None:
        kind, subject = probe
        if probe in self._answers or probe in self._surveys:
            self._guesses -= set() if is_guess else {probe}
        elif kind in ("matches", "data"):
            self._surveys[probe] = surveyed(*probe)
            self._guesses |= {probe} if is_guess else set()
        elif kind != "contents" or self._how_written(subject) != "replace":  # its own writing is no input
            self._answers[probe] = self._date if probe == DATE else Prober().ask(probe)

    def has_changed(self) -> bool:
        """Say whether someone else has saved one of the project's files since the script read it."""
        with self._lock:
            # Another program, or native code, may be writing for the script. None writes its code.
            may_write_unseen = self._reason or ("data", self._root) in self._surveys
            return any(
                kind == "contents"
                and (path.endswith(".py") or (is_inside(path, self._root) and not may_write_unseen))
                and not self._how_written(path)
                and probes.contents(path) != answer
                for (kind, path), answer in self._answers.items()
            )

    def finish(self, outputs: set[str]) -> Followed:
        """`outputs` are those of the other scripts."""
        with self._lock:
            written = {path for path, how in self._written.items() if how in ("replace", "append")}
            answers, touched = self._settle_answers(), set[str]()
            for probe, before in self._surveys.items():
                if probe[0] == "matches" and not self._is_only_a_way(probe):
                    answers[probe] = summary(self._with_own_writing(before, after := surveyed(*probe)))
                    touched.update(os.path.realpath(path) for path, _ in before.items() ^ after.items())
            for path in filter(os.path.exists, written):
                # If its output is lost or edited, it must run again. A log that others add to need only be there.
                if (how := self._how_written(path)) != "scratch":
                    answers[probe] = Prober().ask(probe := ("presence" if how == "append" else "output", path))
                touched.update(survey(glob.escape(path)) if os.path.isdir(path) else [path])
            if (data := ("data", self._root)) in self._surveys:
                answers[data] = Prober(outputs | touched).summarise_data(self._surveys[data])
            if any(len(self._surveys.get(probe, ())) > MOST_FILES for probe in answers):
                self._reason = self._reason or f"may read any of more than {MOST_FILES:,} files through native code"
            return Followed(answers, written, sorted(touched), self._reason)

    def _settle_answers(self) -> dict[Probe, str]:
        """What the script did to a file by itself is no reason to run it again, unless it had read that file."""
        answers = {}
        for probe, before in self._answers.items():
            how = "" if probe[0] in NOT_PATHS else self._how_written(probe[1])
            if how != "scratch":
                answers[probe] = Prober().ask(probe) if how else before
                if probe[0] == "contents" and how and (how == "append" or answers[probe] != before):
                    self._reason = self._reason or f"changes {os.path.basename(probe[1])}, which it also reads"
        return answers

    def _with_own_writing(self, before: Survey, after: Survey) -> Survey:
        own = {path for path, _ in before.items() ^ after.items() if self._how_written(path)}
        return {path: before[path] for path in before.keys() - own} | {path: after[path] for path in after.keys() & own}

    def _is_only_a_way(self, probe: Probe) -> bool:
        """Say whether a folder was named just to reach a file in it, and other rules cover the rest of it."""
        if probe not in self._guesses:
            return False
        folders = glob.glob(probe[1])
        is_covered = all(is_inside(os.path.realpath(folder), self._root) for folder in folders)
        exact = [path for kind, path in (*self._answers, *self._surveys.keys() - self._guesses) if kind != "presence"]
        is_way = any(is_inside(path, folder) for path in (*exact, *self._written) for folder in folders)
        return is_way and (is_covered or len(self._surveys[probe]) > MOST_FILES)

    def _how_written(self, path: str) -> str:
        """Return how the script wrote this path, or the scratch or output folder that holds it."""
        if not self._written:
            return ""
        inner = path = os.path.realpath(path)
        how = self._written.get(path, "")
        while (folder := os.path.dirname(inner)) != inner:
            outer, inner = self._written.get(folder), folder
            how = outer if outer == "scratch" or (outer == "replace" and not how) else how
        return how
