"""Least-cost search over any states."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, SupportsFloat, TypeVar, overload

from gridgeom._lattice.cells import HasCells
from gridgeom._lattice.compass import Compass
from gridgeom._lattice.description import is_one_cell
from gridgeom._lattice.vector import Vector
from gridgeom._public import published_in
from gridgeom.paths._state_search import StateSearch, plain, ties

S = TypeVar("S", bound=Hashable)

_NEEDS_PAIRS = "it must yield (state, cost) pairs, unless cost= is given"


@published_in("gridgeom.paths")
@dataclass(frozen=True)
class StatePath(Generic[S]):
    """What :func:`search_states` found.

    Attributes
    ----------
    cost : int or float
        The least cost of reaching a goal.
    path : list
        The states of one cheapest path, from a start to a goal.
    on_best_paths : set
        The states on any cheapest path to any goal.

    Examples
    --------
    >>> best = search_states([1], lambda n: [(n + 1, 1), (n * 2, 1)], lambda n: n == 6)
    >>> best.cost, best.path, sorted(best.on_best_paths)
    (3, [1, 2, 3, 6], [1, 2, 3, 6])
    """

    cost: float
    path: list[S]
    on_best_paths: set[S]


@overload
def search_states(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[tuple[S, float]]],
    is_goal: Callable[[S], bool],
    *,
    heuristic: Callable[[S], float] | None = ...,
    cost: None = ...,
) -> StatePath[S] | None: ...
@overload
def search_states(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[S]],
    is_goal: Callable[[S], bool],
    *,
    heuristic: Callable[[S], float] | None = ...,
    cost: float,
) -> StatePath[S] | None: ...
def search_states(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[Any]],
    is_goal: Callable[[S], bool],
    *,
    heuristic: Callable[[S], float] | None = None,
    cost: float | None = None,
) -> StatePath[S] | None:
    """Return the cheapest way from any start to any goal, or ``None`` if there is none.

    Use it where a cell alone is not the whole state: headings, run lengths, keys held.

    Parameters
    ----------
    starts
        A collection of states. States must be hashable, and need not be orderable.
    successors
        Yields ``(state, cost)`` for each move from a state; an infinite cost is no move. It is
        called on goals too, since another goal may lie beyond at no cost. Float costs that agree
        to 12 digits tie.
    heuristic
        Speeds the search, and must never overestimate the cost left.
    cost
        The cost of every move. Given this, ``successors`` yields the states alone.

    Examples
    --------
    >>> def moves(state):
    ...     cell, heading = state
    ...     yield (cell.step(heading), heading), 1
    ...     yield (cell, heading.turn(90)), 10
    >>> start = SquareCoord(0, 0), Direction.E
    >>> search_states([start], moves, lambda state: state[0] == (2, 3)).cost
    15
    >>> search_states([1], lambda n: [n + 1, n * 2], lambda n: n == 20, cost=1).cost
    5
    """
    search = _new_search(starts, successors, heuristic, cost)
    with _explaining_pairs(search):
        goals = search.run(is_goal, math.inf)
    if not goals:
        return None
    path = [min(goals, key=search.costs.__getitem__)]
    least = search.costs[path[0]]
    # The first way found to each state leads back to a start without a loop.
    while (before := search.came_from[path[-1]]) is not None:
        path.append(before)
    on_best_paths = search.leading_to([goal for goal in goals if ties(search.costs[goal], least)])
    state_of = search.states.__getitem__
    return StatePath(least, list(map(state_of, path[::-1])), set(map(state_of, on_best_paths)))


@overload
def explore_states(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[tuple[S, float]]],
    *,
    budget: float = ...,
    cost: None = ...,
) -> dict[S, float]: ...
@overload
def explore_states(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[S]],
    *,
    budget: float = ...,
    cost: float,
) -> dict[S, float]: ...
def explore_states(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[Any]],
    *,
    budget: float = math.inf,
    cost: float | None = None,
) -> dict[S, float]:
    """Return each state that costs at most ``budget`` to reach, with its cost, cheapest first.

    The arguments are those of :func:`search_states`. Without a budget, the states must be finite.

    Examples
    --------
    >>> explore_states([1], lambda n: [(n + 1, 1), (n * 3, 1)], budget=2)
    {1: 0, 2: 1, 3: 1, 6: 2, 4: 2, 9: 2}
    """
    if not budget >= 0:
        raise ValueError(f"the budget must be at least 0, not {budget}")
    search = _new_search(starts, successors, None, cost)
    with _explaining_pairs(search):
        reached = search.run(None, plain(budget))
    states = search.states
    costs = search.costs
    return {states[number]: costs[number] for number in reached}


def _new_search(starts: Any, successors: Any, heuristic: Any, cost: float | None) -> StateSearch:
    if isinstance(starts, Vector):
        raise TypeError(f"starts is a collection of states, such as [{starts!r}], not one cell")
    if isinstance(starts, HasCells):
        starts = starts._cells().coords()
    elif isinstance(starts, tuple) and len(set(map(is_one_cell, starts))) > 1:
        raise TypeError(
            f"{starts!r} could be one state or {len(starts)} starts; pass [{starts!r}] for one "
            f"state, or {list(starts)!r} for several"
        )
    if cost is not None and not 0 <= cost < math.inf:
        raise ValueError(f"cost must be finite and at least 0, not {cost}")
    return StateSearch(
        starts,
        successors,
        heuristic=heuristic,
        cost=plain(cost),
        read_move=_read_move,
        direction_class=Compass,
    )


def _read_move(state: Any, move: Any) -> tuple[Any, Any]:
    # A cell by itself would otherwise be read as the state x at the cost y.
    is_sequence = isinstance(move, Iterable) and not isinstance(move, (Vector, str))
    pair = tuple(move) if is_sequence else ()
    if len(pair) != 2 or not isinstance(price := plain(pair[1]), SupportsFloat):
        raise TypeError(f"from {state!r}, successors gave {move!r}; {_NEEDS_PAIRS}")
    if not price >= 0:  # type: ignore[operator]
        raise ValueError(f"the move from {state!r} to {pair[0]!r} costs {price}, below 0")
    return pair[0], price


@contextmanager
def _explaining_pairs(search: StateSearch) -> Iterator[None]:
    """A plain ``(x, y)`` passes for a state and a cost, and fails only in the caller's code."""
    try:
        yield
    except (AttributeError, TypeError, ValueError) as error:
        first = search.states[0]
        last = search.states[-1]
        is_misread = type(last) is int or "below 0" in str(error)
        if search.cost is None and is_one_cell(first) and len(first) == 2 and is_misread:
            error.add_note(f"If successors yields cells alone: {_NEEDS_PAIRS}.")
        raise
