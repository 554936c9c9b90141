"""Shifting, sliding, cropping, padding, tiling and turning a grid."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Literal, Self, SupportsIndex

import numpy as np

from gridgeom._arrays.convert import Array, Bools, as_ones
from gridgeom._arrays.values import exact_floats, fitted, zeroed
from gridgeom._errors import unknown_option
from gridgeom._lattice.aliases import C, CoordLike, Offset, Step
from gridgeom._lattice.description import negated
from gridgeom._lattice.symmetry import Symmetry
from gridgeom._limits import at_least, check_size
from gridgeom.grid import _building
from gridgeom.grid._alignment import without_translations
from gridgeom.grid._core import Core
from gridgeom.grid._frame import Frame, Index, Window, wrap_name
from gridgeom.grid._lookup import (
    among,
    cells_equal_to,
    check_needs_no_fill,
    existing,
    word_or_letters,
)
from gridgeom.grid._selection import values_at
from gridgeom.grid._stepping import slide
from gridgeom.grid._stored import Stored

_FLIPS = "left-right", "up-down", "front-back"
# An array, its mask, and where its first cell lay in the old array.
Part = tuple[Array, Bools | None, Index]


class Reshaping(Core[C]):
    def shift(self, offset: Step, *, fill: object = None) -> Self:
        r"""Return a grid of the same cells, in which every value has moved by an offset.

        Values move round a wrapped axis. Cells that nothing moves into hold ``fill``, by default
        zero or false. A grid of numbers that has missing cells needs a ``fill``, which may be NaN.

        Examples
        --------
        >>> print(Grid.from_text("abc").shift("e", fill="."))
        .ab

        >>> print(HexGrid.from_text("a b c\n d e f", "odd-r").shift("se", fill="."))
        . . .
         a b c

        >>> VoxelGrid([[[1]], [[2]]]).shift((0, 0, 1)).array.tolist()
        [[[0]], [[1]]]
        """
        step = self._frame.offset(offset)
        return self._with(shifted(self, step, fill))

    def slide(self, direction: Step, moving: object, empty: object) -> Self:
        r"""Return a grid in which some values have slid as far as they can, as on a tilted board.

        They keep their order, and stop at any other value, at a missing cell and at the edge.

        Parameters
        ----------
        moving
            The values that move, as :meth:`isin` takes them.
        empty
            The one value that they move through, and leave behind.

        Raises
        ------
        ValueError
            If a moving value is on a wrapped line that has nothing to stop against.

        Examples
        --------
        >>> print(Grid.from_text("a.b.#.c..").slide("e", "abc", "."))
        ..ab#...c

        >>> print(HexGrid.from_text("O O .\n . # .\n. . .", "odd-r").slide("se", "O", "."))
        . O .
         . # .
        . O .

        >>> VoxelGrid([[[7]], [[0]], [[0]]]).slide((0, 0, 1), 7, 0).array.tolist()
        [[[0]], [[0]], [[7]]]
        """
        return self._with(slid(self, self._step(direction), moving, empty))

    def crop(self, corner: CoordLike, opposite: CoordLike) -> Self:
        r"""Return the box between two corner cells, both included, keeping coordinates.

        On hexes the corners are cube coordinates, and the box is the offset rows and columns from
        one to the other: a rectangle as drawn, in the same scheme.

        The result is a view, unless it crosses a wrapped edge. An axis stays wrapped only if it
        keeps its size.

        Examples
        --------
        >>> part = Grid.from_text("abc\ndef").crop((1, 0), (2, 1))
        >>> part.to_text(), part[2, 1]
        ('bc\nef', 'f')

        >>> grid = HexGrid.from_text("a b c\n d e f\ng h i", "odd-r")
        >>> part = grid.crop((1, 0, -1), CubeCoord.from_offset(2, 2, "odd-r"))
        >>> print(part)
        b c
         e f
        h i
        >>> part[1, 1, -2]
        'e'

        >>> VoxelGrid.full(9, 9, 9, 0).crop((1, 1, 1), (4, 3, 2)).bounding_box
        Box((1, 1, 1), (4, 3, 2))
        """
        array, mask, first = cropped(self, corner, opposite)
        return self._resized(array, mask, first)

    def pad(self, width: SupportsIndex, fill: object) -> Self:
        """Return a larger, unwrapped grid with a border of ``fill``, keeping coordinates.

        A rectangle gains ``width`` rows and columns on each side. Any other shape gains the cells
        within ``width`` steps of it.

        Examples
        --------
        >>> walled = Grid.from_text("ab").pad(1, "#")
        >>> print(walled)
        ####
        #ab#
        ####
        >>> walled[0, 0], walled.origin
        ('a', SquareCoord(x=-1, y=-1))

        >>> print(HexGrid.hexagon(1, fill=".", scheme="odd-r").pad(1, "#"))
          # # #
         # . . #
        # . . . #
         # . . #
          # # #

        >>> len(VoxelGrid([[[7]]]).pad(1, 0))
        27
        """
        margin = at_least(0, width, "the width")
        array, mask, corner = padded(self, margin, fill)
        return self._resized(array, mask, corner)

    def tile(self, across: SupportsIndex, down: SupportsIndex) -> Self:
        r"""Return the grid repeated ``across`` times to the right and ``down`` times downward.

        On hexes it repeats the offset rows and columns, with any missing cells, so hexagons do not
        interlock. Voxels are repeated in x and y.

        Raises
        ------
        ValueError
            If pointy-top hexes with an odd number of rows are repeated down, or flat-top ones with
            an odd number of columns across. The staggered copies would not fit together.

        Examples
        --------
        >>> print(Grid.from_text("ab").tile(3, 2))
        ababab
        ababab

        >>> print(HexGrid.from_text("a b\n c d", "odd-r").tile(2, 2))
        a b a b
         c d c d
        a b a b
         c d c d

        >>> VoxelGrid([[[7]]]).tile(3, 2).array.tolist()
        [[[7, 7, 7], [7, 7, 7]]]
        """
        rows = at_least(1, down, "down")
        columns = at_least(1, across, "across")
        check_size(rows * columns * self._array.nbytes, "the tiled grid")
        copies = (rows, columns) if self._array.ndim == 2 else (1, rows, columns)
        self._frame.check_joinable([count > 1 for count in copies])
        mask = None if self._exists is None else np.tile(self._exists, copies)
        return self._rebuilt(array=np.tile(self._array, copies), mask=mask)

    def flip(self, way: Literal["left-right", "up-down", "front-back"]) -> Self:
        r"""Return a view mirrored ``"left-right"`` or ``"up-down"``, in the same place.

        A hex grid keeps its offset rows and columns. Its scheme changes between odd and even where
        the mirror image needs it, and it may then cover other cube coordinates. Voxels also flip
        ``"front-back"``.

        Examples
        --------
        >>> print(Grid.from_text("abc\ndef").flip("left-right"))
        cba
        fed

        >>> mirrored = HexGrid.from_text("a b c\n d e f", "odd-r").flip("left-right")
        >>> print(mirrored)
         c b a
        f e d
        >>> mirrored.scheme
        'even-r'

        >>> VoxelGrid([[[1]], [[2]]]).flip("front-back")[0, 0, 0]
        2
        """
        ways = _FLIPS[: self._array.ndim]
        if way not in ways:
            raise unknown_option("way", way, ways)
        # The ways are listed from x, and the array's axes end with it.
        return self._flipped(axis=ways[::-1].index(way))

    def orientations(self, *, reflect: bool = True) -> list[Self]:
        r"""Return the distinct turned and mirrored copies, the first being the grid as it is.

        There are at most 8 on squares, 12 on hexes and 48 on voxels. Copies that differ only in
        where they lie count as one. A wrapped hex grid has at most 4: it takes only half turns.

        Examples
        --------
        >>> [each.to_text() for each in Grid.from_text("ab").orientations()]
        ['ab', 'a\nb', 'ba', 'b\na']

        >>> pair = HexGrid.from_text("a b", "odd-r")
        >>> len(pair.orientations())
        6
        >>> print(pair.orientations()[1])
        a
         b

        >>> len(VoxelGrid([[[1, 2]]]).orientations())
        6
        """
        distinct: list[Self] = []
        for image in without_translations(self._images(reflect=reflect)):
            check_size((len(distinct) + 1) * image._array.nbytes, "the list of orientations")
            distinct.append(image.copy())
        return distinct

    def _resized(self, array: Array, mask: Bools | None, corner: Index) -> Self:
        """A grid of another array, whose first cell lies at the index ``corner`` of this one."""
        frame = self._frame
        is_library_class = type(self).__module__.startswith("gridgeom.")
        if is_library_class and not any(frame.wraps) and not vars(self):
            # There is nothing for the constructor to check, and no subclass's to run.
            grid = Stored.__new__(type(self))
            exists = _building.as_mask(mask, array.shape)
            Stored.__init__(grid, array, frame.boxed(corner, array.shape), exists)
            return grid
        axes = zip(frame.wraps, frame.shape, array.shape, strict=True)
        still_wraps = [wraps and old_size == new_size for wraps, old_size, new_size in axes]
        origin = frame.coord(*corner)
        return self._rebuilt(array=array, mask=mask, origin=origin, wrap=wrap_name(still_wraps))

    def _rearranged(self, move: Callable[[Array], Array], **changes: Any) -> Self:
        """A grid in which the array and the mask have both been through the same function."""
        mask = None if self._exists is None else move(self._exists)
        return self._rebuilt(array=move(self._array), mask=mask, **changes)

    def _flipped(self, axis: int) -> Self:
        return self._rearranged(lambda array: np.flip(array, axis))

    def _images(self, *, reflect: bool) -> Iterator[Self]:
        """The grid under each of its lattice's rotations, and then under the reflections."""
        for symmetry in self._frame.lattice.symmetries(rotate=True, reflect=reflect):
            yield self._turned(symmetry.rows, center=None)

    def _turned(self, rows: tuple[Offset, ...], center: CoordLike | None) -> Self:
        """A view of a square or voxel grid, turned or mirrored by the matrix with these rows."""
        old_axes, reversals = turning(rows)
        frame = self._frame
        origin = self.origin
        if center is None and self._exists is None and not any(frame.wraps):
            turned = self._array.transpose(old_axes)[reversals]
            return self._resized(turned, mask=None, corner=(0,) * len(rows))
        if center is not None:
            # Two opposite corners stay opposite, so the new origin is their least on each axis.
            pivot = frame.lattice.coerce(center)
            symmetry = Symmetry(rows)
            first = symmetry.about(pivot, *origin)
            last = symmetry.about(pivot, *frame.last)
            origin = frame.lattice.make(*map(min, first, last))
        wrap = wrap_name([frame.wraps[axis] for axis in old_axes])
        return self._rearranged(
            lambda array: array.transpose(old_axes)[reversals], origin=origin, wrap=wrap
        )


