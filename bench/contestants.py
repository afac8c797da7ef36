"""Each tool, set up as its expert would."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import workload

PREPARE = f"{sys.executable} prepare.py"
NO_FORK = "env RECOUNTED_NO_FORK=1 recounted"  # as on macOS and Windows


@dataclass(frozen=True)
class Tool:
    project: Callable[[workload.Workload], dict[str, str]]
    build: str
    output: str
    serve: str = ""  # with {port}
    page: str = ""  # the address of the first article in English
    on_code_saved: str = ""  # what must run beside the preview; the benchmark starts it at the moment of the save


TOOLS = {
    "recounted": Tool(workload.recounted, "recounted build", "site", "recounted serve --port {port}", "en/a0/"),
    "no-fork": Tool(workload.recounted, f"{NO_FORK} build", "site", NO_FORK + " serve --port {port}", "en/a0/"),
    "script+hugo": Tool(
        workload.hugo,
        f"{PREPARE} static && hugo --quiet",
        "public",
        "hugo server --renderToMemory --port {port}",
        "a0/",
        f"{PREPARE} static",
    ),
    "script+mkdocs": Tool(
        workload.mkdocs,
        f"{PREPARE} docs && mkdocs build -q",
        "site",
        "mkdocs serve --livereload --watch data -a 127.0.0.1:{port}",
        "en/a0/",
        f"{PREPARE} docs",
    ),
    "quarto": Tool(workload.quarto, "quarto render --quiet", "_site"),
    "floor": Tool(workload.floor, f"{PREPARE} out", "out"),
}
