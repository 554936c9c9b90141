"""A solved word search, as text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from gridgeom.grid._hex import HexGrid
from gridgeom.grid._square import Grid
from gridgeom.search._matches import Match


def report(grid: Grid | HexGrid, found: Mapping[Any, Sequence[Match[Any]]]) -> str:
    r"""Return where each word of :func:`find_words` is, which are missing, and the marked grid.

    Examples
    --------
    >>> grid = Grid.from_text("TAC\nXYZ")
    >>> print(report(grid, find_words(grid, ["CAT", "DOG"])))
    CAT: (2, 0) to (0, 0), W
    DOG: missing
    found: 1
    missing: 1
    <BLANKLINE>
    [T][A][C]
     X  Y  Z
    """
    lines = []
    missing = 0
    cells = set()
    for word, matches in found.items():
        if matches:
            places = "; ".join(map(_where, matches))
            lines.append(f"{word}: {places}")
        else:
            lines.append(f"{word}: missing")
            missing += 1
        for match in matches:
            cells.update(match.cells)
    totals = [f"found: {len(found) - missing}", f"missing: {missing}"]
    return "\n".join([*lines, *totals, "", grid.to_text(mark=cells)])


def _where(match: Match[Any]) -> str:
    where = f"{tuple(match.start)} to {tuple(match.end)}"
    direction = match.direction
    if direction is None:
        return where
    if isinstance(direction, tuple):
        return f"{where}, {tuple(direction)}"
    return f"{where}, {direction.name}"
