"""The `cutline` command. Each module adds its own subcommands, and sets `run` on them."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from cutline.errors import CutlineError

from . import analyze, build, check

_MODULES = (build, analyze, check)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Bad input gets one message, and no traceback."""
    parser = ArgumentParser(prog="cutline", description="Choose a threshold from what errors cost.")
    subcommands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for module in _MODULES:
        module.add_commands(subcommands)
    options = parser.parse_args(arguments)
    try:
        return int(options.run(options) or 0)
    except (CutlineError, OSError) as error:
        print(f"cutline: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
