"""Small boards, on which a call's time goes on checking and converting its arguments."""

from collections.abc import Callable
from typing import Any

import cc3d
import numpy as np
import pyastar2d
import tcod.path

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from gridgeom import Grid, paths, regions, sight, square

SIDE, CALLS = 12, 100
COSTS, FLOOR = inputs.costs(SIDE), inputs.floor(SIDE, 0.15)
# The line of sight and the ray are clear, so that both sides follow them to the end.
for x in range(1, 10):
    FLOOR[(x + 2) // 2 : (x + 7) // 2, x] = True
OPEN = {(x, y) for y, x in np.argwhere(FLOOR).tolist()}
PENTOMINO = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]


def small(
    name: str,
    peer_name: str,
    ours: Callable[[], Any],
    peer: Callable[[], Any],
    agree: Callable[[Any, Any], Any] = np.array_equal,
    differs: str = "",
) -> None:
    """Register a row that makes many calls, since one is too short for the clock."""

    def repeated(work: Callable[[], Any]) -> Callable[[], Any]:
        def run() -> Any:
            for _ in range(CALLS - 1):
                work()
            return work()

        return run

    size = f"{CALLS} calls"
    contest = Contest(size, peer_name, repeated(ours), repeated(peer), agree, differs)
    register(CONTESTS, f"small {name}")(lambda toy: contest)


def tcod_field() -> Any:
    field = tcod.path.maxarray(COSTS.shape, np.int32)
    field[0, 0] = 0
    return tcod.path.dijkstra2d(field, COSTS, 1, 0, out=field)


def breadth_first(start: Any, budget: int) -> dict[Any, int]:
    steps, queue = {start: 0}, [start]
    for x, y in queue:
        if (taken := steps[x, y]) == budget:
            break
        for new in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if new in OPEN and new not in steps:
                steps[new] = taken + 1
                queue.append(new)
    return steps


def first_wall(start: Any, end: Any) -> Any:
    """The first cell of a rounded line that is not open, or None."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    for k in range(1, steps + 1):
        if (cell := (round(x + dx * k / steps), round(y + dy * k / steps))) not in OPEN:
            return cell
    return None


def turned_sets(cells: list[Any]) -> set[frozenset[Any]]:
    found = set()
    for _ in range(2):
        for _ in range(4):
            cells = [(-y, x) for x, y in cells]
            left, top = min(x for x, _ in cells), min(y for _, y in cells)
            found.add(frozenset((x - left, y - top) for x, y in cells))
        cells = [(y, x) for x, y in cells]
    return found


def turned_arrays(array: Any) -> list[Any]:
    images = (np.rot90(each, turns) for each in (array, array.T) for turns in range(4))
    return list({(image.shape, image.tobytes()): image.copy() for image in images}.values())


def areas_by_flooding(rows: list[list[bool]]) -> list[tuple[int, int]]:
    """Each region's area and perimeter."""
    values = {(x, y): value for y, row in enumerate(rows) for x, value in enumerate(row)}
    seen, found = set(), []
    for start, value in values.items():
        if start in seen:
            continue
        seen.add(start)
        cells, perimeter = [start], 0
        for x, y in cells:
            for new in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if values.get(new) != value:
                    perimeter += 1
                elif new not in seen:
                    seen.add(new)
                    cells.append(new)
        found.append((len(cells), perimeter))
    return found


