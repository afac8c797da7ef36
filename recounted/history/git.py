"""Ask git. Nothing here writes to the repository, its index or its working tree."""

import os
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass

from recounted.base.faults import Fault, Refusal

DEEPEN = "run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`"


@dataclass(frozen=True)
class Repository:
    top: str

    @staticmethod
    def around(folder: str) -> Repository:
        done = _run(folder, ["rev-parse", "--show-toplevel"])
        if b"not a git repository" in done.stderr:
            raise refusal("this project is in no git repository, so it has no history; run `git init`, and commit it")
        return Repository(os.path.realpath(os.fsdecode(_output(done).rstrip(b"\r\n"))))

    def ask(self, *arguments: str, stdin: bytes = b"", index: str = "") -> bytes:
        """`index` is a file to use in place of the repository's own."""
        return _output(_run(self.top, list(arguments), stdin, index))

    def paths(self, command: str, *arguments: str) -> set[str]:
        """Return the files that a command lists, as whole paths."""
        names = self.ask(command, "-z", *arguments).split(b"\0")
        return {os.path.normpath(os.path.join(self.top, os.fsdecode(name))) for name in names if name}

    @property
    def is_shallow(self) -> bool:
        return self.ask("rev-parse", "--is-shallow-repository").strip() == b"true"

    def commit(self, ref: str) -> str:
        done = _run(self.top, ["rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"])
        if done.returncode == 0:
            return done.stdout.decode().strip()
        if ref == "HEAD":
            raise refusal("this repository has no commit yet; commit the project first")
        advice = f"this clone is shallow, so {DEEPEN}" if self.is_shallow else "name a branch, a tag or a commit"
        raise refusal(f"there is no commit {ref!r}; {advice}")

    def blobs(self, names: Iterable[str]) -> dict[str, bytes]:
        names, found, start = list(names), {}, 0
        output = self.ask("cat-file", "--batch=%(objectsize)", stdin="".join(f"{name}\n" for name in names).encode())
        for name in names:
            body = output.index(b"\n", start) + 1
            end = body + int(output[start:body])
            found[name], start = output[body:end], end + 1
        return found


def refusal(message: str) -> Refusal:
    return Refusal(Fault("git", 0, message))


def _run(folder: str, arguments: list[str], stdin: bytes = b"", index: str = "") -> subprocess.CompletedProcess[bytes]:
    environment = os.environ | {"LC_ALL": "C"} | ({"GIT_INDEX_FILE": index} if index else {})
    try:
        return subprocess.run(["git", *arguments], cwd=folder, env=environment, input=stdin, capture_output=True)
    except FileNotFoundError:
        raise refusal("it is not installed, or not on PATH") from None


def _output(done: subprocess.CompletedProcess[bytes]) -> bytes:
    if done.returncode:
        raise refusal(done.stderr.decode(errors="replace").strip())
    return done.stdout
