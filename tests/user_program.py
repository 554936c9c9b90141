"""A program for mypy, with every expression of type Any forbidden, and for pyright."""

from typing import Literal, TypeVar, assert_type

from gridgeom import AnyGrid, Grid, HexGrid, VoxelGrid, Walk, filters, paths, regions, search, sight
from gridgeom.hex import CubeCoord, Edge, FlatDirection, Layout, PointyDirection, Vertex
from gridgeom.spiral import HexSpiral, SquareSpiral
from gridgeom.square import ORTHOGONAL, Box, BoxSet, Direction, SquareCoord
from gridgeom.voxel import VoxelCoord

cell = SquareCoord(1, 2)
assert_type(2 * cell - (0, 1) + -cell * 3, SquareCoord)
assert_type(cell.step(Direction.N.turn(90).opposite).rotate(90).reflect("x").x, int)
assert_type(cell.distance((0, 0)), int)
assert_type(cell.distance((0, 0), metric="euclidean"), float)
assert_type(cell.neighbors(directions=ORTHOGONAL) + cell.line_to((5, 5)), list[SquareCoord])
assert_type(cell.direction_to((9, 9)).vector, SquareCoord)
assert_type(cell.walk("R8,U5"), Walk[SquareCoord])
assert_type(cell.walk("R8", heading="n").heading, Direction | None)

hexagon = CubeCoord.from_axial(1, 2) + FlatDirection.parse("n").vector
assert_type(hexagon.walk([(FlatDirection.N, 2), "s"]).end, CubeCoord)
assert_type(hexagon.walk("n,s").max_distance(), int)
assert_type(hexagon.ring(1) + hexagon.disk(2) + hexagon.children(1), list[CubeCoord])
assert_type(hexagon.to_offset("odd-r"), tuple[int, int])
assert_type(hexagon.direction_to((0, 0, 0), directions=PointyDirection), PointyDirection)
assert_type(Edge.around(hexagon)[0].vertices(), list[Vertex])
assert_type(Layout("flat").to_pixel(hexagon), tuple[float, float])
assert_type(Layout("flat").from_pixel((1.5, 2.0)), CubeCoord)
assert_type(HexSpiral().coord(SquareSpiral().index(cell)), CubeCoord)

grid = Grid.from_text("ab\ncd")
assert_type(grid.find("a"), SquareCoord | None)
assert_type(search.find_word(grid, "ab")[0].cells, list[SquareCoord])
board = sight.field_of_view(HexGrid.hexagon(3, fill=True), hexagon)
assert_type(paths.shortest_path(board, hexagon, (0, 0, 0)), paths.Path[CubeCoord] | None)
assert_type(~board & filters.evolve(board, born={2}, survive={3}), HexGrid)
assert_type(filters.weighted_sum(board, {(0, 0, 0): 2}) / 2 > 0, HexGrid)
assert_type(paths.Navigator(board).flow_field([hexagon]).next(hexagon), CubeCoord)


def first_cell(any_grid: AnyGrid[VoxelCoord]) -> VoxelCoord:
    return any_grid.origin


assert_type(first_cell(VoxelGrid.full(1, 1, 1, 0)).rotate(90, "z") // 2, VoxelCoord)


assert_type((3 * Direction.N, FlatDirection.N * 2), tuple[SquareCoord, CubeCoord])
assert_type(-Direction.N.reflect("x"), Direction)
assert_type(grid.neighbors(cell - cell), list[SquareCoord])
assert_type(grid.find_along((0, 0), "e", "b"), SquareCoord | None)
assert_type(grid.slide("e", "a", "b").orientations(), list[Grid])
assert_type(grid.wrap, Literal["x", "y", "xy"] | None)
assert_type(Layout("flat").cells_in([(0, 0), (9, 0), (0, 9)]), HexGrid)
assert_type(Layout("flat").bin_grid([(0.5, 0.5)]), HexGrid)
assert_type(paths.Navigator(grid.isin("a")).distance_field((0, 0)).to_text(), str)
assert_type(paths.flow_field(board, hexagon).costs, HexGrid)
assert_type(filters.evolve({cell}, born={3}, survive={2}), set[SquareCoord])
assert_type(
    paths.explore_states([cell], SquareCoord.neighbors, budget=1, cost=1), dict[SquareCoord, float]
)


assert_type(paths.flow_field(board, hexagon, jump=False).nearest, HexGrid)
assert_type(paths.distance_field(board, hexagon, turn_cost=2, heading="n"), HexGrid)


box = Box((0, 0), (3, 3))
assert_type(box & grid.bounding_box, Box | None)
assert_type((box - box.grow(-1) | box + "n").boxes, tuple[Box, ...])
assert_type(next(iter(BoxSet([box]) & box)), SquareCoord)


assert_type(hexagon + 3 * FlatDirection.N, CubeCoord)

# A grid may say what it holds. Whatever gives other values gives an untyped grid.
letters: Grid[str] = Grid.from_text("ab\ncd")
heights = HexGrid[int]([[1, 2]], "odd-r")
assert_type((letters[cell - cell], letters[0, 1], heights[0, 0, 0]), tuple[str, str, int])
assert_type(letters.get(cell), str | None)
assert_type(letters.get(cell, "#"), str)
assert_type(list(heights.values()), list[int])
assert_type(next(letters.items()), tuple[SquareCoord, str])
assert_type(letters.rotate(90).pad(1, "#").copy(), Grid[str])
assert_type(filters.dilate(heights), HexGrid[int])
assert_type(letters.isin("a"), Grid)
assert_type(heights.map(".#~"), HexGrid)
assert_type(regions.label(letters), Grid)
assert_type(heights / 2 > heights, HexGrid)
assert_type(paths.distance_field(heights, (0, 0, 0)), HexGrid)
assert_type(search.find_word(letters, "ab")[0].cells, list[SquareCoord])


class Board(Grid):
    pass


def first_letter(any_grid: Grid[str]) -> str:
    return any_grid[any_grid.origin]


G = TypeVar("G", bound=AnyGrid[SquareCoord])


def islands(any_grid: G) -> G:
    return regions.label((any_grid > 0).isin([True]))


def width_of(any_grid: Grid) -> int:
    return any_grid.width


assert_type(regions.label(~Board([["a"]]).isin("a") + 1), Board)
assert_type((first_letter(letters), first_letter(grid), width_of(letters)), tuple[str, str, int])
