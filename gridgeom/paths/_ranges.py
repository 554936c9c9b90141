"""The question about a range: every cell within a budget, and the ways to each."""

import math
from typing import Any

from gridgeom._lattice.aliases import CoordLike
from gridgeom._limits import COORD_BYTES, check_size
from gridgeom.paths import _solver
from gridgeom.paths._question import Question
from gridgeom.paths._results import Reachable, WrappedReachable
from gridgeom.paths._search import Search
from gridgeom.paths._ties import SearchTracer

# A coordinate, its entry in the dict, its record and its ways in.
_STATE_BYTES = COORD_BYTES + 350


def reachable(question: Question, start: CoordLike) -> Reachable[Any]:
    search = _solver.explore(question, question.map.grid._flat(start), lists_states=True)
    tracer = search.tracer(SearchTracer)
    return range_of(question, search, tracer, gives_ints=question.map.gives_ints)


def range_of(
    question: Question,
    search: Search,
    tracer: SearchTracer,
    *,
    gives_ints: bool,
    most: float = math.inf,
) -> Reachable[Any]:
    """The cells that a search has listed, with costs of at most ``most``. This gives it back."""
    grid = question.map.grid
    check_size(search.listed_count * _STATE_BYTES, "the range")
    found: Reachable[Any] = WrappedReachable() if any(grid._frame.wraps) else Reachable()
    found._frame = grid._frame
    found._records = search.list_settled(grid._locator, gives_ints, most, found)
    if found._records:
        highest_cost, _, _ = found._records[-1]
        question.map.check_exact(highest_cost)
        tracer.attach(search, question.backward(), None)
        found._start = tracer.start
        found._ways = tracer.list_all_ways()
        tracer.detach()
    question.map.pool.give_back(search)
    return found
