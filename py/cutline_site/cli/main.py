"""The `cutline` command. Each module adds its own subcommands, and sets `run` on them."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from io import TextIOWrapper

from cutline.errors import CutlineError

from . import analyze, apply, build, check

_MODULES = (build, analyze, check, apply)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Bad input gets one message, and no traceback."""
    if isinstance(sys.stdout, TextIOWrapper):  # A pipe's encoding may lack the letters of a label.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = ArgumentParser(prog="cutline", description="Choose a threshold from what errors cost.")
    subcommands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for module in _MODULES:
        module.add_commands(subcommands)
    options = parser.parse_args(arguments)
    try:
        status = int(options.run(options) or 0)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        return 141  # As a shell reports a program that SIGPIPE ended.
    except (CutlineError, OSError) as error:
        print(f"cutline: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
