"""Pictures are checked by reading their pixels."""

import numpy as np
import pytest
import shapely
from matplotlib import colormaps, pyplot, rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LogNorm, to_rgb
from matplotlib.figure import Figure

from gridgeom import Grid, HexGrid, VoxelGrid, paths, plot, search, square
from gridgeom.hex import Edge, Layout, Vertex
from tests.support import HEX, SQUARE, on_every_plane_kind

WHITE = pytest.approx([1, 1, 1])


def picture(subject, is_y_down=True, **options):
    """A function from a point to the color drawn there."""
    canvas = FigureCanvasAgg(Figure(figsize=(6, 6)))
    ax = plot.draw(subject, ax=canvas.figure.add_axes((0, 0, 1, 1)), **options)
    canvas.draw()
    assert ax.yaxis_inverted() == is_y_down
    pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3] / 255
    return lambda point: pixels[tuple(ax.transData.transform(point)[::-1].astype(int))].tolist()


@on_every_plane_kind
@pytest.mark.parametrize("width", [4, 90])
def test_each_cell_has_its_color_and_shape(kind, width):
    values = np.random.default_rng(0).integers(0, 2, (3, width))
    layout = Layout("pointy" if kind.endswith("-r") else "flat", size=3**-0.5)
    if kind == "square":
        grid = Grid(values, origin=(-2, 5))
    else:
        grid = HexGrid(values, kind, origin=(1, 1, -2))
    color_at = picture(grid, labels=False)
    for cell, value in grid.items():
        center = np.array(cell if kind == "square" else layout.to_pixel(cell))
        corners = center + np.array([(0.5, 0.5)]) if kind == "square" else layout.corners(cell)
        for point in [center, *(center + (corners - center) * 0.85 if width == 4 else [])]:
            expected = colormaps["viridis"](float(value))[:3]
            assert color_at(point) == pytest.approx(expected, abs=0.03)


def test_overlays_mark_their_cells_alone():
    grid = Grid.from_text("ab...\n.....\n....c", wrap="x")
    path = paths.shortest_path(grid.isin("."), (0, 1), (4, 1))
    pattern = search.Pattern.from_text("c")
    for options, marked in [
        ({"paths": path}, [(0, 1), (4, 1)]),
        ({"paths": [SQUARE.origin.walk("R1,D1"), []]}, [(0, 0), (1, 0), (1, 1)]),
        ({"matches": search.find_words(grid, ["ab"])}, [(0, 0), (1, 0)]),
        ({"matches": search.find_pattern(grid, pattern)}, [(4, 2)]),
        ({"paths": [paths.search_states([((3, 2), "e")], lambda _: [], bool)]}, [(3, 2)]),
    ]:
        color_at = picture(grid, cmap="white", labels=False, **options)
        assert [cell for cell in grid if color_at(cell) != WHITE] == marked


@pytest.mark.parametrize("radius", [2, 400])
def test_cells_and_walks_are_drawn_alone(radius):
    center = Layout("pointy", size=3**-0.5).to_pixel
    walk = HEX.origin.step("sw", radius).walk([(way, radius) for way in HEX.ways])
    assert picture(walk, orientation="pointy")(center(walk[radius])) != WHITE
    color_at = picture(HEX.origin.ring(radius), orientation="pointy")
    assert color_at((0, 0)) == WHITE
    near = np.add(center(HEX.origin.step("se", radius)), np.mgrid[-2:3, -2:3].reshape(2, -1).T / 5)
    assert any(color_at(point) != WHITE for point in near)


def test_walls_and_unreached_cells_are_dark():
    for grid in (Grid([[False, True]]), Grid([[np.inf, 1.0]]), Grid([[np.nan]])):
        assert picture(grid, labels=False)((0, 0)) == pytest.approx([0.25] * 3, abs=0.01)


def test_cells_are_outlined_and_not_tinted():
    grid = Grid.from_text("ab.", wrap="x")
    for cells in (grid.isin("b"), {(4, 0)}):
        color_at = picture(grid, cmap="white", labels=False, cells=cells)
        assert [color_at((x, 0)) == WHITE for x in (0, 0.5, 1, 1.5, 2)] == [True, False] * 2 + [
            True
        ]


