"""Life-like automata."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from operator import mul
from typing import Any, SupportsIndex, overload

import numpy as np

from gridgeom._arrays import bits
from gridgeom._arrays.convert import Array, Bools
from gridgeom._kernels import COMPILED
from gridgeom._lattice.aliases import Cells, Offset, Offsets
from gridgeom._lattice.columns import coord_list
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_offsets
from gridgeom._limits import at_least, check_size
from gridgeom.filters._automaton import Automaton
from gridgeom.grid._base import AnyGrid, G
from gridgeom.grid._counting import count_live
from gridgeom.grid._lattices import on_any_lattice
from gridgeom.grid._lookup import existing, flags
from gridgeom.hex._coord import CubeCoord
from gridgeom.square._coord import SquareCoord
from gridgeom.voxel._coord import VoxelCoord

# A comparison takes a tenth as long as a step, so it is not made after each one.
_STEPS_PER_COMPARISON = 8
# Working in bits takes up to four bitmasks of the whole grid for each neighbor.
_MOST_NEIGHBORS_BY_BITS = 48

# A neighbor is usually a fixed distance away in the flat array, but that distance differs at a
# wrapped edge, and between a hex grid's odd and even lines. So each neighbor has a list of pairs:
# a distance, and a bitmask of the cells whose neighbor is at that distance.
Looks = list[list[tuple[int, Array]]]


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
def evolve(  # type: ignore[overload-overlap]
    cells: Iterable[VoxelCoord],
    *,
    born: Iterable[int],
    survive: Iterable[int],
    steps: SupportsIndex = ...,
    directions: Offsets = ...,
) -> set[VoxelCoord]: ...
@overload
def evolve(
    cells: Iterable[tuple[int, int]],
    *,
    born: Iterable[int],
    survive: Iterable[int],
    steps: SupportsIndex = ...,
    directions: Offsets = ...,
) -> set[SquareCoord]: ...
@overload
def evolve(
    cells: Iterable[tuple[int, int, int]],
    *,
    born: Iterable[int],
    survive: Iterable[int],
    steps: SupportsIndex = ...,
    directions: Offsets = ...,
) -> set[CubeCoord]: ...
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
        How many generations to run. Once the cells stand still or repeat, the rest take no time.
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
    births = {at_least(0, count, "a count of neighbors") for count in born}
    survivals = {at_least(0, count, "a count of neighbors") for count in survive}

    if isinstance(cells, AnyGrid):
        frame = cells._frame
        offsets = frame.distinct(frame.offsets(directions))
        run = _by_bits if len(offsets) <= _MOST_NEIGHBORS_BY_BITS else _by_counts
        return cells._with(run(cells, births, survivals, generations, offsets))

    if 0 in births:
        raise ValueError("a rule that is born on 0 neighbors would fill endless space; use a grid")
    given = on_any_lattice(cells)
    lattice = given.lattice
    live = set(given.coords())
    if not live:
        return live
    neighbors = as_offsets(lattice, directions)
    return _in_endless_space(lattice, live, births, survivals, generations, neighbors)


def _iterate(generations: int, step: Callable[[Array], Array], state: Array) -> Array:
    """Apply a step some number of times, skipping whole cycles once one is found.

    This is Brent's method: states are compared with one saved state, which is replaced at every
    power of two. It needs no more memory however long the cycle is.
    """
    saved = state
    saved_at = 0
    for done in range(1, generations + 1):
        state = step(state)
        if done % _STEPS_PER_COMPARISON:
            continue
        if np.array_equal(state, saved):
            period = done - saved_at
            for _ in range((generations - done) % period):
                state = step(state)
            break
        if done >= 2 * saved_at:
            saved = state
            saved_at = done
    return state


def _in_endless_space(
    lattice: Lattice[Any],
    live: set[Any],
    born: set[int],
    survive: set[int],
    generations: int,
    offsets: tuple[Offset, ...],
) -> set[Any]:
    """Evolve a set of cells, as a sorted array of keys.

    A key is a flat index in a box that the cells cannot outgrow, so an offset adds a constant.
    """
    columns = list(zip(*live, strict=True))[: lattice.axes]
    margin = generations * max(abs(part) for offset in offsets for part in offset)
    corner = [min(column) - margin for column in columns]
    sides = [max(column) + margin - low + 1 for column, low in zip(columns, corner, strict=True)]
    strides = [math.prod(sides[:axis]) for axis in range(lattice.axes)]

    def flat_index(offset: Iterable[int]) -> int:
        return sum(map(mul, offset, strides))

    dtype = np.int64 if math.prod(sides) < 2**62 and generations else object
    corner_index = flat_index(corner)
    keys = np.array([flat_index(cell) - corner_index for cell in live], dtype)
    keys.sort()
    shifts = np.array([flat_index(offset) for offset in offsets], dtype)

    def step(keys: Array) -> Array:
        check_size(len(keys) * (len(shifts) + 1) * 8, "the table of counts")
        # Each live cell lists itself too, so that one with no neighbors is counted.
        every = np.concatenate([keys, (keys - shifts[:, None]).ravel()])
        cells, counts = np.unique(every, return_counts=True)
        places = np.searchsorted(cells, keys)
        lives = np.isin(counts, list(born))
        lives[places] = np.isin(counts[places] - 1, list(survive))
        after: Array = cells[lives]
        return after

    keys = _iterate(generations, step, keys)
    parts = [keys // stride % side for stride, side in zip(strides, sides, strict=True)]
    return set(coord_list(lattice, parts, corner))


def _by_counts(
    grid: AnyGrid[Any], born: set[int], survive: set[int], generations: int, offsets: list[Offset]
) -> Bools:
    """The general way on a grid: count the neighbors, and look up what becomes of each cell."""
    possible_counts = np.arange(len(offsets) + 1)
    if_dead = np.isin(possible_counts, list(born))
    if_live = np.isin(possible_counts, list(survive))

    def step(live: Bools) -> Bools:
        counts = count_live(grid, live, offsets)
        return existing(grid, np.where(live, if_live[counts], if_dead[counts]))

    check_size(grid._frame.size, "the grid")
    return _iterate(generations, step, flags(grid, "cells").copy())


def _by_bits(
    grid: AnyGrid[Any], born: set[int], survive: set[int], generations: int, offsets: list[Offset]
) -> Bools:
    """Every cell is one bit, and the counts are added in binary, 64 cells to an operation."""
    frame = grid._frame
    check_size(frame.size, "the grid")
    live = bits.pack(flags(grid, "cells"))
    exists = bits.pack(np.ascontiguousarray(grid.mask))

    looks: Looks = []
    for offset in offsets:
        look = [
            (frame.flat_shift(here, there), bits.pack_window(frame.shape, here))
            for here, there in frame.overlaps(offset)
        ]
        if look:
            looks.append(look)

    run = _run_compiled if COMPILED else _run_with_numpy
    live = run(live, exists, looks, born, survive, generations)
    return bits.unpack(live, frame.size).reshape(frame.shape)


def _run_compiled(
    live: Array, exists: Array, looks: Looks, born: set[int], survive: set[int], generations: int
) -> Array:
    shifts = []
    masks = []
    for neighbor, look in enumerate(looks):
        for shift, mask in look:
            shifts += [shift, neighbor]
            masks.append(mask)

    rule = bytearray(len(looks) + 1)
    for count in range(len(rule)):
        if count in born:
            rule[count] |= 1
        if count in survive:
            rule[count] |= 2

    shift_table = np.array(shifts, np.int64)
    mask_table = np.array(masks, np.uint64).ravel()
    automaton = Automaton(shift_table.data, mask_table.data, bytes(rule), exists.data)
    inner = slice(automaton.margin, -automaton.margin)

    def step(before: Array) -> Array:
        after = np.zeros(len(before), np.uint64)
        automaton.step(before.data, after.data)
        return after

    padded = np.pad(live, automaton.margin)
    return _iterate(generations, step, padded)[inner]


def _run_with_numpy(
    live: Array, exists: Array, looks: Looks, born: set[int], survive: set[int], generations: int
) -> Array:
    def step(live: Array) -> Array:
        digits = _count_in_binary(live, looks)
        after = np.zeros_like(live)
        for count in range(len(looks) + 1):
            if count in born and count in survive:
                matches = exists.copy()
            elif count in born:
                matches = exists & ~live
            elif count in survive:
                matches = exists & live
            else:
                continue
            for place, digit in enumerate(digits):
                matches &= digit if (count >> place) & 1 else ~digit
            after |= matches
        return after

    return _iterate(generations, step, live)


def _count_in_binary(live: Array, looks: Looks) -> list[Array]:
    """Count each cell's live neighbors, as a plane of bits for each binary digit, lowest first."""
    digits: list[Array] = []
    for counted, look in enumerate(looks, start=1):
        if len(digits) < counted.bit_length():
            digits.append(np.zeros_like(live))
        # This neighbor is added to the count by a chain of half adders.
        carry = np.bitwise_or.reduce([bits.shifted(live, shift) & mask for shift, mask in look])
        for digit in digits:
            digit ^= carry
            carry &= ~digit
    return digits