def cropped(grid: Stored, corner: CoordLike, opposite: CoordLike) -> Part:
    frame = grid._frame
    one = grid._locator.index(corner)
    other = grid._locator.index(opposite)
    if one >= 0 and other >= 0 and not any(frame.wraps):
        return _between(grid, frame.unflat(one), frame.unflat(other))

    places = frame.place(corner), frame.place(opposite)
    if not all(frame.inside(*frame.wrapped(*place)) for place in places):
        raise IndexError(f"{tuple(corner)} to {tuple(opposite)} reaches outside the grid")
    first = tuple(map(min, *places))
    shape = tuple(abs(a - b) + 1 for a, b in zip(*places, strict=True))
    if not all(frame.inside(*place) for place in places):
        # A box that crosses a seam is copied, and may be many laps long.
        check_size(math.prod(shape) * grid._array.itemsize, "the cropped grid")
    key, _ = frame.box_keys(first, shape)
    mask = None if grid._exists is None else grid._exists[key]
    return grid._array[key], mask, first


def _between(grid: Stored, one: Index, other: Index) -> Part:
    """The fast path for two places that are plainly in the array."""
    pairs = zip(one, other, strict=True)
    key = tuple([slice(a, b + 1) if a < b else slice(b, a + 1) for a, b in pairs])
    mask = None if grid._exists is None else grid._exists[key]
    return grid._array[key], mask, tuple([span.start for span in key])


