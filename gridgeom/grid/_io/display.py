"""How a grid shows itself as text."""

from typing import Any

import numpy as np

from gridgeom._text import writing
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
    return "\n".join(
        sep.join(
            f"[{cell}]" if flat in marked else f" {cell} "
            for flat, cell in enumerate(row, start=i * len(row))
        ).rstrip()
        for i, row in enumerate(rows)
    )


def picture(grid: Stored, most: int | None = None) -> str:
    frame = grid._frame
    if len(frame.shape) == 3:
        return "\n\n".join(
            f"z={frame.origin[2] + k}\n{writing.picture(texts(grid, most, k), None)}"
            for k in range(frame.shape[0])[: most and _MOST_LAYERS]
        )
    rows = texts(grid, most)
    if frame.stagger is None:
        return writing.picture(rows, None)
    rows = writing.aligned(rows)
    blank = " " * len(max(rows[0], key=len))
    lines = []
    for i, row in enumerate(rows):
        if frame.stagger == 0:
            lines.append(blank * ((i + frame.phase) % 2) + blank.join(row))
        else:
            lines += [
                " ".join(
                    cell if (j + frame.phase) % 2 == low else blank for j, cell in enumerate(row)
                )
                for low in (0, 1)
            ]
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
    shown = sides if most is None else tuple(map(min, sides, (most, most, _MOST_LAYERS)))
    note = "" if shown == sides else f", top left {'x'.join(map(str, shown))} shown"
    return f"{type(grid).__name__}({', '.join(details)}){note}"


def summary(grid: Stored, arguments: dict[str, Any]) -> str:
    return f"{title(grid, arguments, _MOST_IN_REPR)}\n{picture(grid, _MOST_IN_REPR)}"
