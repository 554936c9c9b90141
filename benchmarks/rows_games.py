"""Movement on game maps."""

import importlib.util
import math
from typing import Any

import nano_astar
import numpy as np
from scipy import ndimage

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, Unavailable, register
from benchmarks.inputs import Array
from gridgeom import Grid, HexGrid
from gridgeom.hex import Edge
from gridgeom.paths import Navigator, shortest_path
from gridgeom.square import Direction

MAPS = {
    "game map": inputs.caves,
    "rooms": inputs.rooms,
    "maze": inputs.maze,
    "10% walls": lambda side: inputs.floor(side, 0.1),
}


def semita_costs(floor: Array, trips: list[Any]) -> list[float]:
    import semita

    return [semita.cheapest_path(floor, a[::-1], b[::-1]).cost for a, b in trips]


def nano_costs(floor: Array, trips: list[Any]) -> list[float]:
    walls = (~floor).view(np.uint8)
    return [nano_astar.astar(walls, a[::-1], b[::-1])[1] for a, b in trips]


def jump_contest(name: str, peer_name: str, toy: bool) -> Contest:
    if peer_name == "semita" and not importlib.util.find_spec("semita"):
        raise Unavailable("semita needs Python 3.12")
    floor = MAPS[name](64 if toy else 512)
    areas = ndimage.label(floor)[0]
    largest = np.argwhere(areas == np.bincount(areas[floor]).argmax())[:, ::-1]
    trips = [tuple(map(tuple, ends)) for ends in inputs.rng().choice(largest, (50, 2)).tolist()]

    def ours() -> list[Any]:
        navigator = Navigator(Grid(floor), directions=Direction, diagonal_cost=math.sqrt(2))
        return [navigator.shortest_path(*trip) for trip in trips]

    peer = semita_costs if peer_name == "semita" else nano_costs
    return Contest(
        f"{len(floor)}², 50 trips",
        peer_name,
        ours,
        lambda: peer(floor, trips),
        lambda found, costs: np.allclose([path.cost for path in found], costs, rtol=1e-5),
    )


for peer_name in ("semita", "nano-astar"):
    for name in MAPS:
        register(CONTESTS, f"jump points, {name}")(
            lambda toy, name=name, peer_name=peer_name: jump_contest(name, peer_name, toy)
        )


def edge_contest(toy: bool, prepared: bool) -> Contest:
    """A fiftieth of the cells have a river on one side."""
    costs = HexGrid(inputs.costs(20 if toy else 300), "odd-r")
    cells = list(costs)
    rivers = {Edge.around(cell)[k % 6]: 12 for k, cell in enumerate(cells[::50])}
    ends = cells[0], cells[-1]
    with_rivers, without = Navigator(costs, edge_costs=rivers), Navigator(costs)
    return Contest(
        f"{costs.width}², {len(rivers):,} edges",
        "our search",
        lambda: (
            with_rivers.shortest_path(*ends)
            if prepared
            else shortest_path(costs, *ends, edge_costs=rivers)
        ),
        lambda: without.shortest_path(*ends) if prepared else shortest_path(costs, *ends),
        lambda ours, plain: ours.cost >= plain.cost,
        differs="has no edge costs",
    )


register(CONTESTS, "edge costs, a navigator")(lambda toy: edge_contest(toy, True))
register(CONTESTS, "edge costs, the function")(lambda toy: edge_contest(toy, False))
