"""What a run prints, kept to a size that a page can show."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

HEAD = 8_000  # Characters kept from the start,
TAIL = 2_000  # and from the end.
FLOOD = 1_000_000  # A run that prints more than this is ended.


class Flood(BaseException):
    """Too much was printed. Like Ctrl+C, it passes through a learner's `except Exception`."""


class Output(io.TextIOBase):
    """A stream that keeps the start and the end of what is written to it.

    `listener` hears the start as it is written, so a page can show it while the code still runs.
    """

    def __init__(self, listener: Callable[[str], None] | None = None) -> None:
        self.listener = listener
        self.head = self.tail = ""
        self.written = 0

    def write(self, text: str, /) -> int:
        room = HEAD - len(self.head)
        self.head += text[:room]
        if room and self.listener:
            self.listener(text[:room])
        self.tail = (self.tail + text[room:][-TAIL:])[-TAIL:]
        self.written += len(text)
        if self.written > FLOOD:
            raise Flood
        return len(text)

    def text(self) -> str:
        left_out = self.written - len(self.head) - len(self.tail)
        gap = f"\n… {left_out:,} characters left out …\n" if left_out else ""
        return self.head + gap + self.tail


class _Console(io.TextIOBase):
    """The stream of every run. A logger that kept it from one run still prints in the next."""

    output: Output | None = None

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        return len(text) if self.output is None else self.output.write(text)

    def close(self) -> None:
        """Stay open for the next run."""

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return "utf-8"


_console = _Console()


def shortened(text: str, most: int = TAIL) -> str:
    return text if len(text) <= most else f"{text[:most]} … ({len(text):,} characters in all)"


@contextmanager
def captured(output: Output) -> Iterator[None]:
    """Send all printing to `output`. There is no keyboard, so `input()` finds nothing to read."""
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    outer, _console.output = _console.output, output
    try:
        with redirect_stdout(_console), redirect_stderr(_console):
            yield
    finally:
        sys.stdin, _console.output = keyboard, outer
