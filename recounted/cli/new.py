"""`recounted new`: copy the starter project."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from recounted import __version__
from recounted.base.faults import Fault, Refusal

STARTER = Path(__file__).parent.parent / "starter"
# What shapes the published bytes. Pinned, they make the workflow build what the author saw.
PINNED = ("babel", "jinja2", "markdown", "markdown-it-py", "math-core", "matplotlib", "numpy", "pillow", "pygments")
TO_DO = "to publish, make its wheel here with `pip wheel --no-deps PATH_TO_RECOUNTED`, and commit it"


def new_project(folder: str) -> list[Fault]:
    """Return warnings."""
    target = Path(folder)
    sources = (path for path in STARTER.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    # Hidden files are kept as dot-name, so that git and the packager treat them as any other.
    files = {path.relative_to(STARTER).as_posix().replace("dot-", "."): path.read_bytes() for path in sources}
    files |= _requirements()
    try:
        if target.exists() and any(entry.name not in (".git", ".venv") for entry in target.iterdir()):
            raise Refusal(Fault(folder, 0, "this folder is not empty; name a new one"))
        for name, data in files.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / name).write_bytes(data)
    except OSError as error:
        raise Refusal(Fault(folder, 0, f"cannot write here: {error.strerror}")) from None
    if TO_DO.encode() not in files["requirements.txt"]:
        return []
    return [Fault(str(target / "requirements.txt"), 1, f"GitHub cannot reach this copy of Recounted; {TO_DO}", False)]


def _requirements() -> dict[str, bytes]:
    """Pin Recounted to where this copy came from. Never to its bare name, which on an index may be a stranger's."""
    origin = json.loads(metadata.distribution("recounted").read_text("direct_url.json") or "{}")
    url, files = re.sub(r"^(https?://)[^@/]*@", r"\1", origin.get("url", "")), {}  # less any token
    wheel = Path(url2pathname(urlsplit(url).path))
    if (commit := origin.get("vcs_info")) and not url.startswith("file:"):
        # The workflow has no SSH key. A public repository has the same address over HTTPS.
        url = re.sub(r"^ssh://(?:[^@/]*@)?([^:/]+)(?::\d+)?", r"https://\1", url)
        own = f"recounted @ {commit['vcs']}+{url}@{commit['commit_id']}"
    elif url.startswith("https:"):
        own = f"recounted @ {url}"
    elif wheel.suffix == ".whl" and wheel.is_file():
        own, files = f"./{wheel.name}", {wheel.name: wheel.read_bytes()}
    else:
        own = f"./recounted-{__version__}-py3-none-any.whl  # {TO_DO}"
    pins = [f"{name}=={metadata.version(name)}" for name in PINNED]
    return files | {"requirements.txt": "\n".join([own, *pins, "pytest>=8,<10", ""]).encode()}
