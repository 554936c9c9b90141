"""Matching the cells of two grids, which may store them differently."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import sub
from typing import Any, TypeVar

import numpy as np

from gridgeom._arrays.convert import Array, Ints, magnitude
from gridgeom._arrays.exact import as_int64
from gridgeom._arrays.values import same
from gridgeom._lattice.columns import translated
from gridgeom.grid._frame import Frame, wrap_name
from gridgeom.grid._lookup import existing
from gridgeom.grid._stored import Stored

G = TypeVar("G", bound=Stored)


def aligned(grid: Stored, other: Stored, check_wrap: bool = True) -> Array:
    """The other grid's values in this one's storage, if the two have the same cells."""
    mine = grid._frame
    theirs = other._frame
    my_mask: Any = grid._exists
    their_mask: Any = other._exists
    if mine == theirs and (my_mask is their_mask or np.array_equal(my_mask, their_mask)):
        return other._array
    if (mine.lattice, mine.compass) != (theirs.lattice, theirs.compass):
        raise _different(f"one has {_kind(mine)} and the other {_kind(theirs)}")
    if check_wrap and _periods(mine) != _periods(theirs):
        raise _different(f"one has {_periods(mine)} and the other {_periods(theirs)}")

    my_count = mine.size if my_mask is None else np.count_nonzero(my_mask)
    their_cells = np.arange(theirs.size) if their_mask is None else np.flatnonzero(their_mask)
    if my_count != len(their_cells):
        raise _different(
            f"one has {my_count} cells in a shape of {_sides(mine)}, and the other "
            f"{len(their_cells)} in {_sides(theirs)}"
        )
    key = _matching_places(grid, theirs, their_cells)
    values = np.zeros(mine.shape, other._array.dtype)
    values[key] = other._array.ravel()[their_cells]
    return values


def _matching_places(grid: Stored, theirs: Frame[Any], their_cells: Ints) -> tuple[Ints, ...]:
    """The index in a grid of the cells at another frame's flat indices. It must have them all."""
    mine = grid._frame
    between_origins = tuple(map(sub, theirs.origin, mine.origin))
    offsets = theirs.to_offset(*theirs.unflat(their_cells))
    offsets = translated(mine.lattice, offsets, between_origins)
    index = mine.to_index(*offsets)

    exists = np.asarray(mine.inside(*index), dtype=bool)
    key = tuple(as_int64(part[exists]) for part in index)
    if grid._exists is not None:
        exists[exists] = grid._exists[key]
    if not exists.all():
        unmatched = their_cells[~exists]
        [cell] = theirs.flat_coords(unmatched[:1])
        origins = tuple(mine.origin), tuple(theirs.origin)
        raise _different(f"only the second has {tuple(cell)}, and their origins are {origins}")
    return key


def have_one_box(grid: Stored, other: Stored) -> bool:
    """Whether each place in the two arrays has the same coordinate, whatever their masks."""
    mine = grid._frame
    theirs = other._frame
    return mine == theirs or replace(mine, wraps=()) == replace(theirs, wraps=())


def without_translations(images: Iterable[G]) -> Iterator[G]:
    """A grid's turned copies, less each that differs from an earlier one only in where it lies.

    Copies that wrap differently are distinct.
    """
    seen: dict[object, list[Array]] = {}
    for image in images:
        cells, values = _from_corner(image)
        # Integers and text are equal just when their bytes are, which spares most comparisons.
        contents = values.tobytes() if values.dtype.kind in "iuU" else None
        key = _periods(image._frame), cells, contents
        earlier = seen.setdefault(key, [])
        if not any(same(values, other).all() for other in earlier):
            earlier.append(values)
            yield image


def _from_corner(grid: Stored) -> tuple[object, Array]:
    """A key for the grid's shape, and its values, in a form that a move does not change."""
    if grid._exists is None and grid._frame.stagger is None:
        return grid._frame.shape, grid._array
    everywhere = np.ones(grid._frame.shape, dtype=bool)
    index = np.nonzero(existing(grid, everywhere))
    offsets = np.array(grid._frame.to_offset(*index))
    order = np.lexsort(offsets)
    offsets = offsets[:, order] - offsets[:, order[:1]]
    # The offsets are kept until the end, so they are stored in the smallest type that fits.
    narrow = offsets.astype(np.min_scalar_type(-magnitude(offsets) - 1))
    return narrow.tobytes(), grid._array[index][order]


def _different(how: str) -> ValueError:
    return ValueError(
        f"the grids must have the same cells, but {how}; to match two arrays of one shape place by "
        "place, write a.with_array(b) for b, and to read the cells that both have, write "
        "both = list(a.keys() & b.keys()), and then a[both] and b[both]"
    )


def _kind(frame: Frame[Any]) -> str:
    name = frame.lattice.coord.__name__ + " cells"
    return name + {None: "", 0: ", pointy-top", 1: ", flat-top"}[frame.stagger]


def _sides(frame: Frame[Any]) -> str:
    return " by ".join(map(str, frame.shape[::-1]))


def _periods(frame: Frame[Any]) -> str:
    if not any(frame.wraps):
        return "wrap=None"
    sizes = [size for size, wraps in zip(frame.shape, frame.wraps, strict=True) if wraps]
    return f"wrap={wrap_name(frame.wraps)!r} every {sizes[::-1]}"
