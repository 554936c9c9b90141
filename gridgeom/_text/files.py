"""From bytes to text that is the same whenever it looks the same."""

from __future__ import annotations

import io
import os
import re
import unicodedata
from typing import IO, Any, TypeAlias

from gridgeom._errors import ParseError, error_at, warn
from gridgeom._limits import check_size

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252"
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
_ODD_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN_ASCII = bytes(range(32, 127)) + b"\t\n"
_NOT_TEXT_FILES = re.compile(
    rb"\x89PNG|\xff\xd8\xff|II\*\0|P[456]\n(#|\d+ \d+\n)|PK\x03\x04|\xd0\xcf\x11\xe0"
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
        By default it is detected among UTF-8, UTF-16, UTF-32 and, with a ``UnicodeWarning``,
        Windows-1252.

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
    # A pipe does not tell its size, so it is measured as it comes.
    parts, size = [], 0
    while part := path.read(1 << 20):
        size += len(part)
        check_size(size, "the file")
        parts.append(part)
    whole: Any = parts[0][:0].join(parts) if parts else ""  # type: ignore[arg-type]
    return _Clean(clean(whole) if isinstance(whole, str) else _decode(whole, encoding))


def _decode(data: bytes, encoding: str | None) -> str:
    if _NOT_TEXT_FILES.match(data):
        advice = "Grid(array) takes what Pillow or pandas reads from it"
        raise ParseError(f"this is an image or a workbook, not text; {advice}", 1, 1)
    name = encoding or _detect(data)
    try:
        text = clean(data.decode(name))
    except UnicodeDecodeError as error:
        before = _LINE_END.sub("\n", data[: error.start].decode(name, "replace"))
        fault = f"byte 0x{error.object[error.start]:02x} is not valid {name}"
        raise error_at(
            before, len(before), f"{fault}; save the file as UTF-8 or pass encoding="
        ) from None
    if name != encoding and name == "Windows-1252" and not data.isascii():
        warn(
            "the file is not UTF-8, so it was read as Windows-1252; pass encoding= to be sure",
            UnicodeWarning,
        )
    return text


def _detect(data: bytes) -> str:
    import chardet  # Importing it takes longer than importing the rest of gridgeom.

    # chardet forgives a last character that is cut short, so the file's start is put after it.
    whole = data + data[:4]
    found = chardet.detect(whole, max_bytes=len(whole) + 1, include_encodings=_ENCODINGS.split())
    # It has no answer for control characters, which clean reports with their place.
    return found["encoding"] or "utf-8"


def clean(text: str) -> str:
    """Remove the differences that a reader cannot see, and refuse what is not text."""
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    if type(text) is _Clean:
        return text
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if text.isascii() and not text.encode().translate(None, _PLAIN_ASCII):
        return text
    # Old DOS editors end a file with Ctrl-Z.
    text = _LINE_END.sub("\n", text.removesuffix("\x1a"))
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text))
    if found := _NOT_TEXT.search(text):
        raise error_at(
            text,
            found.start(),
            f"found the control character U+{ord(found[0]):04X}; save the file as plain text in "
            "UTF-8, or pass encoding= (UTF-16 without a byte order mark is 'utf-16-le')",
        )
    return unicodedata.normalize("NFC", text)
