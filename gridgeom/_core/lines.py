"""Straight lines between cells, in integers."""

from __future__ import annotations

from collections.abc import Sequence

from gridgeom._core.compass import Compass
from gridgeom._core.exact import Whole
from gridgeom._core.lattice import C, Lattice, Pair, cross
from gridgeom._limits import COORD_BYTES, check_size


def line_offset(da: Whole, db: Whole, step: Whole, steps: Whole) -> tuple[Whole, Whole]:
    """The cell nearest the point ``step / steps`` of the way along ``(da, db)``.

    Halves round up in a and down in b. That depends on the point alone, so the line is the same
    from either end, and on hexes the two roundings cancel in s.
    """
    return (2 * da * step + steps) // (2 * steps), -((steps - 2 * db * step) // (2 * steps))


def line(lattice: Lattice[C], start: C, end: C, supercover: bool) -> list[C]:
    da, db = end[0] - start[0], end[1] - start[1]
    steps = lattice.metric(None).length(da, db)
    check_size((steps + 1) * (3 if supercover else 1) * COORD_BYTES, "the line")
    offsets = [line_offset(da, db, step, steps or 1) for step in range(steps + 1)]
    if supercover:
        offsets = _touched(lattice, offsets)
    return [lattice.make(start[0] + a, start[1] + b) for a, b in offsets]


def _touched(lattice: Lattice[C], thin_line: list[Pair]) -> list[Pair]:
    """Every cell that the segment meets, be it only at a corner, in order along it."""
    way = thin_line[-1]
    half_width = max(cross(way, corner) for corner in lattice.corners)
    length = lattice.dot(way, way)
    beside = {(a + da, b + db) for a, b in thin_line for da, db in lattice.sides}
    touched = set(thin_line) | {
        cell
        for cell in beside
        if abs(cross(way, cell)) * lattice.corner_scale <= half_width
        and 0 < lattice.dot(way, cell) < length
    }
    return sorted(touched, key=lambda cell: (lattice.dot(way, cell), cross(way, cell)))


def nearest_direction(
    lattice: Lattice[C], members: Sequence[Compass], da: Whole, db: Whole
) -> Whole:
    """The index of the member at the least angle to ``(da, db)``; of two, the clockwise one."""
    best: Whole = None
    choice: Whole = 0
    for place, member in enumerate(members):
        step = member._step
        along = lattice.dot(step, (da, db))
        # The squared cosine, keeping its sign. A step's squared length is 1 or 2.
        closeness = along * abs(along) * (2 // lattice.dot(step, step))
        score = 2 * closeness + (cross((da, db), step) > 0)
        if best is None:
            best, choice = score, 0 * score
        else:
            better = score > best
            best, choice = best + better * (score - best), choice + better * (place - choice)
    return choice


def direction_to(lattice: Lattice[C], members: Sequence[Compass], start: C, end: C) -> int:
    if start == end:
        raise ValueError("there is no direction from a cell to itself")
    return int(nearest_direction(lattice, members, end[0] - start[0], end[1] - start[1]))
