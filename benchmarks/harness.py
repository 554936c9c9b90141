"""Rows, and how one is timed."""

import gc
import math
import operator
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Work = Callable[[], Any]

# A record goes through all the rows this many times.
ROUNDS = 3
# In each round, a row's sides take turns for at least this long.
SECONDS_PER_ROW = 1.0
# Within one turn, a short call repeats for this share of that time.
SHARE_PER_TURN = 1 / 40
# A check of growth compares a job with the same job at this many times the size.
GROWTH_FACTOR = 10


@dataclass
class Contest:
    """Two ways to do the same job, and a test of whether their answers agree."""

    ours: Work
    peer: Work
    agree: Callable[[Any, Any], Any] = operator.eq
    # A job that is too short for the clock is done many times by each side. Times are for one.
    repeats: int = 1


@dataclass
class Row:
    """A job against one peer. A job with several peers has a row of the same name for each."""

    topic: str
    name: str
    peer: str
    # This takes the flag ``toy``, which asks for a tiny input in place of the one in the name.
    build: Callable[..., Contest]


@dataclass
class GrowthRow:
    name: str
    size: int
    # This takes a number of cells, moves or points.
    prepare: Callable[[int], Work]


ROWS: list[Row] = []
GROWTH_ROWS: list[GrowthRow] = []


class Unavailable(Exception):
    """The peer cannot run on this machine."""


def row(topic: str, name: str, *, peer: str) -> Callable[..., Any]:
    """Register the decorated function, which builds a contest."""

    def register(build: Callable[..., Contest]) -> Callable[..., Contest]:
        ROWS.append(Row(topic, name, peer, build))
        return build

    return register


def repeated(ours: Work, peer: Work, agree: Callable[[Any, Any], Any]) -> Contest:
    """A contest between calls that are too short to time one by one."""
    repeats = 100

    def repeat(work: Work) -> Any:
        for _ in range(repeats):
            answer = work()
        return answer

    return Contest(lambda: repeat(ours), lambda: repeat(peer), agree, repeats=repeats)


def best_of_a_turn(work: Work, seconds: float) -> float:
    """Short work is repeated, so that it is not timed only with caches that its peer emptied."""
    best = math.inf
    deadline = time.perf_counter() + seconds
    while True:
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        del result  # Freeing it is not part of the call.
        if time.perf_counter() >= deadline:
            return best


def best_in_turn(sides: list[Work], seconds: float) -> list[float]:
    """Each side's best time. Sides take turns, so that a busy moment falls on all of them."""
    gc.collect()
    fewest_turns = 2 if seconds else 1
    deadline = time.perf_counter() + seconds
    turns = []
    while len(turns) < fewest_turns or time.perf_counter() < deadline:
        turns.append([best_of_a_turn(side, seconds * SHARE_PER_TURN) for side in sides])
    return [min(times) for times in zip(*turns, strict=True)]


def peak_bytes(work: Work) -> int:
    """The most memory that the call holds at once, its result included."""
    tracemalloc.start()
    try:
        work()
        _, peak = tracemalloc.get_traced_memory()
        return peak
    finally:
        tracemalloc.stop()
