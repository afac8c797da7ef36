"""The command line. What only some commands need is imported lazily, since starting up is most of a quick build."""

import argparse
import gc
import os
import re
import shlex
import sys
import time
from typing import NoReturn

from recounted import __version__
from recounted.base.faults import Fault, Refusal
from recounted.build import output, report
from recounted.build.builder import Builder, Built, project_root
lazy from recounted.build.differences import Change
lazy from recounted.cli import numbers_table, reviews
lazy from recounted.cli.diff_page import as_html
lazy from recounted.cli.new import new_project
lazy from recounted.history.diff import diff
lazy from recounted.history.translations import translations
lazy from recounted.preview.loop import serve


def run(arguments: list[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    gc.set_threshold(100_000)  # a build makes many small records and few cycles
    status = main(arguments)
    os._exit(status)  # all is written, and taking the interpreter apart would add a tenth to a rebuild


def main(arguments: list[str] | None = None) -> int:
    """Return the exit status."""
    options = _parser().parse_args(arguments)
    try:
        status = options.command(options) or 0
        sys.stdout.flush()
    except Refusal as refusal:
        report.show_faults(refusal.faults)
        errors, warnings = sum(fault.is_error for fault in refusal.faults), len(refusal.faults)
        cause = report.count(errors, "error") if errors else f"{report.count(warnings, 'warning')} (--strict)"
        report.say(f"Stopped by {cause}. {refusal.aftermath}")
        return 1
    except KeyboardInterrupt:
        report.say("Interrupted.")
        return 130
    except BrokenPipeError:
        return 0  # the reader, such as `head`, has all that it wants
    return status


def _parser() -> argparse.ArgumentParser:
    summary = "Explained articles in which every number is computed."
    parser = argparse.ArgumentParser(prog="recounted", description=summary)
    parser.add_argument("--version", action="version", version=f"recounted {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: object, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(command=action)
        folder = "the folder that holds content/"
        if name in ("diff", "translations"):
            added.add_argument("--project", default=".", metavar="DIR", help=folder)
            added.add_argument("--markdown", action="store_true", help="as Markdown, for a pull request's summary")
        elif name != "new":
            added.add_argument("project", nargs="?", default=".", metavar="PROJECT", help=folder)
        return added

    building = command("build", _build, "write the site")
    building.add_argument("--out", metavar="DIR", help="where to write it (default: PROJECT/site)")
    building.add_argument("--url", default="", help="where it will be published, in place of site.toml's url")
    building.add_argument("--strict", action="store_true", help="make warnings errors")
    building.add_argument("--fresh", action="store_true", help="ignore the cache")
    serving = command("serve", _serve, "preview the site on this machine, and reload it on save")
    serving.add_argument("--port", type=int, metavar="N", help="default: 8000, or the next that is free")
    command("numbers", _numbers, "list every quoted value").add_argument("--json", action="store_true", help="as JSON")
    comparing = command("diff", _diff, "list the sentences and figures that differ from those of a git commit")
    comparing.add_argument("ref", nargs="?", default="HEAD", metavar="REF", help="the commit (default: HEAD)")
    comparing.add_argument("--html", metavar="FILE", help="also write a page, with old and new figures side by side")
    translating = command("translations", _translations, "list the translations that are missing or behind")
    translating.add_argument("--check", action="store_true", help="exit with 1 if there are any")
    command("new", _new, "make a small working project").add_argument("folder", metavar="DIR")
    return parser


def _build(options: argparse.Namespace) -> None:
    def publish(built: Built) -> tuple[Built, int, list[Change]]:
        return built, built.check(strict=options.strict).write(out), built.take_changes()

    started, out = time.perf_counter(), os.path.abspath(options.out or os.path.join(options.project, "site"))
    with Builder(options.project, fresh=options.fresh) as builder:
        output.check_folder(out, builder.root)  # now, rather than after a long build
        with report.showing_progress(lambda patience: builder.progress.status(patience)):
            built, written, changes = builder.build_and(publish, url=options.url)
    report.show_faults(built.faults)
    report.show_changes(changes)
    pages, files = report.count(len(built.site.quotes), "page"), report.count(len(built.site.files), "file")
    work = report.work_done(builder.progress, built.site.script_count)
    report.say(f"Built {pages} in {time.perf_counter() - started:.2f} s: {work}, wrote {written} of {files}.")
    command = _preview_command(builder.root)
    report.say(f"The site is in {_short(os.path.join(out, ''))}. To open it in a browser: {command}")


def _preview_command(root: str) -> str:
    """A site needs a server: from a file's address, a browser follows no link to a folder and loads no module."""
    is_on_path = os.path.dirname(sys.executable) in os.get_exec_path()
    program = "recounted" if is_on_path else f"{_short(sys.executable)} -m recounted"
    return f"{program} serve" if root == os.getcwd() else f"{program} serve {_short(root)}"


def _short(path: str) -> str:
    """Return a path as it would be typed."""
    path = path.removeprefix(os.path.join(os.getcwd(), ""))
    if re.fullmatch(r"[\w./\\:-]+", path):
        return path
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(path)


def _serve(options: argparse.Namespace) -> None:
    serve(options.project, options.port)


def _numbers(options: argparse.Namespace) -> None:
    with Builder(options.project) as builder:
        quotes = builder.build_and(lambda built: built.check().quotes)
    print(numbers_table.as_json(quotes) if options.json else numbers_table.as_table(quotes))


def _diff(options: argparse.Namespace) -> None:
    with Builder(options.project) as builder, report.showing_progress(lambda wait: builder.progress.status(wait)):
        found = diff(builder, options.ref)
    write = reviews.as_markdown if options.markdown else reviews.as_text
    print(write(reviews.diff_heading(found), reviews.diff_lines(found)), flush=True)
    if options.html:
        try:
            with open(options.html, "w", encoding="utf-8", errors="replace") as file:
                file.write(as_html(found))
        except OSError as error:
            raise Refusal(Fault(options.html, 0, f"cannot write here: {error.strerror}")) from None


def _translations(options: argparse.Namespace) -> int:
    found = translations(project_root(options.project))
    write = reviews.as_markdown if options.markdown else reviews.as_text
    print(write(reviews.translations_heading(found), reviews.translations_lines(found)))
    return int(options.check and bool(found.behind or found.missing))


def _new(options: argparse.Namespace) -> None:
    report.show_faults(new_project(options.folder))
    folder = _short(options.folder)
    report.say(f"Made {options.folder}. Next: cd {folder}, then `recounted serve` or `recounted build`.")
