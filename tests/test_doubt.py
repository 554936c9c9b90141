"""A call with one plausible meaning gets it. One with two gets an error that says how to choose."""

import pytest

from gridgeom import Grid, filters, paths, sight, square

FLOOR = Grid.full(3, 2, True)


def test_values_to_bin_need_a_statistic():
    with pytest.raises(ValueError, match='statistic="mean"'):
        square.Layout().bin_grid([(0, 0), (0, 0)], [3, 4])
    assert square.Layout().bin_grid([(0, 0), (0, 0)], [3, 4], statistic="count")[0, 0] == 2


@pytest.mark.parametrize(
    "call",
    [
        lambda cells: paths.shortest_path(FLOOR, (0, 0), (2, 0), stop_at=cells),
        lambda cells: paths.Navigator(FLOOR).reachable((0, 0), 9, stop_at=cells),
        lambda cells: paths.shortest_path(FLOOR, (0, 0), cells),
        lambda cells: paths.distance_field(FLOOR, cells),
        lambda cells: paths.flow_field(FLOOR, cells).costs,
        lambda cells: sight.field_of_view(FLOOR, cells, radius=0),
        lambda cells: filters.nearest(FLOOR, cells),
        lambda cells: FLOOR.to_text(mark=cells),
    ],
)
def test_a_grid_that_picks_cells_out_must_be_boolean(call):
    ones = Grid([[0, 1, 0], [0, 0, 0]])
    for cells in (ones, ones * 0, ones * 1.0, ones.map(".#"), ones.crop((0, 0), (1, 0))):
        with pytest.raises(TypeError, match=r"grid == 1.*list\(grid\)"):
            call(cells)
    assert call(ones == 1) == call([(1, 0)]) == call(ones.crop((1, 0), (1, 0)))


def test_every_cell_can_be_a_source_that_has_its_own_cost():
    costs = Grid([[0, 9, 9]])
    assert paths.distance_field(costs >= 0, costs, initial=costs) == Grid([[0, 1, 2]])
