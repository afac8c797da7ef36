"""The site builds with no warning, and its front page lists both pieces."""

import subprocess
import sys
from pathlib import Path


def test_a_strict_build(tmp_path):
    command = [sys.executable, "-m", "recounted", "build", Path(__file__).parent.parent, "--strict", "--out", tmp_path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    front = (tmp_path / "en/index.html").read_text("utf-8")
    assert front.index("The break that you went looking for") < front.index("Jobs go quickly")
