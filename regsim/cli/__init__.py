"""The `regsim` command."""

from regsim.cli.commands import main

__all__ = ["main"]
