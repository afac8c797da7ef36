"""The command line. Each command imports what it needs, since starting up is most of a quick build."""

import argparse
import gc
import os
import sys
import time
from functools import partial
from typing import NoReturn

from recounted import __version__
from recounted.base.faults import Refusal
from recounted.build import report
from recounted.build.run import build, find_root
from recounted.scripts.progress import Progress


def run(arguments: list[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    options = _parser().parse_args(arguments)
    status = 0
    try:
        options.command(options)
        sys.stdout.flush()
    except Refusal as refusal:
        report.show_faults(refusal.faults)
        errors = sum(fault.is_error for fault in refusal.faults)
        cause = (
            report.count(errors, "error") if errors else f"{report.count(len(refusal.faults), 'warning')} (--strict)"
        )
        report.say(f"Stopped by {cause}. Nothing was changed.")
        status = 1
    except KeyboardInterrupt:
        report.say("Interrupted.")
        status = 130
    except BrokenPipeError:
        pass  # the reader, such as `head`, has all that it wants
    os._exit(status)  # all is written, and taking the interpreter apart would add a tenth to a rebuild


def _parser() -> argparse.ArgumentParser:
    layout = partial(argparse.HelpFormatter, width=100)  # asking the terminal would import a dozen modules
    summary = "Explained articles in which every number is computed."
    parser = argparse.ArgumentParser(prog="recounted", description=summary, formatter_class=layout)
    parser.add_argument("--version", action="version", version=f"recounted {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: object, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, formatter_class=layout)
        added.set_defaults(command=action)
        if name != "new":
            added.add_argument(
                "project", nargs="?", default=".", metavar="PROJECT", help="the folder that holds content/"
            )
        return added

    building = command("build", _build, "write the site")
    building.add_argument("--out", metavar="DIR", help="where to write it (default: PROJECT/site)")
    building.add_argument("--url", default="", help="where it will be published, in place of site.toml's url")
    building.add_argument("--strict", action="store_true", help="make warnings errors")
    building.add_argument("--fresh", action="store_true", help="ignore the cache")
    serving = command("serve", _serve, "preview the site on this machine, and reload it on save")
    serving.add_argument("--port", type=int, metavar="N", help="default: 8000, or the next that is free")
    command("numbers", _numbers, "list every quoted value").add_argument("--json", action="store_true", help="as JSON")
    command("new", _new, "make a small working project").add_argument("folder", metavar="DIR")
    return parser


def _build(options: argparse.Namespace) -> None:
    started, progress = time.perf_counter(), Progress()
    gc.set_threshold(200_000)  # a build makes many small objects and few cycles
    root = find_root(options.project)
    out = os.path.abspath(options.out or os.path.join(options.project, "site"))
    site, changes, written = build(root, out, progress, url=options.url, strict=options.strict, fresh=options.fresh)
    report.show_faults(site.faults)
    report.show_changes(changes)
    work = (
        f"{report.work_done(progress, site.script_count)}, wrote {written} of {report.count(len(site.files), 'file')}"
    )
    report.say(f"Built {report.count(len(site.quotes), 'page')} in {time.perf_counter() - started:.2f} s: {work}.")
    report.say(f"The site is in {_short(os.path.join(out, ''))}. To open it in a browser: {_preview_command(root)}")


def _preview_command(root: str) -> str:
    """A site needs a server: from a file's address, a browser follows no link to a folder and loads no module."""
    is_on_path = os.path.dirname(sys.executable) in os.get_exec_path()
    program = "recounted" if is_on_path else f"{_short(sys.executable)} -m recounted"
    return f"{program} serve" if root == os.getcwd() else f"{program} serve {_short(root)}"


def _short(path: str) -> str:
    path = path.removeprefix(os.path.join(os.getcwd(), ""))
    return f'"{path}"' if " " in path else path


def _serve(options: argparse.Namespace) -> None:
    from recounted.preview.loop import serve

    serve(find_root(options.project), options.port)


def _numbers(options: argparse.Namespace) -> None:
    from recounted.cli import numbers_table

    quotes = numbers_table.all_quotes(find_root(options.project))
    print(numbers_table.as_json(quotes) if options.json else numbers_table.as_table(quotes))


def _new(options: argparse.Namespace) -> None:
    from recounted.cli.new import new_project

    report.show_faults(new_project(options.folder))
    report.say(f"Made {options.folder}. Next: cd {options.folder}, then `recounted serve` or `recounted build`.")
