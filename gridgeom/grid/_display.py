"""How a grid shows itself in a terminal and in a notebook."""

from __future__ import annotations

import math
from html import escape
from typing import Any

import numpy as np

from gridgeom._core.exact import Whole
from gridgeom._text import writing
from gridgeom.grid._cells import Cells
from gridgeom.grid._frame import Frame

_MOST_IN_REPR = 20
_MOST_IN_HTML = 40
_LONGEST_LABEL = 8


def drawn_at(frame: Frame[Any], a: Whole, b: Whole) -> tuple[Any, Any]:
    """Where an offset lies in a drawing in which cells that share an edge are 1 apart."""
    x, y = frame.on_paper(a, b)
    line_spacing = math.sqrt(3) / 2
    return (
        x * (line_spacing if frame.column_stagger else 1) / 2,
        y * (line_spacing if frame.row_stagger else 1) / 2,
    )


def outline(frame: Frame[Any]) -> list[tuple[float, float]]:
    """A cell's corners in the drawing, about its center."""
    scale = frame.lattice.corner_scale
    return [drawn_at(frame, a / scale, b / scale) for a, b in frame.lattice.corners]


def texts(grid: Cells[Any], most: int | None = None) -> writing.Rows:
    """The cells as text, blank where there is none; given ``most``, a short top left corner."""
    array = grid.array[:most, :most]
    rows = writing.cell_texts(array)
    if most:
        if array.dtype.kind == "f":
            rows = [[f"{value:.4g}" for value in row] for row in array.tolist()]
        rows = [[_shortened(cell) for cell in row] for row in rows]
    if grid._mask is not None:
        for i, j in np.argwhere(~grid._mask[:most, :most]).tolist():
            rows[i][j] = " "
    return rows


def _shortened(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_LABEL else cell[: _LONGEST_LABEL - 1] + "…"


def picture(grid: Cells[Any], most: int | None = None) -> str:
    frame, rows = grid._frame, texts(grid, most)
    if len(frame.parities) == 1:
        return writing.picture(rows, None)
    rows = writing.aligned(rows)
    blank = " " * len(max(rows[0], key=len))
    lines = []
    for i, row in enumerate(rows):
        if frame.row_stagger:
            lines.append(blank * ((i + frame.phase) % 2) + blank.join(row))
        else:
            lines += [
                " ".join(
                    cell if (j + frame.phase) % 2 == low else blank for j, cell in enumerate(row)
                )
                for low in (0, 1)
            ]
    return "\n".join(line.rstrip() for line in lines).strip("\n")


def _cut_note(grid: Cells[Any], most: int) -> str:
    if max(grid.width, grid.height) <= most:
        return ""
    return f", top left {min(grid.width, most)}x{min(grid.height, most)} shown"


def summary(grid: Cells[Any], title: str) -> str:
    return f"{title}{_cut_note(grid, _MOST_IN_REPR)}\n{picture(grid, _MOST_IN_REPR)}"


def html(grid: Cells[Any], title: str) -> str:
    frame, rows = grid._frame, texts(grid, _MOST_IN_HTML)
    unit = max(26, 12 + 8 * max(len(cell) for row in rows for cell in row))
    corners = np.array(outline(frame)) * unit
    cells, points = [], []
    for i, row in enumerate(rows):
        for j, text in enumerate(row):
            x, y = (unit * part for part in drawn_at(frame, *frame.to_offset(i, j)))
            points.append(corners + np.array([x, y]))
            if grid._has((i, j)):
                path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points[-1])
                cells.append(
                    f"<g><title>{tuple(frame.coord(i, j))}</title>"
                    f'<polygon points="{path}" fill="#8881" stroke="#888"/>'
                    f'<text x="{x:.1f}" y="{y:.1f}" dy=".35em">{_as_html_text(text)}</text></g>'
                )
    left, top = np.min(points, axis=(0, 1)) - 1
    width, height = np.ptp(points, axis=(0, 1)) + 2
    return (
        f"<div><code>{escape(title + _cut_note(grid, _MOST_IN_HTML))}</code><br>"
        f'<svg width="{width:.0f}" viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}" '
        'style="max-width:100%;font:13px monospace" text-anchor="middle" fill="currentColor" '
        f'class="tex2jax_ignore mathjax_ignore">{"".join(cells)}</svg></div>'
    )


def _as_html_text(text: str) -> str:
    return escape("".join(char if char >= " " else "\ufffd" for char in text))
