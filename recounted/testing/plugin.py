"""What pytest loads in every run, so the rest of Recounted is imported only once a test or an option asks for it.

Not with `lazy import`: pytest looks at every name in a plugin, which would load them all.
"""

from __future__ import annotations  # pytest 8.3 and earlier evaluate them, and would miss Page and Project

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from recounted.testing.page import Page
    from recounted.testing.project import Project

PROJECTS = pytest.StashKey["_Projects"]()
NO_PROJECT = "there is no content/site.toml in {} or above it, so there is no project to test"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("recounted")
    group.addoption("--quoted", action="store_true", help="list the quoted values that no passing test has checked")
    group.addoption(
        "--quoted-fail-under",
        type=float,
        metavar="PERCENT",
        help="the same, and fail if less than this share is checked",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.stash[PROJECTS] = projects = _Projects()
    config.pluginmanager.register(projects, "recounted-projects")
    config.add_cleanup(projects.close)
    if not hasattr(config, "workerinput"):  # xdist's workers only pass their reports on
        config.pluginmanager.register(_Summary(config, projects), "recounted-summary")


@pytest.fixture(scope="session")
def quoted(pytestconfig: pytest.Config) -> Callable[..., Page]:
    """`quoted("growth")` gives a page of the project that the test file is in: its `values`, and `check(…)`."""
    return pytestconfig.stash[PROJECTS].page


def _project_above(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / "content/site.toml").is_file()), None)


class _Projects:
    """Builds each project once, and puts what a test did with it on the test's reports."""

    def __init__(self) -> None:
        self._built: dict[Path, Project] = {}
        self._stack = ExitStack()
        self._test_file = Path()
        self._checked: list[list[str]] = []  # by the running test: each is a project's root, and a path in its values
        self._faults: dict[str, list[str]] = {}

    def get(self, root: Path) -> Project:
        from recounted.testing.project import opened

        if root not in self._built:
            self._built[root] = self._stack.enter_context(opened(root))
        return self._built[root]

    def close(self) -> None:
        self._stack.close()

    def page(self, name: str, *, rel: float = 1e-9, abs: float = 1e-12) -> Page:
        from recounted.testing.agreement import Tolerance
        from recounted.testing.page import Page

        if not (root := _project_above(self._test_file.parent)):
            pytest.fail(NO_PROJECT.format(self._test_file.parent), pytrace=False)
        if (project := self.get(root)).errors:
            self._faults[str(root)] = project.errors
            pytest.fail("the project does not build; its messages are at the end", pytrace=False)
        __tracebackhide__ = True
        return Page(project, name, Tolerance(rel, abs), lambda path: self._checked.append([str(root), *path]))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> None:
        self._test_file, self._checked, self._faults = item.path, [], {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        if call.when == "teardown":  # xdist carries a report's attributes to the main process
            report.quoted = {"folder": str(self._test_file.parent), "checked": self._checked, "faults": self._faults}
        return report


class _Summary:
    """Ends the run with the messages of a failed build, and with the coverage if it is asked for."""

    def __init__(self, config: pytest.Config, projects: _Projects) -> None:
        self._config, self._projects = config, projects
        self._least: float | None = config.getoption("quoted_fail_under")
        self._folders: set[str] = set()  # of the tests that ran
        self._not_passed: set[str] = set()
        self._checked: dict[str, set[tuple[str, ...]]] = defaultdict(set)  # by project
        self._faults: dict[str, list[str]] = {}
        self._lines: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not report.passed:
            self._not_passed.add(report.nodeid)
        if record := getattr(report, "quoted", None):
            self._folders.add(record["folder"])
            self._faults |= record["faults"]
            for root, *path in [] if report.nodeid in self._not_passed else record["checked"]:
                self._checked[root].add(tuple(path))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        is_asked = self._config.getoption("quoted") or self._least is not None
        has_run = session.exitstatus in (0, 1, pytest.ExitCode.NO_TESTS_COLLECTED)
        if is_asked and has_run and not self._config.getoption("collectonly"):
            shares = list(self._measure())
            if self._least is not None and min(shares) < self._least:
                self._lines.append(f"That is less than --quoted-fail-under={self._least:g} asks for.")
                session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for root, errors in self._faults.items():
            terminalreporter.section(f"{Path(root).name} does not build", red=True)
            terminalreporter.line("\n".join(errors))
        if self._lines:
            terminalreporter.section("quoted values")
            terminalreporter.line("\n".join(self._lines))

    def _measure(self) -> Iterator[float]:
        """Yield the percentage that is checked, for each project that holds a test of this run."""
        from recounted.testing.coverage import measure

        here = self._config.invocation_params.dir
        roots = sorted({root for folder in self._folders or [here] if (root := _project_above(Path(folder)))})
        if not roots:
            self._lines.append(NO_PROJECT.format(here))
            yield 0
        for root in roots:
            if errors := self._faults.get(str(root)) or self._projects.get(root).errors:
                self._faults[str(root)] = errors
                yield 0
                continue
            coverage = measure(self._projects.get(root), self._checked[str(root)])
            self._lines += coverage.lines(here, f" in {root.name}" * (len(roots) > 1))
            yield coverage.percentage
