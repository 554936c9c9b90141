"""Labeling by runs: equal cells side by side in a row are merged as one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gridgeom._arrays import bits
from gridgeom._arrays.convert import Array, Bools, Ints
from gridgeom._kernels import COMPILED
from gridgeom._kernels.union_find import merge_links, merge_pairs, number_roots, paint_runs
from gridgeom._lattice.aliases import Offset
from gridgeom.grid._frame import Frame


class Runs:
    """The runs of an array, and which have been merged. This form numbers the cells with numpy."""

    def __init__(self, starts: Array, exists: Array, size: int) -> None:
        self.starts = starts
        self.exists = exists
        self.size = size
        self.ranks = np.cumsum(np.bitwise_count(starts), dtype=np.int64)
        self.parents = np.arange(self.ranks[-1] + 1, dtype=np.int64)
        self._run_at: Ints | None = None

    def merge(self, links: Array, shift: int) -> None:
        cells = bits.places(links)
        run_at = self._numbered()
        merge_pairs(self.parents.data, run_at[cells].data, run_at[cells + shift].data)

    def areas(self) -> Ints:
        """Each run's area, numbered from 0. No more can be merged after this."""
        number_roots(self.parents.data)
        return self.parents

    def at(self, cells: Ints) -> Ints:
        """The runs that hold some flat indices."""
        later = self.starts[cells >> 6] >> (cells & 63).astype(np.uint64) >> np.uint64(1)
        runs: Ints = self.ranks[cells >> 6] - np.bitwise_count(later)
        return runs

    def paint(self, values: Array) -> Array:
        """A flat int64 or uint8 array of each cell's run's value. A cell in no run gets entry 0."""
        return values.take(self._numbered() * bits.unpack(self.exists, self.size))

    def _numbered(self) -> Ints:
        if self._run_at is None:
            self._run_at = np.cumsum(bits.unpack(self.starts, self.size), dtype=np.int64)
        return self._run_at


class PackedRuns(Runs):
    """The fast path when compiled: it finds a cell's run by counting bits."""

    def merge(self, links: Array, shift: int) -> None:
        merge_links(self.parents.data, self.starts.data, self.ranks.data, links.data, shift)

    def paint(self, values: Array) -> Array:
        cells = np.empty(self.size, values.dtype)
        paint_runs(cells.data, self.starts.data, self.exists.data, values.data)
        return cells


def label_array(
    frame: Frame[Any], values: Array, mask: Bools | None, steps: Sequence[Offset]
) -> Ints:
    """Number the areas that these steps, each taken both ways, connect. Missing cells get -1."""
    runs = merged_runs(frame, values, mask, steps)
    return runs.paint(runs.areas()).reshape(frame.shape)


def merged_runs(
    frame: Frame[Any], values: Array | None, mask: Bools | None, steps: Sequence[Offset]
) -> Runs:
    """The runs of the cells in the mask, merged where these steps join equal values.

    Without values, all those cells are alike.
    """
    exists = bits.ones(frame.size) if mask is None else bits.pack(mask)
    joins = _joins(frame, values, None if mask is None else exists, steps)
    # A run goes on while each cell is joined to the next in the flat array.
    goes_on = bits.shifted(joins.pop(1), -1) if 1 in joins else np.zeros_like(exists)
    runs = (PackedRuns if COMPILED else Runs)(exists & ~goes_on, exists, frame.size)
    for shift, joined in sorted(joins.items()):
        # Most links would merge the same two runs as a link beside them, and are dropped.
        same_there = bits.shifted(goes_on, shift)
        links = joined & ~(bits.shifted(joined, -1) & goes_on & same_there)
        if shift - 1 in joins:
            shorter = joins[shift - 1]
            links &= ~(shorter & same_there) & ~bits.shifted(shorter & goes_on, 1)
        runs.merge(links, shift)
    return runs


def _joins(
    frame: Frame[Any], values: Array | None, exists: Array | None, steps: Sequence[Offset]
) -> dict[int, Array]:
    """For each positive flat shift, the bits of the cells joined to the cell that far on."""
    joins: dict[int, Array] = {}
    joined = np.empty(frame.shape, dtype=bool)
    plane = None
    if values is not None and values.dtype == bool:
        # Booleans are compared as bits, 64 at a time.
        plane = bits.pack(values)
        values = None
        if exists is not None and np.array_equal(plane, exists):
            plane = None
    for step in steps:
        for here, there in frame.overlaps(step):
            shift = frame.flat_shift(here, there)
            if shift < 0:
                here, there, shift = there, here, -shift
            if values is None:
                found = bits.pack_window(frame.shape, here)
            else:
                joined.fill(False)
                if values.dtype.kind in "biuf":
                    np.equal(values[here], values[there], out=joined[here])
                else:
                    joined[here] = values[here] == values[there]
                found = bits.pack(joined)
            if plane is not None:
                found &= ~(plane ^ bits.shifted(plane, shift))
            if exists is not None:
                found &= exists & bits.shifted(exists, shift)
            if shift:
                joins[shift] = found | joins[shift] if shift in joins else found
    return joins
