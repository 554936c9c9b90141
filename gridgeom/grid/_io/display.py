"""How a grid shows itself as text."""

from typing import Any

import numpy as np

from gridgeom._text import writing
from gridgeom.grid._frame import Frame
from gridgeom.grid._stored import Stored

_MOST_LAYERS = 4
_MOST_IN_REPR = 20
_LONGEST_LABEL = 8


def texts(grid: Stored, most: int | None = None, layer: Any = ...) -> writing.Rows:
    """The cells as text, blank where there is none; given ``most``, a short top left corner."""
    array = grid._array[layer][:most, :most]
    rows = writing.cell_texts(array)
    if most:
        if array.dtype.kind == "f":
            rows = [[f"{value:.4g}" for value in row] for row in array.tolist()]
        rows = [[_shortened(cell) for cell in row] for row in rows]
    if grid._exists is not None:
        for i, j in np.argwhere(~grid._exists[layer][:most, :most]).tolist():
            rows[i][j] = " "
    return rows


def _shortened(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_LABEL else cell[: _LONGEST_LABEL - 1] + "…"


def bracketed(grid: Stored, marked: set[int], sep: str) -> str:
    """The cells, with those at some flat indices in brackets."""
    rows = writing.aligned(texts(grid))
    lines = []
    for i, row in enumerate(rows):
        numbered = enumerate(row, start=i * len(row))
        cells = [f"[{cell}]" if flat in marked else f" {cell} " for flat, cell in numbered]
        lines.append(sep.join(cells).rstrip())
    return "\n".join(lines)


def picture(grid: Stored, most: int | None = None) -> str:
    """The cells as they lie; given ``most``, only so many rows and columns."""
    frame = grid._frame
    if len(frame.shape) == 3:
        return _layers(grid, most)
    rows = texts(grid, most)
    if frame.stagger is None:
        return writing.picture(rows, None)
    return _honeycomb(frame, writing.aligned(rows))


def _layers(grid: Stored, most: int | None) -> str:
    frame = grid._frame
    depth = frame.shape[0]
    if most is not None:
        depth = min(depth, _MOST_LAYERS)
    pictures = []
    for layer in range(depth):
        rows = texts(grid, most, layer)
        pictures.append(f"z={frame.origin.z + layer}\n{writing.picture(rows, None)}")
    return "\n\n".join(pictures)


def _honeycomb(frame: Frame[Any], rows: writing.Rows) -> str:
    blank = " " * max(map(len, rows[0]))
    lines = []
    for i, row in enumerate(rows):
        if frame.stagger == 0:
            indent = blank if (i + frame.phase) % 2 else ""
            lines.append(indent + blank.join(row))
        else:
            # A row of flat-top hexes takes two lines. The pushed columns are on the second.
            for pushed in (0, 1):
                cells = [
                    cell if (j + frame.phase) % 2 == pushed else blank for j, cell in enumerate(row)
                ]
                lines.append(" ".join(cells))
    return "\n".join(line.rstrip() for line in lines).strip("\n")


def title(grid: Stored, arguments: dict[str, Any], most: int | None = None) -> str:
    sides = grid._frame.shape[::-1]
    details = ["x".join(map(str, sides)), str(grid._array.dtype)]
    if "scheme" in arguments:
        details.append(arguments["scheme"])
    if any(arguments["origin"]):
        details.append(f"origin={arguments['origin']}")
    if arguments["wrap"]:
        details.append(f"wrap={arguments['wrap']!r}")

    shown = sides
    if most is not None:
        limits = most, most, _MOST_LAYERS
        shown = tuple(map(min, sides, limits))
    note = "" if shown == sides else f", top left {'x'.join(map(str, shown))} shown"
    return f"{type(grid).__name__}({', '.join(details)}){note}"


def summary(grid: Stored, arguments: dict[str, Any]) -> str:
    return f"{title(grid, arguments, _MOST_IN_REPR)}\n{picture(grid, _MOST_IN_REPR)}"
