"""Small questions, whose cost should follow what they touch and not the size of the map."""

from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register, statement_loop
from gridgeom import Grid
from gridgeom.paths import Navigator

SIX = [(x, 5) for x in range(6)]


def on_two_sizes(name: str, ask: Callable[[Any], Any], *, has_links: bool = False) -> None:
    @register(CONTESTS, name)
    def _(toy: bool) -> Contest:
        costs = inputs.costs(128 if toy else 2048).astype(float)
        costs[20, 23] = np.inf
        ends = inputs.rng().integers(64, len(costs), size=(100 if toy else 100_000, 2, 2))
        links = {(tuple(a), tuple(b)): 5 for a, b in ends.tolist()} if has_links else None
        # On ground of one cost the search is aimed, and so must allow for the links.
        costs = np.ones_like(costs) if has_links else costs
        large, small = Navigator(Grid(costs), links=links), Navigator(Grid(costs[:128, :128]))
        return Contest(
            f"{len(costs)}²",
            "our search",
            lambda: ask(large),
            lambda: ask(small),
            np.array_equal,
            differs="is on 128², with no links" if has_links else "is on 128²",
        )


on_two_sizes(
    "closest, with a budget",
    lambda navigator: navigator.shortest_path((20, 20), (120, 99), closest=True, budget=20).cells,
)
on_two_sizes(
    "closest, beside a wall",
    lambda navigator: navigator.shortest_path((20, 20), (23, 20), closest=True).cells,
)
on_two_sizes("cost_matrix of six near cells", lambda navigator: navigator.cost_matrix(SIX))
on_two_sizes(
    "one step, with 100,000 links",
    lambda navigator: navigator.shortest_path((20, 20), (21, 20)).cells,
    has_links=True,
)


def against_single_cells(name: str, ours: str, peer: str, make: Callable[[Grid], Any]) -> None:
    @register(CONTESTS, name)
    def _(toy: bool) -> Contest:
        def loop(code: str) -> Callable[[], Any]:
            return statement_loop(code, [SIX] * 100, {"own": make(Grid(inputs.costs(128)))})

        sides = loop(ours), loop(peer)
        return Contest("100 calls", "six calls", *sides, np.array_equal, "takes a cell at a time")


against_single_cells(
    "navigator[six_cells] = 2", "v = own[c] = 2", "for k in c: v = own[k] = 2", Navigator
)
against_single_cells("grid[six_cells]", "v = own[c]", "v = [own[k] for k in c]", Grid.copy)
