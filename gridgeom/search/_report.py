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
    lines = [
        f"{word}: {'; '.join(map(_where, matches)) or 'missing'}" for word, matches in found.items()
    ]
    missing = sum(not matches for matches in found.values())
    cells = {cell for matches in found.values() for match in matches for cell in match.cells}
    totals = [f"found: {len(found) - missing}", f"missing: {missing}"]
    return "\n".join([*lines, *totals, "", grid.to_text(mark=cells)])


def _where(match: Match[Any]) -> str:
    where = f"{tuple(match.start)} to {tuple(match.end)}"
    way = match.direction
    return (
        where if way is None else f"{where}, {tuple(way) if isinstance(way, tuple) else way.name}"
    )
