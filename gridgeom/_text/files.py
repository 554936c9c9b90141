"""From bytes to text that is the same whenever it looks the same."""

from __future__ import annotations

import io
import json
import os
import re
import unicodedata
from typing import IO, Any, TypeAlias

from gridgeom._errors import error_at
from gridgeom._limits import check_size

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# What a line feed and a carriage return become when their two bytes are read in the wrong order.
_SWAPPED_LINE_END = re.compile("[\u0a00\u0d00]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
_ODD_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN_ASCII = bytes(range(32, 127)) + b"\t\n"
_ADVICE = (
    'save it as UTF-8, or pass its encoding=, such as "cp1252"; if it is not text, Grid(array) '
    "takes what Pillow or pandas reads from it"
)


class _Clean(str):
    """Text that has been cleaned, and need not be again."""


def read_text(path: Source, *, encoding: str | None = None) -> str:
    r"""Read a file the way every gridgeom reader does.

    Parameters
    ----------
    path
        A path, or a file that is open for reading.
    encoding
        Needed for anything but UTF-8, and UTF-16 or UTF-32 that has a byte order mark or starts
        with an ASCII character.

    Returns
    -------
    str
        The text with ``"\n"`` line ends, composed accents and no byte order mark.

    Examples
    --------
    >>> import io
    >>> read_text(io.BytesIO("ne,s\r\n".encode("utf-16")))
    'ne,s\n'
    """
    return str(read_clean(path, encoding))


def read_clean(path: Source, encoding: str | None) -> str:
    if isinstance(path, (str, os.PathLike)):
        with open(path, "rb") as file:
            check_size(os.fstat(file.fileno()).st_size, "the file")
            return read_clean(file, encoding)
    if not hasattr(path, "read"):
        raise TypeError(f"expected a path or an open file, not {type(path).__name__}")
    if encoding is not None and isinstance(path, io.TextIOBase):
        raise TypeError('this file is open as text, so encoding= has no use; open it with "rb"')
    # A pipe does not tell its size, so it is measured as it comes.
    parts: list[Any] = []
    size = 0
    while part := path.read(1 << 20):
        size += len(part)
        check_size(size, "the file")
        parts.append(part)
    if not parts and isinstance(path, io.IOBase) and path.seekable() and path.tell():
        raise ValueError("the file is at its end; call file.seek(0) before reading it")
    if not parts or isinstance(parts[0], str):
        return clean("".join(parts))
    return clean(_decode(b"".join(parts), encoding))


def _decode(data: bytes, encoding: str | None) -> str:
    name = encoding or json.detect_encoding(data)
    try:
        text = data.decode(name)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(name, "replace")
        before = _LINE_END.sub("\n", before)
        fault = f"byte 0x{error.object[error.start]:02x} of the file is not valid {name}"
        raise error_at(before, len(before), f"{fault}; {_ADVICE}") from None
    has_guessed_order = encoding is None and name in ("utf-16-le", "utf-16-be")
    swapped = _SWAPPED_LINE_END.search(text) if has_guessed_order else None
    if swapped:
        fault = f"the file has no byte order mark, and does not seem to be {name}"
        advice = 'pass its encoding=, such as "utf-16-le", "utf-16-be" or "utf-32-le"'
        raise error_at(text, swapped.start(), f"{fault}; {advice}")
    return text


def clean(text: str) -> str:
    """Remove the differences that a reader cannot see, and refuse what is not text."""
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    if type(text) is _Clean:
        return text
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    # The text is clean already if deleting the plain characters leaves nothing.
    if text.isascii() and not text.encode().translate(None, delete=_PLAIN_ASCII):
        return _Clean(text)
    # Old DOS editors end a file with Ctrl-Z.
    text = text.removesuffix("\x1a")

    text = _LINE_END.sub("\n", text)
    text = _INVISIBLE.sub("", text)
    text = _ODD_SPACE.sub(" ", text)
    found = _NOT_TEXT.search(text)
    if found:
        fault = f"the text has the control character U+{ord(found[0]):04X}"
        raise error_at(text, found.start(), f"{fault}; {_ADVICE}")
    return _Clean(unicodedata.normalize("NFC", text))
