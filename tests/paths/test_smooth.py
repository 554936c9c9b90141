"""Straightening a path."""

import math
from itertools import pairwise

import numpy as np
import pytest
import shapely

from gridgeom import Grid, hex, paths, square
from gridgeom.square import Direction
from tests.support import on_every_grid_kind, on_every_plane_kind, random_grid


@on_every_grid_kind
def test_a_smoothed_path_is_clear_and_has_no_cell_to_spare(kind):
    random = np.random.default_rng(0)

    def is_clear(floor, a, b):
        return all(floor.get(cell, False) for cell in a.line_to(b, supercover=True))

    for _ in range(40):
        floor = random_grid(kind, random, [True] * 6 + [False], most=14, wraps=False)
        if path := paths.shortest_path(floor, floor.origin, list(floor.keys())[-1]):
            kept = paths.smooth(floor, path.cells)
            assert kept == [cell for cell in path.cells if cell in kept]
            assert (kept[0], kept[-1]) == (path.cells[0], path.cells[-1])
            assert all(is_clear(floor, *pair) for pair in pairwise(kept))
            assert not any(is_clear(floor, a, c) for a, c in zip(kept, kept[2:], strict=False))


def test_smoothing_across_a_wrapped_edge_and_past_a_corner():
    floor = Grid.from_text("..###..", wrap="x").isin(".")
    assert paths.smooth(floor, paths.shortest_path(floor, (1, 0), (5, 0))) == [(1, 0), (5, 0)]
    assert paths.smooth(floor, []) == []
    with pytest.raises(ValueError, match=r"from \(0, 0\)"):
        paths.smooth(Grid.from_text(".#\n..").isin("."), [(0, 0), (1, 1)])


@on_every_plane_kind
@pytest.mark.parametrize("cut_corners", [False, True])
def test_smoothing_over_costs_agrees_with_shapely(kind, cut_corners):
    random = np.random.default_rng(0)
    for _ in range(6):
        grid = random_grid(kind, random, [1.0, 1.0, 1.0, 6.0, math.inf], most=10, wraps=False)
        layout = square.Layout() if kind == "square" else hex.Layout("flat")
        shapes, costs = shapely.polygons(layout.corners(list(grid))), np.array(list(grid.values()))

        def cost(corners, grid=grid, layout=layout, shapes=shapes, costs=costs):
            """Each line is moved a hair to either side, to share a border between its cells."""
            total = 0
            for a, b in pairwise(layout.to_pixel(corners)):
                aside = np.array([a[1] - b[1], b[0] - a[0]]) * 1e-9
                for way in (aside, -aside):
                    line = shapely.LineString([a + way, b + way])
                    lengths = shapely.length(shapely.intersection(shapes, line))
                    inside = lengths > (1e-6 if cut_corners else 0)
                    total += lengths[inside] @ costs[inside] / 2 + (
                        math.inf if lengths.sum() < line.length - 1e-6 else 0
                    )
            return total

        reached = paths.reachable(grid, next(iter(grid)), math.inf)
        for goal in list(reached)[1:][-3:]:
            path = reached.path_to(goal).cells
            kept = paths.smooth(grid, path, cut_corners=cut_corners)
            assert (kept[0], kept[-1]) == (path[0], goal)
            assert cost(kept) <= cost(path) + 1e-5
            for k in range(1, len(kept) - 1):
                if cut_corners or all(
                    grid.get(c, math.inf) < math.inf
                    for c in kept[k - 1].line_to(kept[k + 1], supercover=True)
                ):
                    assert cost([kept[k - 1], kept[k + 1]]) > cost(kept[k - 1 : k + 2]) - 1e-5


def test_smoothing_past_a_corner_when_allowed():
    floor = Grid.from_text(".#.\n#..\n...").isin(".")
    path = paths.shortest_path(floor, (0, 0), (2, 2), directions=Direction, cut_corners=True)
    assert paths.smooth(floor, path, cut_corners=True) == [(0, 0), (2, 2)]
    with pytest.raises(ValueError, match="cut_corners=True"):
        paths.smooth(floor, path)
