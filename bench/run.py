"""Time each tool on the same articles and edits, interleaved, and print a table of medians."""

import argparse
import re
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import measure
from analyses import ANALYSES, FIGURE_MARK, VALUE_MARK
from contestants import TOOLS, Tool
from workload import PROSE_MARK, Workload


@dataclass(frozen=True)
class Edit:
    mark: str  # it ends in a digit, which the edit raises
    files: str  # a pattern for those of the first article that hold it
    output: str  # the published files that must follow
    figure: int | None = None  # the one that must follow in a preview


EDITS = {
    "prose edit": Edit(PROSE_MARK, r"(a0/en\.md|a0\.en\.md|en/a0\.q?md)$", "*.html"),
    "figure edit": Edit(FIGURE_MARK, r"(a0/figures/f1\.py|a0\.qmd)$", "*.svg", figure=1),
    "value edit": Edit(VALUE_MARK, r"(a0/values\.py|a0\.qmd)$", "*.html", figure=9),
}
# A preview may write a reworded paragraph alone, but a new heading needs the whole page and its contents.
PREVIEW_EDITS = EDITS | {"heading edit": Edit("## Part 0", EDITS["prose edit"].files, "*.html")}


@dataclass(frozen=True)
class Checkout:
    tool: Tool
    root: Path
    names: list[str]

    def save(self, edit: Edit) -> None:
        for path in (self.root / name for name in self.names if re.search(edit.files, name)):
            text = re.sub(rf"(?<={edit.mark[:-1]})\d+", lambda n: str(int(n[0]) + 1), path.read_text("utf-8"), count=1)
            path.write_text(text, "utf-8")

    def published(self, pattern: str) -> set[bytes]:
        return {path.read_bytes() for path in (self.root / self.tool.output).rglob(pattern)}


def check_out(tool: Tool, work: Workload, root: Path) -> Checkout:
    files = tool.project(work)
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return Checkout(tool, root, list(files))


def time_build(checkout: Checkout, edit: Edit | None) -> float | None:
    if not edit:
        return measure.seconds_to_run(checkout.tool.build, checkout.root)
    if not (before := checkout.published(edit.output)):
        return None
    checkout.save(edit)
    seconds = measure.seconds_to_run(checkout.tool.build, checkout.root)
    if checkout.published(edit.output) == before:
        raise SystemExit(f"{checkout.tool.build}: the site did not change")
    return seconds


def time_save_to_served(checkout: Checkout, edit: Edit, page: str) -> float:
    def look() -> list[str]:
        article = "".join(re.findall(r"<article.*</article>", measure.fetch(page), re.DOTALL))
        text = [re.sub("<[^>]*>", "", article)] if edit.output == "*.html" else []
        return text + ([] if edit.figure is None else [measure.fetch_figure(page, edit.figure)])

    time.sleep(2)  # as between an author's saves, the last rebuild is over
    before = look()
    start = time.perf_counter()
    checkout.save(edit)
    if edit.figure is not None and checkout.tool.on_code_saved:
        subprocess.run(checkout.tool.on_code_saved, shell=True, cwd=checkout.root, check=True)
    measure.wait_until(lambda: all(now and now != then for now, then in zip(look(), before, strict=True)))
    return time.perf_counter() - start


def one_run(names: list[str], work: Workload, folder: Path, *, with_previews: bool) -> Iterator[tuple[str, str, float]]:
    checkouts = {name: check_out(TOOLS[name], work, folder / name) for name in names}
    for row, edit in ({"cold": None, "no change": None} | EDITS).items():
        for name, checkout in checkouts.items():
            if (seconds := time_build(checkout, edit)) is not None:
                yield row, name, seconds
    for name, checkout in checkouts.items():
        if with_previews and checkout.tool.serve:
            with measure.previewing(checkout.tool.serve, checkout.root, checkout.tool.page) as (page, pid):
                for row, edit in PREVIEW_EDITS.items():
                    yield f"preview: {row}", name, time_save_to_served(checkout, edit, page)
                yield "preview: peak MB", name, measure.largest_process(pid)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", nargs="+", choices=TOOLS)
    parser.add_argument("--articles", type=int, default=1)
    parser.add_argument("--workload", choices=ANALYSES, default="plain")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--builds-only", action="store_true", help="leave out the previews and memory")
    options = parser.parse_args()
    work = Workload(options.articles, ANALYSES[options.workload])
    results: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(options.runs):
        with tempfile.TemporaryDirectory() as folder:
            rows = one_run(options.tools, work, Path(folder), with_previews=not options.builds_only)
            for row, name, figure in rows:
                results[row][name].append(figure)
    for name in () if options.builds_only else options.tools:
        with tempfile.TemporaryDirectory() as folder:
            check_out(TOOLS[name], work, Path(folder))
            results["cold: peak MB"][name].append(measure.peak_megabytes(TOOLS[name].build, Path(folder)))
    print("| |", " | ".join(options.tools), "|\n|---|" + "--:|" * len(options.tools))
    for row, figures in results.items():
        places = 0 if row.endswith("MB") else 3
        cells = [f"{statistics.median(figures[name]):.{places}f}" if name in figures else "" for name in options.tools]
        print(f"| {row} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
