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
        print(f"{self.name}: error: {' '.join(message.splitlines())}", file=sys.stderr)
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
            # Windows reports a closed pipe as EINVAL.
            if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:
                # The reader has seen enough. Keep Python from flushing to it again at exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                sys.exit(1)
            self.error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        except (ValueError, LookupError, OverflowError, ImportError, MemoryError) as error:
            self.error(str(error).replace("encoding=", "--encoding") or "out of memory")


def _source(name: str) -> str | IO[bytes]:
    if name == "-" and sys.stdin is None:
        raise argparse.ArgumentTypeError("standard input is closed")
    return sys.stdin.buffer if name == "-" else name


def save_plot(path: str, subject: Any, **overlays: Any) -> None:
    # Imported here, because matplotlib is optional.
    from gridgeom import plot

    plot.save(path, subject, **overlays)
