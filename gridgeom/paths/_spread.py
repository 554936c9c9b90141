"""The least-cost search over flat indices, behind every grid path function."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Any

from gridgeom._jit import Loop
from gridgeom.grid._moves import Shape, flat_index

UNSEEN, QUEUED, SETTLED = range(3)


def _spread(
    costs: Any,
    is_open: Any,
    shape: Shape,
    moves: Any,
    margin: int,
    diagonal_cost: float,
    cut_corners: bool,
    sources: Any,
    goal: int,
    aim: Any,
    budget: float,
    closed: int,
    buckets: int,
    bucket_scale: float,
    bucket: int,
    state: Any,
    total: Any,
    parent: Any,
    most: int,
) -> int:
    """Settle cells in order of cost so far plus estimate, and return how many were settled.

    It stops at ``goal``, if that is a cell, or after ``most`` cells. An empty ``is_open`` means
    no walls. Only ``state`` need be zeroed, so a short search touches little memory. A cell whose
    state has reached ``closed`` cannot improve.

    The estimate is the greater of two linear measures of the way left on paper. ``aim`` holds the
    goal's x and y there and the measures' rates, which are 0 for a search with no estimate.

    With ``buckets``, a power of two, the queue is a ring of that many linked lists, each for the
    keys that ``bucket_scale`` brings to one integer. The caller ensures that a key never lands
    a whole ring ahead, and that the cells of one bucket cannot improve each other. The sources
    start in ``bucket``. Otherwise the queue is a heap. Both break ties toward the goal, which
    saves exploring open ground.
    """
    height, width, wrap_y, wrap_x, row_stagger, column_stagger, phase = shape
    goal_x, goal_y, x_rate, y_rate, other_x_rate, other_y_rate = aim
    has_walls, is_aimed = len(is_open) > 0, x_rate + y_rate > 0
    heap = [(0.0, 0.0, cell) for cell in sources if not buckets]
    # The lists' entries: a cell and the next entry. Spent ones are chained from `free` for reuse.
    entry_cell, entry_next, free = list(sources), list(range(-1, len(sources) - 1)), -1
    heads, last = [-1] * buckets, buckets - 1
    if buckets:
        heads[bucket] = len(sources) - 1
    for cell in sources:
        state[cell], total[cell] = QUEUED, 0.0
    queued, settled = len(sources), 0

    while queued and settled < most:
        queued -= 1
        if buckets:
            while heads[bucket] < 0:
                bucket = (bucket + 1) & last
            entry = heads[bucket]
            cell, heads[bucket] = entry_cell[entry], entry_next[entry]
            entry_next[entry], free = free, entry
        else:
            cell = heappop(heap)[2]
        if state[cell] == SETTLED:
            continue
        state[cell] = SETTLED
        settled += 1
        if cell == goal:
            break
        so_far, i = total[cell], cell // width
        j = cell - i * width
        near_edge = not (margin <= i < height - margin and margin <= j < width - margin)
        for shift, di, dj, is_diagonal in moves[(i & row_stagger) | (j & column_stagger)]:
            new = flat_index(i + di, j + dj, shape) if near_edge else cell + shift
            if new < 0:
                continue
            seen = state[new]
            if seen >= closed or (has_walls and not is_open[new]):
                continue
            if not is_diagonal:
                cost = so_far + costs[new]
            elif (
                cut_corners
                or not has_walls
                or (is_open[new - new % width + j] and is_open[cell - j + new % width])
            ):
                cost = so_far + costs[new] * diagonal_cost
            else:
                continue
            if (seen and cost >= total[new]) or cost > budget:
                continue
            state[new], total[new] = QUEUED, cost
            queued += 1
            ahead = 0.0
            if goal >= 0:
                parent[new] = cell
            if is_aimed:
                x = abs(2 * (j + dj) + ((i + di + phase) & row_stagger) - goal_x)
                y = abs(2 * (i + di) + ((j + dj + phase) & column_stagger) - goal_y)
                if wrap_x and x > width:
                    x = abs(2 * width - x)
                if wrap_y and y > height:
                    y = abs(2 * height - y)
                ahead, other = x_rate * x + y_rate * y, other_x_rate * x + other_y_rate * y
                if other > ahead:
                    ahead = other
            if not buckets:
                heappush(heap, (cost + ahead, ahead, new))
                continue
            # The small term keeps an estimate such as 3 * (1 / 3) from rounding down.
            slot = int(cost * bucket_scale + ahead + 1e-6) & last
            if free < 0:
                entry = len(entry_cell)
                entry_cell.append(new)
                entry_next.append(heads[slot])
            else:
                entry, free = free, entry_next[free]
                entry_cell[entry], entry_next[entry] = new, heads[slot]
            heads[slot] = entry
    return settled


spread = Loop(_spread, 400_000, flat_index)
