"""A call with one plausible meaning gets it. One with two gets an error that says how to choose."""

import io
import math

import pytest

from gridgeom import Grid, ParseError, filters, hex, load, paths, sight, square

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
        with pytest.raises(TypeError, match=r"grid == 1.*grid\.keys\(\)"):
            call(cells)
    assert call(ones == 1) == call([(1, 0)]) == call(ones.crop((1, 0), (1, 0)))


def test_every_cell_can_be_a_source_that_has_its_own_cost():
    costs = Grid([[0, 9, 9]])
    assert paths.distance_field(costs >= 0, costs, initial=costs) == Grid([[0, 1, 2]])


@pytest.mark.parametrize(
    "gdal",
    [
        (500_000, 30, 0, 4_200_000, 0, -30),
        (0, 1, 0, 0, 0, -1),
        (-180, 0.5, 0, 90, 0, -0.5),
        (5e5, 29, 5, 4e6, 5, -29),
    ],
)
def test_a_transform_in_gdals_order_is_refused(gdal):
    with pytest.raises(ValueError, match="GDAL's order") as caught:
        square.Layout.from_transform(gdal)
    x, a, b, y, d, e = map(float, gdal)
    assert f"pass {(a, b, x, d, e, y, 0, 0, 1)}" in str(caught.value)
    assert square.Layout.from_transform((a, b, x, d, e, y)).basis == ((a, d), (b, e))


def test_counts_that_could_be_degrees_or_steps_are_refused():
    walk = square.SquareCoord(0, 0).walk
    with pytest.raises(ParseError, match=r"column 5.*angles=True.*angles=False"):
        walk("F10 R90 F11", heading="e")
    with pytest.raises(ValueError, match="angles="):
        hex.CubeCoord(0, 0, 0).walk([("f", 2), ("l", 120)], heading="n")
    assert walk("F10 R90 F11", heading="e", angles=True).end == (10, 11)
    assert walk("F10 R90 F11", heading="e", angles=False).end == (10, 101)
    assert walk("F10 R90 R1", heading="e").end == (9, 90)
    assert walk("R90", heading="e").end == (0, 90)


def test_a_dict_of_outlines_is_no_list_of_polygons():
    layout, classes = square.Layout(), Grid([[0, 1]])
    with pytest.raises(TypeError, match=r"list\(shapes.values\(\)\)"):
        layout.rasterize(layout.outlines(classes), classes)
    assert layout.rasterize(list(layout.outlines(classes).values()), classes) == classes


def test_a_file_that_was_not_rewound_says_so():
    FLOOR.save(file := io.BytesIO())
    with pytest.raises(ValueError, match=r"seek\(0\)"):
        load(file)
    with pytest.raises(TypeError, match='"rb"'):
        load(io.TextIOWrapper(file))


def test_integers_past_64_bits_are_summed_exactly():
    grid = Grid([[2**64, 1, math.nan, "x"]], mask=[[True, True, True, False]])
    assert (grid.sum(), grid.min(), grid.max(), grid.mean()) == (2**64 + 1, 1, 2**64, 2.0**63)
    with pytest.raises(TypeError, match="past 64 bits"):
        filters.focal(grid, "sum")


def test_a_range_on_a_wrapped_grid_knows_a_cell_by_any_coordinate():
    found = paths.reachable(Grid.full(5, 1, True, wrap="x"), (0, 0), 1)
    assert found == {(0, 0): 0, (1, 0): 1, (4, 0): 1}
    assert ((-1, 0) in found, found[-1, 0], found.get((6, 0))) == (True, 1, 1)
    assert not any(key in found for key in ((-2, 0), (0, 1), "a", (0, 0, 0)))
