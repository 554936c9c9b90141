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
from gridgeom.paths._state_search import StateSearch, are_tied, as_python_number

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
    search = _new_search(starts, successors, heuristic=heuristic, cost=cost)
    with _explaining_pairs(search):
        goals = search.run(is_goal, max_cost=math.inf)
    if not goals:
        return None

    best_goal = min(goals, key=search.costs.__getitem__)
    least_cost = search.costs[best_goal]
    path = _path_to(search, best_goal)

    tied_goals = [goal for goal in goals if are_tied(search.costs[goal], least_cost)]
    states = search.states
    on_best_paths = {states[number] for number in search.leading_to(tied_goals)}
    return StatePath(least_cost, path, on_best_paths)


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
    search = _new_search(starts, successors, heuristic=None, cost=cost)
    with _explaining_pairs(search):
        reached = search.run(is_goal=None, max_cost=as_python_number(budget))
    states = search.states
    costs = search.costs
    return {states[number]: costs[number] for number in reached}


def _new_search(starts: Any, successors: Any, *, heuristic: Any, cost: float | None) -> StateSearch:
    if isinstance(starts, Vector):
        raise TypeError(f"starts is a collection of states, such as [{starts!r}], not one cell")
    if isinstance(starts, HasCells):
        starts = starts._cells().coords()
    elif isinstance(starts, tuple) and _mixes_cells_with_others(starts):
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
        cost=as_python_number(cost),
        read_move=_read_move,
        direction_class=Compass,
    )


def _mixes_cells_with_others(items: tuple[Any, ...]) -> bool:
    """Whether a tuple looks like a single state, such as a cell and a heading."""
    are_cells = [is_one_cell(item) for item in items]
    return any(are_cells) and not all(are_cells)


def _path_to(search: StateSearch, goal: int) -> list[Any]:
    """The states of one cheapest path, from a start to the state with this number."""
    path = []
    number: int | None = goal
    # The first way found to each state leads back to a start without a loop.
    while number is not None:
        path.append(search.states[number])
        number = search.came_from[number]
    path.reverse()
    return path


def _read_move(state: Any, move: Any) -> tuple[Any, Any]:
    """Check something that ``successors`` yielded, and return it as a state and a cost."""
    # A cell by itself would otherwise be read as the state x at the cost y.
    is_sequence = isinstance(move, Iterable) and not isinstance(move, (Vector, str))
    items = tuple(move) if is_sequence else ()
    if len(items) == 2:
        successor, price = items
        price = as_python_number(price)
        if isinstance(price, SupportsFloat):
            if not price >= 0:  # type: ignore[operator]
                raise ValueError(f"the move from {state!r} to {successor!r} costs {price}, below 0")
            return successor, price
    raise TypeError(f"from {state!r}, successors gave {move!r}; {_NEEDS_PAIRS}")


@contextmanager
def _explaining_pairs(search: StateSearch) -> Iterator[None]:
    """Add a hint to an error that may come from yielding cells without their costs.

    The search takes a plain ``(x, y)`` for the state x at the cost y. That goes unnoticed until y
    is negative, or the caller's own code is given the state x.
    """
    try:
        yield
    except (AttributeError, TypeError, ValueError) as error:
        first = search.states[0]
        last = search.states[-1]
        is_misread = type(last) is int or "below 0" in str(error)
        if search.cost is None and is_one_cell(first) and len(first) == 2 and is_misread:
            error.add_note(f"If successors yields cells alone: {_NEEDS_PAIRS}.")
        raise