def padded(grid: Stored, margin: int, fill: object) -> Part:
    old = grid._array
    mask = grid._exists
    corner = (-margin,) * old.ndim
    shape = tuple(size + 2 * margin for size in old.shape)
    check_size(math.prod(shape) * old.itemsize, "the padded grid")

    array = np.empty(shape, dtype=old.dtype)
    array.fill(fitted(fill, old.dtype))
    inner = array[tuple(slice(margin, margin + size) for size in old.shape)]
    np.copyto(inner, old, where=True if mask is None else mask)
    if mask is None:
        return array, None, corner
    frame = grid._frame.boxed(corner, shape)
    return array, _dilated(frame, np.pad(mask, margin), radius=margin), corner


def _dilated(frame: Frame[Any], mask: Bools, *, radius: int) -> Bools:
    """The cells within some steps of a mask's. The distance that is covered doubles each round."""
    covered = 0
    while covered < radius:
        # Copies of a disk, each moved one more than its radius, fill the larger disk.
        jump = min(covered + 1, radius - covered)
        grown = mask.copy()
        for step in frame.lattice.steps:
            long_step = tuple(jump * part for part in step)
            for here, there in frame.overlaps(long_step):
                grown[here] |= mask[there]
        mask = grown
        covered += jump
    return mask


