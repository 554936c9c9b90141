"""The library's own exceptions."""

from __future__ import annotations

from collections.abc import Iterable


class ParseError(ValueError):
    r"""Text that is broken or ambiguous.

    The message says what was found, where, and what would be accepted.

    Attributes
    ----------
    line : int
        The line of the fault, counting from 1.
    column : int
        Its column, counting from 1.

    Examples
    --------
    >>> try:
    ...     Grid.from_text("123\n4x6", dtype=int)
    ... except ParseError as error:
    ...     print(error.line, error.column)
    2 2
    """

    __module__ = "gridgeom"

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.args[0]}"


class TooLargeError(ValueError):
    """A result would pass the size limit, so nothing was allocated.

    Examples
    --------
    >>> SquareCoord(0, 0).disk(10**5)
    Traceback (most recent call last):
    gridgeom.TooLargeError: the disk needs about ...
    """

    __module__ = "gridgeom"


def error_at(text: str, position: int, message: str) -> ParseError:
    """A ParseError for the character at an index into text."""
    line_start = text.rfind("\n", 0, position) + 1
    line = text.count("\n", 0, position) + 1
    column = position - line_start + 1
    return ParseError(message, line, column)


def missing_extra(module: str, package: str, extra: str) -> ImportError:
    return ImportError(
        f"{module} needs {package}, which comes with the {extra!r} extra: "
        f'run pip install ".[{extra}]" in a clone of gridgeom, or pip install {package}',
        name=package,
    )


def excerpt(text: str) -> str:
    """Quote users' text briefly enough for a one-line message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")


def unknown_option(name: str, value: object, valid: Iterable[object]) -> ValueError:
    """The error for an option that takes one of a few values."""
    return ValueError(f"{name} must be one of {', '.join(map(repr, valid))}, not {value!r}")
