"""Grids as ``.npz`` files. The manual describes the format."""

import io
import math
import os
import shutil
import tokenize
import uuid
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np

from gridgeom._arrays.convert import Array
from gridgeom._arrays.exact import as_integers
from gridgeom._arrays.values import zeroed
from gridgeom._errors import TooLargeError
from gridgeom._limits import check_size

BinaryFile: TypeAlias = str | os.PathLike[str] | IO[bytes]

# It rises whenever an earlier release would misread a file, or would lose part of it.
_FORMAT = 1
_NAMES = "format", "kind", "values", "text", "mask", "origin", "wrap", "scheme"
# What zipfile, zlib and numpy raise for bytes that are not what they should be.
_DAMAGE = (
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
    tokenize.TokenError,
    zipfile.BadZipFile,
    zlib.error,
)


def write(file: BinaryFile, kind: str, arguments: dict[str, Any]) -> None:
    """Save a grid, given its class's name and its constructor's arguments."""
    origin = as_integers(arguments["origin"])
    mask = arguments["mask"]
    # What load would refuse for its size must not be written.
    check_size(arguments["array"].nbytes, "the grid in this file")
    array = zeroed(arguments["array"], mask)
    entries = {
        "format": _FORMAT,
        "kind": kind,
        "values": _storable(array),
        "text": "variable" if array.dtype.kind == "T" else "",
        "mask": np.broadcast_to(True, array.shape) if mask is None else mask,
        "origin": origin.astype(str) if origin.dtype == object else origin,
        "wrap": arguments["wrap"] or "",
        "scheme": arguments.get("scheme", ""),
    }
    # zipfile goes back to rewrite its headers, which a file that is open for appending cannot do.
    archive = io.BytesIO()
    np.savez_compressed(archive, **entries)
    if not isinstance(file, (str, os.PathLike)):
        file.write(archive.getvalue())
        return
    try:
        _replace(Path(file).resolve(), archive.getvalue())
    except OSError as error:
        # The error may name the draft, of which the caller knows nothing.
        raise OSError(error.errno, error.strerror, os.fspath(file)) from None


def _replace(path: Path, data: bytes) -> None:
    """Write a draft, which takes the old file's place only once it is whole."""
    if path.exists():
        if not path.is_file():
            raise ValueError(f"{path} is not a plain file; to write to it, pass it open")
        # Renaming asks only for the folder's permission, so this asks for the file's.
        path.open("ab").close()
    draft = path.with_name(f".{uuid.uuid4().hex}.npz")
    try:
        with open(draft, "xb") as opened:
            if path.exists():
                shutil.copymode(path, draft)
            opened.write(data)
            opened.flush()
            os.fsync(opened.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _storable(array: Array) -> Array:
    """The values in a type that numpy saves without pickling."""
    if array.dtype.kind == "T" and not hasattr(array.dtype, "na_object"):
        width = max(int(np.strings.str_len(array).max()), 1)
        check_size(array.size * width * 4, "the text")
        fixed = array.astype(f"U{width}")
        if fixed.tolist() == array.tolist():
            return fixed
    if array.dtype.hasobject:
        raise TypeError(
            f"cells of type {array.dtype} cannot be saved without pickle; turn them into numbers "
            "or plain text with grid.map, or pickle the grid"
        )
    return array


def read(file: BinaryFile, classes: dict[str, Any]) -> Any:
    """The grid in a file, as one of these classes, which are given by name."""
    if isinstance(file, (str, os.PathLike)):
        with open(file, "rb") as opened:
            return read(opened, classes)
    if not getattr(file, "seekable", lambda: True)():
        raise ValueError(
            "a grid file is not read in order; for a pipe, load io.BytesIO(pipe.read())"
        )
    if isinstance(file, io.TextIOBase):
        raise TypeError('a grid file is binary; open it with mode "rb"')

    start = file.read(4)
    is_zip = start == b"PK\x03\x04"
    if not start and file.tell():
        raise ValueError("the file is at its end; call file.seek(0) before loading what was saved")
    try:
        entries = _entries(file) if is_zip else {}
        if entries and entries["format"] <= _FORMAT:
            return _grid(entries, classes)
    except TooLargeError:
        raise
    except _DAMAGE as error:
        raise ValueError(f"this grid file is damaged: {error!r}") from error
    if entries:
        raise ValueError(
            f"this grid file has format {entries['format']}, from a later gridgeom; upgrade to "
            "open it"
        )
    raise ValueError(
        "this is not a file from grid.save; Grid.read reads text, and Grid(array) takes what "
        "np.load reads"
    )


def _entries(file: IO[bytes]) -> dict[str, Array]:
    """The arrays by name: none if the archive is not ours, and only its format if that is later."""
    with zipfile.ZipFile(file) as archive:
        if not {"format.npy", "kind.npy"} <= set(archive.namelist()):
            return {}
        number = _array(archive, "format")
        if number.shape or number.dtype.kind not in "iu" or number < 1:
            raise ValueError(f"its format is {number!r}")
        if number > _FORMAT:
            return {"format": number}
        return {name: _array(archive, name) for name in _NAMES}


def _array(archive: zipfile.ZipFile, name: str) -> Array:
    """Read an entry's header first, since numpy allocates whatever that asks for."""
    member = archive.getinfo(f"{name}.npy")
    with archive.open(member) as entry:
        version = np.lib.format.read_magic(entry)
        if version == (1, 0):
            shape, _, dtype = np.lib.format.read_array_header_1_0(entry)
        else:
            shape, _, dtype = np.lib.format.read_array_header_2_0(entry)
        nbytes = math.prod(shape) * dtype.itemsize
        if entry.tell() + nbytes != member.file_size or dtype.hasobject:
            raise ValueError(f"{name} is not the plain array that its header describes")
        check_size(nbytes, "the grid in this file")
        entry.seek(0)
        array: Array = np.lib.format.read_array(entry, allow_pickle=False)
    return array


def _grid(entries: dict[str, Array], classes: dict[str, Any]) -> Any:
    values = entries["values"]
    kind = entries["kind"].item()
    if entries["text"].item():
        values = values.astype(np.dtypes.StringDType())
    origin = [int(part) if isinstance(part, str) else part for part in entries["origin"].tolist()]
    scheme = [entries["scheme"].item()] if kind == "HexGrid" else []
    wrap = entries["wrap"].item() or None
    return classes[kind](values, *scheme, origin=origin, wrap=wrap, mask=entries["mask"])
