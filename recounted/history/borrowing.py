"""Let a checkout's build use the project's cache, which knows each file by its place in the working tree."""

import copy
import glob
from collections.abc import Iterator
from contextlib import suppress

from recounted.cache.memo import Cache, Entry
from recounted.cache.probes import Probe, Prober
from recounted.cache.store import DamagedCache
from recounted.cache.surveys import summary, surveyed
from recounted.history.checkout import Checkout
from recounted.scripts.inputs import NOT_PATHS


class BorrowingCache(Cache):
    """It is never saved, and leaves the lenders as they were."""

    def __init__(self, lenders: list[Cache], checkout: Checkout) -> None:
        self._lenders, self._checkout = list(map(copy.copy, lenders)), checkout
        super().__init__(checkout.here(lenders[0].root))

    def look_again(self) -> None:
        super().look_again()
        self._show_lenders_the_checkout()

    def start_over(self) -> None:
        super().start_over()
        self._show_lenders_the_checkout()

    def find(self, slot: str, key: str) -> Iterator[Entry]:
        yield from super().find(slot, key)
        for entry in (entry for lender in self._lenders for entry in lender.find(slot, key)):
            probes = (_moved(probe, self._checkout) for probe in entry.answers)
            yield entry._replace(answers={probe: self.prober.ask(probe) for probe in probes})

    def get(self, name: str) -> bytes:
        for lender in self._lenders:
            with suppress(DamagedCache):
                return lender.get(name)
        return super().get(name)

    def _show_lenders_the_checkout(self) -> None:
        for lender in self._lenders:
            lender.prober = _InCheckout(self._checkout, self.prober, lender.outputs())


class _InCheckout(Prober):
    """Answers a question about the working tree as if that held the checkout's files."""

    def __init__(self, checkout: Checkout, own: Prober, outputs: set[str]) -> None:
        super().__init__(outputs)
        self._checkout, self._own = checkout, own

    def _answer(self, kind: str, subject: str) -> str:
        checkout, moved = self._checkout, _moved((kind, subject), self._checkout)
        answer = self._own.ask(moved)  # first, so that the build notices if a script changes it from now on
        if moved == (kind, subject):
            return answer
        # These answers hold paths, or the times of files.
        if kind == "target":
            return checkout.in_working_tree(answer)
        if kind == "status" and checkout.is_unchanged(subject):
            return super()._answer(kind, subject)
        if kind in ("matches", "data", "output"):
            now = surveyed(kind, subject)
            then = {checkout.in_working_tree(path): state for path, state in surveyed(*moved).items()}
            files = then | {path: now[path] for path in then.keys() & now.keys() if checkout.is_unchanged(path)}
            return self.summarise_data(files) if kind == "data" else summary(files)
        return answer


def _moved(probe: Probe, checkout: Checkout) -> Probe:
    kind, subject = probe
    if kind == "matches" and subject.startswith(working := glob.escape(checkout.working)):
        path = checkout.working + subject.removeprefix(working)
        return (kind, glob.escape(checkout.top) + subject.removeprefix(working)) if checkout.holds(path) else probe
    return (kind, checkout.here(subject)) if kind not in NOT_PATHS and checkout.holds(subject) else probe
