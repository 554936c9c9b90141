"""Moving values between layouts. A source cell counts in each target by the share of it there."""

from dataclasses import replace
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Bools
from gridgeom._arrays.statistics import check_statistic, counted
from gridgeom._arrays.weighted import by_weighted_group
from gridgeom._layouts.embedding import Embedding
from gridgeom._layouts.grids import cells_to_fill, frame_in
from gridgeom._layouts.overlay import Overlay, Placed, laps_between
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._selection import values_at


def resample(
    embedding: Embedding, values: Any, source: Embedding, grid: Any, statistic: str
) -> AnyGrid[Any]:
    old = Placed(source, frame_in(source, values, "values"))
    new = Placed(embedding, frame_in(embedding, grid, "grid"))
    array = values._array
    if callable(statistic):
        raise ValueError(
            "resample takes no function as its statistic, since a function would not see the "
            'shares of area; pass a name, such as statistic="mean"'
        )
    check_statistic(statistic, array)
    is_wanted = cells_to_fill(grid)
    overlay = Overlay(old, new)

    dtype = array.dtype if statistic in ("min", "max", "mode") else np.dtype(np.float64)
    check_size(new.frame.size * dtype.itemsize, "the grid")
    results = np.zeros(new.frame.size, dtype)
    exists = np.zeros(new.frame.size, bool)
    for batch in overlay.batches(counted(array, values._exists), is_wanted):
        source_values = values_at(array, batch.sources)
        size = batch.cells.stop - batch.cells.start
        results[batch.cells] = by_weighted_group(
            batch.targets, source_values, batch.shares, statistic, size=size, tie=overlay.tie
        )
        exists[batch.cells.start + batch.targets] = True

    results = results.reshape(new.frame.shape)
    exists = exists.reshape(new.frame.shape)
    if statistic in ("count", "sum") and _covers_twice(overlay, exists):
        if old.frame.stagger is None:
            unwrapped = "Grid(values, origin=values.origin)"
        else:
            unwrapped = "HexGrid(values, values.scheme, origin=values.origin)"
        raise ValueError(
            f"the grid covers some of the wrapped values twice, which a {statistic} must not "
            f"count; to take each once, where it lies, pass them unwrapped, as {unwrapped}"
        )
    return grid.with_array(np.ma.array(results, mask=~exists))  # type: ignore[no-any-return]


def _covers_twice(overlay: Overlay, is_used: Bools) -> bool:
    """Whether the target's cells overlap each other, once some are moved by laps of the source."""
    if not any(overlay.source_wraps):
        return False
    embedding, frame = overlay.target
    cells = Placed(embedding, replace(frame, wraps=(False, False)))
    laps = laps_between(cells, cells, wrapped=overlay.source, wraps=overlay.source_wraps)
    # The laps are in order, so those after the middle are one of each opposite pair.
    forward = laps[len(laps) // 2 + 1 :]
    batches = Overlay(cells, cells, laps=forward).batches(has_data=is_used, is_wanted=is_used)
    return next(batches, None) is not None
