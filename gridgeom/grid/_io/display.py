"""How a grid shows itself in a terminal and in a notebook."""

from html import escape
from typing import Any

import numpy as np

from gridgeom._arrays.exact import Integers
from gridgeom._text import writing
from gridgeom.grid._frame import Frame
from gridgeom.grid._stored import Stored

_MOST_LAYERS = 4
_MOST_IN_REPR = 20
_MOST_IN_HTML = 40
_LONGEST_LABEL = 8


def drawn_at(frame: Frame[Any], a: Integers, b: Integers) -> tuple[Any, Any]:
    """Where an offset lies in a drawing in which cells that share an edge are 1 apart."""
    (y, x), (row_spacing, column_spacing) = frame.halves(a, b), frame.spacing
    return x * column_spacing / 2, y * row_spacing / 2


def outline(frame: Frame[Any]) -> list[tuple[float, float]]:
    """A cell's corners in the drawing, about its center."""
    scale = frame.lattice.corner_scale
    return [drawn_at(frame, a / scale, b / scale) for a, b in frame.lattice.corners]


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


def _title(grid: Stored, arguments: dict[str, Any], most: int) -> str:
    sides = grid._frame.shape[::-1]
    details = ["x".join(map(str, sides)), str(grid._array.dtype)]
    if "scheme" in arguments:
        details.append(arguments["scheme"])
    if any(arguments["origin"]):
        details.append(f"origin={arguments['origin']}")
    if arguments["wrap"]:
        details.append(f"wrap={arguments['wrap']!r}")
    shown = tuple(map(min, sides, (most, most, _MOST_LAYERS)))
    note = "" if shown == sides else f", top left {'x'.join(map(str, shown))} shown"
    return f"{type(grid).__name__}({', '.join(details)}){note}"


def summary(grid: Stored, arguments: dict[str, Any]) -> str:
    return f"{_title(grid, arguments, _MOST_IN_REPR)}\n{picture(grid, _MOST_IN_REPR)}"


def html(grid: Stored, arguments: dict[str, Any]) -> str:
    frame, rows = grid._frame, texts(grid, _MOST_IN_HTML)
    unit = max(26, 12 + 8 * max(len(cell) for row in rows for cell in row))
    corners = np.array(outline(frame)) * unit
    cells, points = [], []
    for i, row in enumerate(rows):
        for j, text in enumerate(row):
            x, y = (unit * part for part in drawn_at(frame, *frame.to_offset(i, j)))
            points.append(corners + np.array([x, y]))
            if grid._exists is None or grid._exists[i, j]:
                path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points[-1])
                cells.append(
                    f"<g><title>{tuple(frame.coord(i, j))}</title>"
                    f'<polygon points="{path}" fill="#8881" stroke="#888"/>'
                    f'<text x="{x:.1f}" y="{y:.1f}" dy=".35em">{_as_html_text(text)}</text></g>'
                )
    left, top = np.min(points, axis=(0, 1)) - 1
    width, height = np.ptp(points, axis=(0, 1)) + 2
    return (
        f"<div><code>{escape(_title(grid, arguments, _MOST_IN_HTML))}</code><br>"
        f'<svg width="{width:.0f}" viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}" '
        'style="max-width:100%;font:13px monospace" text-anchor="middle" fill="currentColor" '
        f'class="tex2jax_ignore mathjax_ignore">{"".join(cells)}</svg></div>'
    )


def _as_html_text(text: str) -> str:
    return escape("".join(char if char >= " " else "\ufffd" for char in text))
