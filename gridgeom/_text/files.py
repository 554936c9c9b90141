"""From bytes to text that is the same whenever it looks the same."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
import warnings
from typing import IO, TypeAlias

from gridgeom._errors import error_at
from gridgeom._limits import check_size

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
_ODD_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN_ASCII = bytes(range(32, 127)) + b"\t\n"


def read_text(path: Source, *, encoding: str | None = None) -> str:
    r"""Read a file the way every gridgeom reader does.

    Parameters
    ----------
    path
        A path, or a file that is open for reading.
    encoding
        By default a byte order mark decides; without one the file is UTF-8, or, with a
        ``UnicodeWarning``, Windows-1252.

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
    if isinstance(path, (str, os.PathLike)):
        with open(path, "rb") as file:
            check_size(os.fstat(file.fileno()).st_size, "the file")
            return read_text(file, encoding=encoding)
    if not hasattr(path, "read"):
        raise TypeError(f"expected a path or an open file, not {type(path).__name__}")
    # A pipe does not tell its size, so it is measured as it comes.
    parts, size = [], 0
    while part := path.read(1 << 20):
        size += len(part)
        check_size(size, "the file")
        parts.append(part)
    if parts and isinstance(parts[0], str):
        return clean("".join(parts))  # type: ignore[arg-type]
    return clean(_decode(b"".join(parts), encoding))  # type: ignore[arg-type]


def _decode(data: bytes, encoding: str | None) -> str:
    declared = encoding or next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if declared:
        return _decode_as(data, declared)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        text = clean(_decode_as(data, "windows-1252"))
    message = "the file is not UTF-8, so it was read as Windows-1252; name its encoding to be sure"
    warnings.warn(message, UnicodeWarning, stacklevel=4)
    return text


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _LINE_END.sub("\n", data[: error.start].decode(encoding, "replace"))
        raise error_at(
            before,
            len(before),
            f"byte 0x{error.object[error.start]:02x} is not valid {encoding}; "
            "save the file as UTF-8 or name its encoding",
        ) from None


def clean(text: str) -> str:
    """Remove the differences that a reader cannot see, and refuse what is not text."""
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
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
            "UTF-8, or name its encoding (UTF-16 without a byte order mark is 'utf-16-le')",
        )
    return unicodedata.normalize("NFC", text)
