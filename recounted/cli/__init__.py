"""The command line."""

from recounted.cli.commands import run

__all__ = ["run"]
