"""Pictures are checked by reading their pixels."""

import numpy as np
import pytest
from matplotlib import colormaps, pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from gridgeom import Grid, HexGrid, paths, plot, search
from gridgeom.hex import Layout
from tests.support import HEX, SQUARE, on_every_grid_kind

WHITE = pytest.approx([1, 1, 1])


def picture(subject, **options):
    """A function from a point to the color drawn there."""
    canvas = FigureCanvasAgg(Figure(figsize=(6, 6)))
    ax = plot.draw(subject, ax=canvas.figure.add_axes((0, 0, 1, 1)), **options)
    canvas.draw()
    assert ax.yaxis_inverted()
    pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3] / 255
    return lambda point: pixels[tuple(ax.transData.transform(point)[::-1].astype(int))].tolist()


@on_every_grid_kind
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
        ({"cells": grid.isin("b")}, [(1, 0)]),
        ({"cells": {(7, 0)}}, [(2, 0)]),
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
        (ValueError, [(0, 0, 0)], {"orientation": "round"}),
    ],
)
def test_bad_input(error, subject, options):
    with pytest.raises(error):
        picture(subject, **options)