@cache
def turning(rows: tuple[Offset, ...]) -> tuple[list[int], Window]:
    """The order of axes, and then the key, that turn or mirror an array as a matrix does.

    Each row has one entry that is not 0. Its column tells which old axis becomes the new one, and
    its sign whether that axis is reversed. The array's axes are in the opposite order.
    """
    old_axes = []
    reversals = []
    for row in reversed(rows):
        sign = sum(row)
        column = row.index(sign)
        old_axes.append(len(row) - 1 - column)
        reversals.append(slice(None, None, sign))
    return old_axes, tuple(reversals)


def shifted(grid: Stored, step: Offset, fill: object) -> Array:
    frame = grid._frame
    old = grid._array
    back = negated(step)
    check_size(old.nbytes, "the shifted grid")
    if fill is None:
        check_needs_no_fill(grid)
    elif fill != fill and old.dtype.kind in "iu":
        # The fill is NaN, which integers cannot hold.
        old = exact_floats(zeroed(old, grid._exists))

    exists = np.ones(old.shape, dtype=bool) if grid._exists is None else grid._exists
    arrives = frame.shifted(exists, back, outside=False)
    if fill is None and old.dtype.kind not in "biufc" and (exists & ~arrives).any():
        raise TypeError(
            f"pass fill= for the cells that nothing moves into: {old.dtype} has no zero"
        )

    array = np.zeros(old.shape, old.dtype)
    if fill is not None:
        array.fill(fitted(fill, old.dtype))
    for here, there in frame.overlaps(back):
        np.copyto(array[here], old[there], where=arrives[here])
    return array


def slid(grid: Stored, step: Offset, moving: object, empty: object) -> Array:
    array = grid._array
    check_size(array.size * max(array.itemsize, 8), "the grid")
    is_moving = existing(grid, among(array, word_or_letters(grid, moving)))
    is_empty = cells_equal_to(grid, empty)
    if (is_moving & is_empty).any():
        raise ValueError(f"{empty!r} cannot be both empty and moving")

    # The kernel reads 0 as fixed, 1 as empty and 2 as moving.
    roles = as_ones(is_empty) + 2 * as_ones(is_moving)
    sources = np.arange(array.size, dtype=np.int64)
    settled = slide(grid._locator, step, roles.ravel().data, sources.data)
    if settled < np.count_nonzero(is_moving):
        raise ValueError("a moving value is on a wrapped line that has nothing to stop against")
    return values_at(array, sources).reshape(array.shape)