@pytest.mark.parametrize("side", [3, 100])
def test_row_zero_is_on_top_and_missing_cells_are_clear(side):
    rows, mask = np.indices((side, side))[0], np.indices((side, side))[1] != side // 2
    with rc_context({"image.origin": "lower"}):
        color_at = picture(Grid(rows, mask=mask), labels=False)
    assert color_at((1e-3, 0)) == pytest.approx(colormaps["viridis"](0.0)[:3], abs=0.03)
    assert color_at((side // 2, 1)) == WHITE


def test_colors():
    assert picture(Grid([[1]]), cmap=(1, 0, 0), labels=False)((0, 0)) == [1, 0, 0]
    assert picture([(0, 0)], cmap="blue")((0, 0)) == [0, 0, 1]
    own = colormaps["viridis"].with_extremes(bad="blue")
    assert picture(Grid([[np.nan, 1]]), cmap=own, labels=False)((0, 0)) == [0, 0, 1]
    norm = LogNorm()
    color_at = picture(Grid([[1, 10, 100]]), norm=norm, colorbar=r"$\bad$")
    assert color_at((1, 0)) == pytest.approx(colormaps["viridis"](0.5)[:3], abs=0.02)
    assert norm.vmin is None


@pytest.mark.parametrize(
    "layout",
    [
        square.Layout(size=(3, -2), origin=(50, 9)),
        Layout.from_tile("flat", 30, 20, 8, origin=(5, 5)),
        Layout("pointy", size=(4, -4), rotation=25),
    ],
)
@pytest.mark.parametrize("spread", [5, 300])
def test_a_layout_gives_the_coordinates(layout, spread):
    points = np.random.default_rng(0).uniform(0, spread, (40, 2)) * layout.size
    grid = layout.bin_grid(points) > 0
    color_at = picture(grid, layout.size[1] > 0, layout=layout, cmap="red")
    assert spread > 5 or all(color_at(point) == [1, 0, 0] for point in layout.to_pixel(grid))
    near = layout.to_pixel(grid)[0] + np.mgrid[-2:3, -2:3].reshape(2, -1).T * layout.size / 4
    assert any(color_at(point) != WHITE for point in near)


def test_edges_vertices_and_arrows():
    layout, board = Layout("flat"), HexGrid.hexagon(1, fill=True)
    edge, vertex = Edge.around(HEX.origin)[0], Vertex.around(HEX.origin)[2]
    color_at = picture(board, layout=layout, cmap="white", edges=[edge], vertices=[vertex])
    parts = Edge.around(HEX.origin) + Vertex.around(HEX.origin)[1:4]
    assert [part for part in parts if color_at(layout.to_pixel(part)) != WHITE] == [edge, vertex]
    ax = plot.draw(paths.flow_field(Grid([[1] * 5], wrap="x"), [(0, 0)]))
    pyplot.close(ax.figure)
    assert np.sign(ax.collections[-1].U).tolist() == [-1, -1, 1, 1]


def test_layers_are_side_by_side():
    grid = VoxelGrid(np.arange(8).reshape(2, 2, 2) == 5)
    color_at = picture(grid)
    assert [color_at((x, 0))[0] > 0.5 for x in range(5)] == [False, False, True, False, True]
    assert color_at((2, 0)) == WHITE


def test_cell_text_stays_text(tmp_path):
    grid = Grid([[r"$\bad$", None]])
    plot.save(tmp_path / "picture", grid)
    assert (tmp_path / "picture").read_bytes().startswith(b"\x89PNG")
    ax = plot.draw(grid)
    pyplot.close(ax.figure)
    assert [text.get_text() for text in ax.texts] == [r"$\bad$", "None"]


@pytest.mark.parametrize(
    ("error", "subject", "options"),
    [
        (TypeError, None, {}),
        (TypeError, Grid([[1]]), {"paths": [None]}),
        (ValueError, [], {}),
        (ValueError, HexGrid([[1]], "odd-q"), {"layout": Layout("pointy")}),
        (ValueError, [(0, 0)], {"colorbar": True}),
        (TypeError, VoxelGrid([[[1]]]), {"layout": square.Layout()}),
        (TypeError, paths.search_states([1], lambda _: [], bool), {}),
        (ValueError, [(0, 0, 0)], {"orientation": "round"}),
    ],
)
def test_bad_input(error, subject, options):
    with pytest.raises(error):
        picture(subject, **options)


@pytest.mark.parametrize(("orientation", "scheme"), [("flat", "odd-q"), ("pointy", "odd-r")])
def test_a_vertex_and_a_path_of_one_cell_show_as_dots(orientation, scheme):
    layout, cell = Layout(orientation, size=40), (0, 0, 0)
    vertex, board = Vertex.around(cell)[0], HexGrid.hexagon(1, fill=True, scheme=scheme)
    color_at = picture(board, layout=layout, paths=[[cell]], vertices=[vertex])
    assert color_at(layout.to_pixel(cell)) == pytest.approx(to_rgb("#d62728"))
    assert color_at(layout.to_pixel(vertex)) == pytest.approx(to_rgb("#202020"))


def test_huge_boxes_are_drawn_whole():
    box, ax = square.Box((0, 0), (10**9 - 1, 10**6 - 1)), Figure().add_subplot()
    plot.draw(box - box.grow(-1000), ax=ax, cells=box)
    filled, outlined = (
        [shapely.Polygon(p.vertices) for p in each.get_paths()] for each in ax.collections
    )
    assert shapely.union_all(filled).area == box.area - box.grow(-1000).area
    assert [each.bounds for each in outlined] == [(-0.5, -0.5, 10**9 - 0.5, 10**6 - 0.5)]
    assert ax.get_xlim()[1] > 10**9


@pytest.mark.parametrize("side", [3, 90])
def test_a_slanted_grid_is_drawn_where_its_layout_puts_it(side):
    layout, grid = square.Layout(basis=((32, 16), (-32, 16))), Grid.full(side, side, 1)
    ax = plot.draw(grid, layout=layout, ax=Figure().add_subplot())
    (cells,) = ax.collections
    assert np.array_equal(cells.get_offsets(), layout.to_pixel(grid))
    assert np.array_equal(cells.get_paths()[0].vertices[:4], layout.corners((0, 0)))
    assert ax.yaxis_inverted()


def test_edges_and_vertices_a_lap_away_are_drawn_on_the_map():
    edges = [square.Edge((9, 0), (10, 0)), square.Edge((0, 7), (1, 7))]
    vertex = square.Vertex((-7, 0), (-6, 0), (-7, 1), (-6, 1))
    ax = Figure().add_subplot()
    plot.draw(Grid.full(4, 2, 0, wrap="x"), ax=ax, edges=edges, vertices=[vertex])
    lines, dots = (each.get_segments() for each in ax.collections[-2:])
    assert [line.mean(axis=0).tolist() for line in lines] == [[1.5, 0], [0.5, 7]]
    assert dots[0][0].tolist() == [1.5, 0.5]


@pytest.mark.parametrize("side", [2, 100])
def test_a_category_keeps_its_color_when_another_is_absent(side):
    colors = {"~": "blue", ".": (0, 1, 0), "$x^": "red"}
    for first in colors:
        grid = Grid(np.full((side, side), first, "U3"))
        grid[square.Box((side // 2, 0), (side - 1, side - 1))] = "."
        color_at = picture(grid, cmap=colors, labels=False, colorbar=True)
        assert color_at((side // 4, side // 2)) == pytest.approx(to_rgb(colors[first]))
        assert color_at((3 * side // 4, side // 2)) == pytest.approx([0, 1, 0])


@pytest.mark.parametrize(
    ("message", "subject", "options"),
    [
        ("no color for 2", Grid([[1, 2]]), {}),
        ("norm has no use", Grid([[1]]), {"norm": LogNorm()}),
        ("need a grid", [(0, 0)], {}),
    ],
)
def test_a_mapping_of_colors_must_fit(message, subject, options):
    with pytest.raises(ValueError, match=message):
        picture(subject, cmap={1: "red"}, **options)


def written(subject, **options):
    """Each piece of text, with its place and its color."""
    ax = plot.draw(subject, ax=Figure().subplots(), **options)
    return {each.get_text(): (each.get_position(), each.get_color()) for each in ax.texts}


def test_labels_may_be_a_dict_or_a_grid():
    grid = Grid([[0, 9, 9]], origin=(5, 1), wrap="x")
    expected = {"A1": ((5, 1), "white"), "$x$": ((6, 1), "#202020")}
    assert (
        written(grid, labels={(5, 1): "A1", (9, 1): "$x$", (7, 1): None, (8, 2): np.nan})
        == expected
    )
    assert written(grid, labels=Grid([["A1", "$x$"]], origin=(5, 1))) == expected
    assert written(grid, labels={}) == {}
    assert set(written(grid, labels=grid > 0)) == {"False", "True"}
    assert set(written(grid, labels=grid / 7, colorbar=True)) == {"0", "1.286"}


def test_labels_go_on_any_lattice_and_need_no_grid():
    layout, cell = Layout("pointy", size=3), HEX.origin.step("se", 2)
    for subject in HexGrid.hexagon(2, scheme="odd-r"), HEX.origin.disk(2):
        place, _ = written(subject, labels={cell: "camp"}, layout=layout)["camp"]
        assert place == pytest.approx(layout.to_pixel(cell))
    cubes = VoxelGrid([[["a"]], [["b"]]])
    assert written(cubes, labels={(0, 0, 1): "top"})["top"] == written(cubes)["b"]


def test_wrong_labels_are_refused(size_limit):
    for labels, message in (["a"], "dict"), ("a", "dict"), ({HEX.origin: "a"}, "CubeCoord"):
        with pytest.raises(TypeError, match=message):
            written(Grid([[1]]), labels=labels)
    size_limit(10**6)
    with pytest.raises(ValueError, match="labels"):
        written(Grid([[1]]), labels=Grid.full(99, 99, "a"))


@pytest.mark.parametrize("cells", [["oak", "ash", "elm"], [True, False]])
@pytest.mark.parametrize("cmap", [None, "viridis"])
def test_a_color_bar_names_each_category_at_its_color(cells, cmap):
    ax = plot.draw(Grid([cells]), ax=Figure().subplots(), colorbar=True, cmap=cmap)
    (bar,) = ax.child_axes
    ticks = {each.get_text(): each.get_position()[1] for each in bar.get_yticklabels()}
    assert [ticks[str(cell)] for cell in cells] == ax.collections[0].get_array().tolist()
