"""The command line that the examples share: files, pictures and one-line errors."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable
from typing import IO, Any, NoReturn


class Command(argparse.ArgumentParser):
    def __init__(self, name: str, description: str | None) -> None:
        super().__init__(prog=f"python -m gridgeom.examples.{name}".strip("."))
        self.description = description
        self.name = name or "examples"

    def add_file(self, what: str) -> None:
        self.add_argument("file", metavar="FILE", type=_source, help=f"{what}; - for stdin")
        self.add_argument("--encoding", help="the file's encoding, if it is not UTF-8, -16 or -32")

    def add_plot(self, what: str) -> None:
        self.add_argument("--plot", metavar="FILE", help=f"save a picture of {what}")

    def error(self, message: str) -> NoReturn:
        one_line = " ".join(message.splitlines())
        print(f"{self.name}: error: {one_line}", file=sys.stderr)
        sys.exit(2)

    def run(self, solve: Callable[[argparse.Namespace], None], argv: list[str] | None) -> None:
        # Answers can have more digits than Python prints by default.
        sys.set_int_max_str_digits(0)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")

        arguments = self.parse_args(argv)
        if sys.stdout is None:
            self.error("standard output is closed")
        try:
            solve(arguments)
            sys.stdout.flush()
        except OSError as error:
            if _is_closed_pipe(error):
                _exit_quietly()
            if error.filename:
                self.error(f"{error.filename}: {error.strerror}")
            self.error(str(error))
        except (ValueError, LookupError, OverflowError, ImportError, MemoryError) as error:
            # The library's advice names a keyword argument, which is an option here.
            message = str(error).replace("encoding=", "--encoding")
            # Python's own MemoryError has no message.
            self.error(message or "out of memory")


def _is_closed_pipe(error: OSError) -> bool:
    # Windows reports a closed pipe as EINVAL.
    return error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename


def _exit_quietly() -> NoReturn:
    """Exit without Python's last flush to the closed pipe, which would print an error."""
    devnull = os.open(os.devnull, os.O_WRONLY)
    os.dup2(devnull, sys.stdout.fileno())
    sys.exit(1)


def _source(name: str) -> str | IO[bytes]:
    if name != "-":
        return name
    if sys.stdin is None:
        raise argparse.ArgumentTypeError("standard input is closed")
    return sys.stdin.buffer


def save_plot(path: str, subject: Any, **overlays: Any) -> None:
    # Imported here, because matplotlib is optional.
    from gridgeom import plot

    plot.save(path, subject, **overlays)
