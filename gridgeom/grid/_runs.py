"""Connected-component labeling by runs, with union-find.

A run is a stretch of joined cells that are consecutive in the flat array. Runs are merged, and not
single cells. Sets of cells are packed 64 to a word, as in ``_arrays.bits``.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gridgeom._arrays import bits
from gridgeom._arrays.convert import Array, Bools, Ints
from gridgeom._kernels import COMPILED
from gridgeom._kernels.union_find import merge_links, merge_pairs, number_roots, paint_runs
from gridgeom._lattice.aliases import Offset
from gridgeom.grid._frame import Frame, Window


class Runs:
    """The runs of an array, and which have been merged. This form numbers the cells with numpy.

    ``starts`` has a bit for each cell that starts a run, and ``ranks`` counts those to the end of
    each word. ``parents`` is the union-find forest, in which runs are numbered from 1.
    """

    def __init__(self, starts: Array, exists: Array, size: int) -> None:
        self.starts = starts
        self.exists = exists
        self.size = size
        self.ranks = np.cumsum(np.bitwise_count(starts), dtype=np.int64)
        self.parents = np.arange(self.ranks[-1] + 1, dtype=np.int64)
        self._run_at: Ints | None = None

    def merge(self, links: Array, shift: int) -> None:
        """Merge the run at each bit of ``links`` with the run ``shift`` cells on."""
        cells = bits.places(links)
        run_at = self._numbered()
        merge_pairs(self.parents.data, run_at[cells].data, run_at[cells + shift].data)

    def areas(self) -> Ints:
        """Each run's area, numbered from 0. No more can be merged after this."""
        number_roots(self.parents.data)
        return self.parents

    def at(self, cells: Ints) -> Ints:
        """The runs that hold some flat indices."""
        words = cells >> 6
        # Of the runs that start by the end of a cell's word, take off those that start after it.
        later_starts = self.starts[words] >> (cells & 63).astype(np.uint64) >> np.uint64(1)
        runs: Ints = self.ranks[words] - np.bitwise_count(later_starts)
        return runs

    def paint(self, values: Array) -> Array:
        """A flat int64 or uint8 array of each cell's run's value. A cell in no run gets entry 0."""
        return values.take(self._numbered() * bits.unpack(self.exists, self.size))

    def _numbered(self) -> Ints:
        """The run of every cell."""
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
    # A cell continues a run if the cell before it in the flat array is joined to it.
    continues = bits.shifted(joins.pop(1), -1) if 1 in joins else np.zeros_like(exists)
    runs_class = PackedRuns if COMPILED else Runs
    runs = runs_class(starts=exists & ~continues, exists=exists, size=frame.size)
    for shift in sorted(joins):
        runs.merge(_needed_links(joins, shift, continues), shift)
    return runs


def _needed_links(joins: dict[int, Array], shift: int, continues: Array) -> Array:
    """The joins at a shift, less the many that merge the same two runs as a join beside them."""
    joined = joins[shift]
    target_continues = bits.shifted(continues, shift)
    # Drop a join if the cell before, in the same run, is joined to the target's run too.
    links: Array = joined & ~(bits.shifted(joined, -1) & continues & target_continues)
    if shift - 1 in joins:
        shorter = joins[shift - 1]
        # Drop it if the cell is also joined to the cell before its target, in the target's run.
        links &= ~(shorter & target_continues)
        # Drop it if the next cell, in the same run, is joined to the same target.
        links &= ~bits.shifted(shorter & continues, 1)
    return links


def _joins(
    frame: Frame[Any], values: Array | None, exists: Array | None, steps: Sequence[Offset]
) -> dict[int, Array]:
    """For each positive flat shift, the bits of the cells joined to the cell that far on."""
    packed_values = None
    if values is not None and values.dtype == bool:
        # Booleans are compared as bits, 64 at a time.
        packed_values = bits.pack(values)
        values = None
        if exists is not None and np.array_equal(packed_values, exists):
            # Every cell that exists is true, so there is nothing to compare.
            packed_values = None

    joins: dict[int, Array] = {}
    scratch = np.empty(frame.shape, dtype=bool)
    for step in steps:
        for here, there in frame.overlaps(step):
            shift = frame.flat_shift(here, there)
            if shift < 0:
                here, there = there, here
                shift = -shift
            if values is None:
                joined = bits.pack_window(frame.shape, here)
            else:
                joined = _equal_bits(values, here, there, scratch)
            if packed_values is not None:
                joined &= ~(packed_values ^ bits.shifted(packed_values, shift))
            if exists is not None:
                joined &= exists & bits.shifted(exists, shift)
            if shift in joins:
                joins[shift] = joined | joins[shift]
            elif shift != 0:
                joins[shift] = joined
    return joins


def _equal_bits(values: Array, here: Window, there: Window, scratch: Bools) -> Array:
    """The bits of the cells in one window that equal their counterparts in the other."""
    scratch.fill(False)
    if values.dtype.kind in "biuf":
        np.equal(values[here], values[there], out=scratch[here])
    else:
        scratch[here] = values[here] == values[there]
    return bits.pack(scratch)
