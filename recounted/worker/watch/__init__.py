"""Notice all that a script's result may rest on, and tell the build.

What passes through Python is seen as it happens. What native code reads is inferred, generously, from the paths that
the script hands over or names. The clock is found in the script's source.
"""

from recounted.worker.watch import files, imports, native, outside


def install() -> None:
    for hooks in (files, imports, native, outside):
        hooks.install()
