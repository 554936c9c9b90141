"""Advice works: the line that an error shows, copied as it stands, gives what was meant."""

import numpy as np
import pytest

from gridgeom import filters, paths
from tests.support import on_every_grid_kind, random_grid


def advised(error, call, line, **names):
    """The result of a line of code, which the call's error must show."""
    with pytest.raises(error) as caught:
        call()
    assert line in str(caught.value)
    return eval(line, vars(filters) | {"np": np} | names)


def grids_of_two_values(kind, choices):
    """Grids that hold both values, and that lack some cell."""
    random = np.random.default_rng(0)
    grids = (random_grid(kind, random, choices) for _ in range(30))
    chosen = [each for each in grids if len(set(each.values())) == 2 and not each.mask.all()]
    assert len(chosen) > 3
    return chosen[:6]


@on_every_grid_kind
def test_the_ways_to_count_and_list_a_boolean_grid(kind):
    for grid in grids_of_two_values(kind, ["#", "."]):
        walls, every = grid == "#", list(grid)
        true = [cell for cell in every if grid[cell] == "#"]
        for line, expected in [
            ("walls.count(True)", len(true)),
            ("walls.any()", True),
            ("walls.find_all(True)", true),
            ("len(walls.keys())", len(every)),
            ("list(walls.keys())", every),
        ]:
            assert advised(TypeError, walls.__len__, line, walls=walls) == expected
        assert advised(ValueError, walls.__bool__, '(grid == "#").all()', grid=grid) is False


@on_every_grid_kind
def test_the_ways_to_ask_about_one_cell(kind):
    for letters in grids_of_two_values(kind, ["#", "."]):
        grid, floor = letters == "#", letters.find(".")
        for cell in floor.disk(1):
            ask = lambda: floor in grid  # noqa: B023, E731
            is_true = advised(TypeError, ask, "grid.get(cell, False)", grid=grid, cell=cell)
            exists = advised(TypeError, ask, "cell in grid.keys()", grid=grid, cell=cell)
            assert (is_true, exists) == (letters.get(cell) == "#", cell in letters)


@on_every_grid_kind
@pytest.mark.parametrize("choices", [[3, 8], [True, False]])
def test_the_ways_to_give_numpy_a_grid_with_holes(kind, choices):
    for grid in grids_of_two_values(kind, choices):
        call = lambda: np.add.accumulate(grid)  # noqa: B023, E731
        values = advised(TypeError, call, "grid[grid.keys()]", grid=grid)
        filled = advised(TypeError, call, "grid.to_numpy(fill=0)", grid=grid)
        assert values.tolist() == filled[grid.mask].tolist() == list(grid.values())
        assert not filled[~grid.mask].any()


@on_every_grid_kind
@pytest.mark.parametrize(("choices", "fill"), [([True, False], "False"), (["a", "b"], "''")])
def test_the_way_to_fill_what_has_no_nan(kind, choices, fill):
    for grid in grids_of_two_values(kind, choices):
        array = advised(TypeError, grid.to_numpy, f"grid.to_numpy(fill={fill})", grid=grid)
        assert array.dtype == grid.array.dtype
        assert array[grid.mask].tolist() == list(grid.values())


@on_every_grid_kind
def test_the_ways_to_combine_grids_that_lie_apart(kind):
    for a in grids_of_two_values(kind, [3, 8]):
        step = a.origin.neighbors()[0] - a.origin
        options = {"scheme": a.scheme} if hasattr(a, "scheme") else {}
        a = type(a)(a.array, origin=a.origin, mask=a.mask, **options)
        hidden = np.where(np.flip(a.mask), 1, -9999)
        b = type(a)(hidden, origin=a.origin + step, mask=np.flip(a.mask), **options)
        call = lambda: a - b  # noqa: B023, E731
        moved = advised(ValueError, call, "a.with_array(b)", a=a, b=b)
        assert set((a - moved).values()) <= {2, 7}
        both = advised(ValueError, call, "list(a.keys() & b.keys())", a=a, b=b)
        values = advised(ValueError, call, "b[both]", b=b, both=both)
        assert values.tolist() == [1] * sum(cell in b for cell in a)


@on_every_grid_kind
@pytest.mark.parametrize("as_grid", [False, True])
def test_the_ways_to_use_weights_in_a_window(kind, as_grid):
    for holed in grids_of_two_values(kind, [3, 8]):
        options = {"scheme": holed.scheme} if hasattr(holed, "scheme") else {}
        grid = type(holed)(holed.array, **options)
        table = {grid.origin: 2, grid.origin.neighbors()[0]: 5}
        weights = type(grid).from_cells(table) if as_grid else table
        call = lambda: filters.focal(grid, "sum", footprint=weights)  # noqa: B023, E731
        names = {"grid": grid, "weights": weights}
        weighted = advised(ValueError, call, "weighted_sum(grid, weights)", **names)
        offsets = advised(ValueError, call, "weights.keys()", **names)
        plain = filters.focal(grid, "sum", footprint=offsets)
        for cell in grid:
            assert weighted[cell] == sum(w * grid.get(cell + at, 0) for at, w in table.items())
            assert plain[cell] == sum(grid.get(cell + at, 0) for at in table)


@on_every_grid_kind
def test_the_way_to_mean_all_of_a_grids_cells(kind):
    for grid in grids_of_two_values(kind, [3, 8]):
        call = lambda: paths.distance_field(grid, grid)  # noqa: B023, E731
        sources = advised(TypeError, call, "grid.keys()", grid=grid)
        assert set(paths.distance_field(grid, sources).values()) == {0}
