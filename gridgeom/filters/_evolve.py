"""Life-like automata."""

from __future__ import annotations

import math
from collections.abc import Iterable
from operator import mul, sub
from typing import Any, SupportsIndex, overload

import numpy as np

from gridgeom._core import bits
from gridgeom._core.arrays import Array, Bools
from gridgeom._core.lattice import Cells, Lattice, Offset, Offsets
from gridgeom._limits import at_least, check_size
from gridgeom.grid._base import AnyGrid, G
from gridgeom.grid._lattices import live_cells
from gridgeom.grid._storage import flags

_NONE, _ALL = np.uint64(0), np.uint64(2**64 - 1)


@overload
def evolve(
    cells: G,
    *,
    born: Iterable[int],
    survive: Iterable[int],
    steps: SupportsIndex = ...,
    directions: Offsets = ...,
) -> G: ...
@overload
def evolve(
    cells: Cells,
    *,
    born: Iterable[int],
    survive: Iterable[int],
    steps: SupportsIndex = ...,
    directions: Offsets = ...,
) -> set[Any]: ...
def evolve(
    cells: Any,
    *,
    born: Iterable[int],
    survive: Iterable[int],
    steps: SupportsIndex = 1,
    directions: Offsets = None,
) -> Any:
    r"""Run an automaton like Conway's Life.

    Parameters
    ----------
    cells
        A boolean grid gives a boolean grid. A collection of live cells, in endless space, gives a
        set, and takes memory in step with those cells however far apart they are.
    born
        The counts of live neighbors at which a dead cell comes to life. In endless space, 0 is an
        error.
    survive
        Those at which a live cell stays alive.
    steps
        How many generations to run.
    directions
        Where each cell looks. By default, at all 8, 6 or 26 neighbors.

    Examples
    --------
    >>> print(evolve(Grid.from_text(".#.\n.#.\n.#.").isin("#"), born={3}, survive={2, 3}))
    000
    111
    000
    >>> glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    >>> min(evolve(glider, born={3}, survive={2, 3}, steps=400))
    SquareCoord(x=100, y=102)
    """
    generations = at_least(0, steps, "steps")
    births, survivals = (
        {at_least(0, count, "a count of neighbors") for count in each} for each in (born, survive)
    )
    if isinstance(cells, AnyGrid):
        offsets = cells._frame.lattice.offsets(directions, cells._frame.compass)
        return cells._with(_on_grid(cells, births, survivals, generations, offsets))
    if 0 in births:
        raise ValueError("a rule that is born on 0 neighbors would fill endless space; use a grid")
    lattice, live = live_cells(cells)
    return live and _in_space(
        lattice, live, births, survivals, generations, lattice.offsets(directions)
    )


def _in_space(
    lattice: Lattice[Any],
    live: set[Any],
    born: set[int],
    survive: set[int],
    generations: int,
    offsets: tuple[Offset, ...],
) -> set[Any]:
    """Cells are numbered within a box that they cannot outgrow, so a step adds a constant."""
    columns = list(zip(*live, strict=True))[: lattice.axes]
    margin = generations * max(abs(part) for offset in offsets for part in offset)
    corner = [min(column) - margin for column in columns]
    sides = [max(column) + margin - low + 1 for column, low in zip(columns, corner, strict=True)]
    strides = [math.prod(sides[:axis]) for axis in range(lattice.axes)]
    dtype = np.int64 if math.prod(sides) < 2**62 and generations else object
    keys = np.sort(
        np.array([sum(map(mul, map(sub, cell, corner), strides)) for cell in live], dtype)
    )
    shifts = np.array([sum(map(mul, offset, strides)) for offset in offsets], dtype)
    for _ in range(generations):
        check_size(len(keys) * (len(shifts) + 1) * 8, "the table of counts")
        # Each live cell lists itself too, so that one with no neighbors is counted.
        every = np.concatenate([keys, (keys - shifts[:, None]).ravel()])
        cells, counts = np.unique(every, return_counts=True)
        places = np.searchsorted(cells, keys)
        lives = np.isin(counts, list(born))
        lives[places] = np.isin(counts[places] - 1, list(survive))
        if np.array_equal(keys, cells[lives]):
            break
        keys = cells[lives]
    parts = [keys // stride % side for stride, side in zip(strides, sides, strict=True)]
    return set(lattice.make_all(parts, corner))


def _on_grid(
    grid: AnyGrid[Any],
    born: set[int],
    survive: set[int],
    generations: int,
    offsets: tuple[Offset, ...],
) -> Bools:
    """Every cell is one bit, and the counts are added in binary, 64 cells to an operation."""
    frame = grid._frame
    check_size(frame.size, "the grid")
    # With rows of whole words, steps that differ only in their rows share one shifted copy.
    shape = *frame.shape[:-1], -(-frame.shape[-1] // 64) * 64
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]

    def packed(window: tuple[slice, ...], values: Any = True) -> Array:
        wide = np.zeros(shape, dtype=bool)
        wide[..., : frame.shape[-1]][window] = values
        return bits.pack(wide)

    live, exists = packed((), flags(grid, "cells")), packed((), grid.mask)
    # For each step: its flat shifts, each with the cells for which it holds.
    looks = [
        [
            (
                sum((b.start - a.start) * n for a, b, n in zip(here, there, strides, strict=True)),
                packed(here),
            )
            for here, there in frame.overlaps(step)
        ]
        for step in frame.distinct(offsets)
    ]
    margin = max((abs(shift) // 64 + 1 for look in looks for shift, _ in look), default=0)
    source = np.zeros(len(live) + 2 * margin + 1, np.uint64)
    for _ in range(generations):
        source[margin : margin + len(live)] = live
        copies: dict[int, Array] = {0: source}
        planes = []
        for look in filter(None, looks):
            plane = None
            for shift, holds in look:
                word, bit = divmod(shift + 64 * margin, 64)
                if bit not in copies:
                    copies[bit] = source[:-1] >> bit | source[1:] << (64 - bit)
                part = copies[bit][word : word + len(live)] & holds
                plane = part if plane is None else plane | part
            planes.append(plane)
        live = _rule(_binary_sum(planes), 0, born, survive, live) & exists
    return bits.unpack(live).reshape(shape)[..., : frame.shape[-1]].copy()


def _binary_sum(planes: list[Any]) -> list[Array]:
    """The binary digits, lowest first, of how many planes have each bit. It uses up the planes."""
    digits = []
    while planes:
        total, carries = planes.pop(), []
        while planes:
            other = planes.pop()
            carry = total & other
            total ^= other
            if planes:
                other = planes.pop()
                total ^= other
                # A third bit carries if it has turned the sum's bit off.
                other &= ~total
                carry |= other
            carries.append(carry)
        digits.append(total)
        planes = carries
    return digits


def _rule(digits: list[Array], base: int, born: set[int], survive: set[int], live: Array) -> Any:
    """Which cells live on, given that their counts are ``base`` plus these low digits."""
    if not digits:
        if (base in born) == (base in survive):
            return _ALL if base in born else _NONE
        return live if base in survive else ~live
    *lower, digit = digits
    off, on = (_rule(lower, base + (k << len(lower)), born, survive, live) for k in (0, 1))
    if off is on:
        return on
    if off is _NONE or on is _NONE:
        return on & digit if off is _NONE else off & ~digit
    return off | digit if on is _ALL else off ^ ((off ^ on) & digit)
