"""Rows, and how one is checked and timed."""

import gc
import operator
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass
class Contest:
    """Two ways to do the same work. Each call includes its own set-up."""

    size: str
    peer_name: str
    ours: Callable[[], Any]
    peer: Callable[[], Any]
    agree: Callable[[Any, Any], Any] = operator.eq
    # How the peer's job differs from ours, if it does. It is then a yardstick, and no rival.
    differs: str = ""


@dataclass
class Row:
    name: str
    # Builds the contest, at toy size if given True.
    build: Callable[[bool], Any]
    topic: str = ""


CONTESTS: list[Row] = []
GROWTHS: list[Row] = []


class Unavailable(Exception):
    """The peer cannot run on this machine."""


def register(rows: list[Row], name: str) -> Callable[..., Any]:
    def add(build: Callable[..., Any]) -> Callable[..., Any]:
        rows.append(Row(name, build))
        return build

    return add


def statement_loop(code: str, items: list[Any], names: dict[str, Any]) -> Callable[[], Any]:
    """Return a loop that runs a statement for each item ``c``, and returns the last ``v`` it set.

    The statement is compiled into the loop, so that no call of ours dilutes its time.
    """
    scope: dict[str, Any] = {}
    exec(f"def run(items, {', '.join(names)}):\n for c in items:\n  {code}\n return v", scope)
    return lambda: scope["run"](items, **names)


def best_of_a_turn(work: Callable[[], Any], seconds: float) -> float:
    """Short work is repeated, so that it is not timed only with caches that its peer emptied."""
    best, started = float("inf"), time.perf_counter()
    while True:
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        del result  # Freeing it is not part of the call.
        if time.perf_counter() - started >= seconds:
            return best


def best_in_turn(sides: list[Callable[[], Any]], seconds: float) -> list[float]:
    """Each side's best time. Sides take turns, so that a busy moment falls on all of them."""
    gc.collect()
    started, turns = time.perf_counter(), []
    while len(turns) < (2 if seconds else 1) or time.perf_counter() - started < seconds:
        turns.append([best_of_a_turn(side, seconds / 40) for side in sides])
    return [min(times) for times in zip(*turns, strict=True)]


def peak_bytes(work: Callable[[], Any]) -> int:
    """The most memory that the call holds at once, its result included."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