def corners_around(cells: list[Any]) -> Any:
    xs, ys = zip(*cells, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def covers(rows: Any, low: Any, stop: Any) -> bool:
    sides = np.minimum(rows[:, 1], stop) - np.maximum(rows[:, 0], low)
    return bool(np.maximum(sides, 0).prod(axis=1).sum() == (stop - low).prod())


costs, floor, weights = Grid(COSTS), Grid(FLOOR), COSTS.astype(np.float32)
navigator, ends = paths.Navigator(floor), ((1, 2), (9, 6))
pair, board, array = np.array([(1, 2), (5, 7)]), Grid(COSTS.copy()), COSTS.copy()
tile, rows = Grid(COSTS[:3, :3]), FLOOR.tolist()
squares = square.BoxSet(
    square.Box((3 * x, 3 * y), (3 * x + 1, 3 * y + 1)) for x in range(24) for y in range(20)
)
bounds, box = np.array([(b.low, np.add(b.high, 1)) for b in squares.boxes]), squares.boxes[250]
low, stop = np.array(box.low), np.add(box.high, 1)
tall, heights = list(range(8, 10)), Grid(np.minimum(np.indices((SIDE, SIDE))[1], 9))

small(
    "shortest_path",
    "pyastar2d",
    lambda: paths.shortest_path(costs, (0, 0), (11, 11)),
    lambda: pyastar2d.astar_path(weights, (0, 0), (11, 11)),
    lambda ours, theirs: ours.cost == COSTS[tuple(theirs[1:].T)].sum(),
)
small("distance_field", "tcod", lambda: paths.distance_field(costs, (0, 0)), tcod_field)
small(
    "reachable, a navigator",
    "a breadth-first loop",
    lambda: navigator.reachable((5, 4), 3),
    lambda: breadth_first((5, 4), 3),
    lambda ours, theirs: ours == theirs,
)
small(
    "label",
    "cc3d",
    lambda: regions.label(floor),
    lambda: cc3d.connected_components(FLOOR.view(np.uint8) + 1, connectivity=4),
    lambda ours, theirs: np.array_equal(ours.array + 1, theirs),
)
small(
    "measure",
    "a flood fill over a dict",
    lambda: regions.measure(floor),
    lambda: areas_by_flooding(rows),
    lambda ours, theirs: np.array_equal([ours["area"], ours["perimeter"]], np.transpose(theirs)),
)
small(
    "line_of_sight, 8 cells",
    "a rounded line",
    lambda: sight.line_of_sight(floor, *ends),
    lambda: first_wall(*ends) is None,
)
small(
    "cast_rays, one ray",
    "a rounded line",
    lambda: sight.cast_rays(floor, (1, 2), (8, 4), max_distance=80**0.5),
    lambda: first_wall(*ends),
    lambda ours, theirs: ours.distances == np.inf and theirs is None,
)
small(
    "orientations of five cells",
    "frozensets",
    lambda: square.orientations(PENTOMINO),
    lambda: turned_sets(PENTOMINO),
    lambda ours, theirs: set(ours) == theirs,
)
small(
    "Grid.orientations, 3 by 3",
    "numpy rot90",
    tile.orientations,
    lambda: turned_arrays(tile.array),
    lambda ours, theirs: (
        sorted(g.array.tolist() for g in ours) == sorted(a.tolist() for a in theirs)
    ),
)
small(
    "batch.step, two cells",
    "numpy",
    lambda: square.batch.step(pair, "e"),
    lambda: np.add(pair, (1, 0)),
)
small(
    "grid[array] = v, two cells",
    "numpy",
    lambda: board.__setitem__(pair, 0),
    lambda: array.__setitem__((pair[:, 1], pair[:, 0]), 0),
    lambda *_: np.array_equal(board.array, array),
)
small(
    "crop",
    "our Grid of a slice",
    lambda: costs.crop((2, 3), (6, 8)),
    lambda: Grid(COSTS[3:9, 2:7], origin=(2, 3)),
    lambda ours, theirs: ours == theirs,
    differs="checks no corners",
)
small(
    "Box.around five cells",
    "min and max",
    lambda: square.Box.around(PENTOMINO),
    lambda: corners_around(PENTOMINO),
    lambda ours, theirs: (ours.low, ours.high) == theirs,
)
small("Box <= 480 boxes", "numpy", lambda: box <= squares, lambda: covers(bounds, low, stop))
small(
    "find_along with a range",
    "ours with a list",
    lambda: heights.find_along((0, 5), "e", range(8, 10)),
    lambda: heights.find_along((0, 5), "e", tall),
    differs="takes a list",
)
