"""The least-cost search over flat indices, behind every grid path function."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Any

from gridgeom._jit import Loop
from gridgeom.grid._moves import Shape, wrap_place

UNSEEN, QUEUED, SETTLED = range(3)


def estimate(i: int, j: int, shape: Shape, goal: Any, slopes: Any) -> float:
    """A lower bound on the cost to the goal, from the distances to it on paper."""
    height, width, wrap_y, wrap_x, row_stagger, column_stagger, phase = shape
    x = abs(2 * j + ((i + phase) & row_stagger) - goal[1])
    y = abs(2 * i + ((j + phase) & column_stagger) - goal[2])
    if wrap_x and x > width:
        x = 2 * width - x
    if wrap_y and y > height:
        y = 2 * height - y
    one, other = slopes[0] * x + slopes[1] * y, slopes[2] * x + slopes[3] * y
    return one if one > other else other  # type: ignore[no-any-return]


def _spread(
    costs: Any,
    is_open: Any,
    shape: Shape,
    moves: Any,
    diagonal_cost: float,
    cut_corners: bool,
    sources: Any,
    goal: Any,
    slopes: Any,
    budget: float,
    buckets: int,
    bucket_scale: float,
    state: Any,
    total: Any,
    parent: Any,
    most: int,
) -> int:
    """Settle cells in order of cost so far plus estimate, and return how many were settled.

    It stops at ``goal[0]``, if that is a cell, or after ``most`` cells. An empty ``is_open`` means
    no walls. Only ``state`` need be zeroed, so a short search touches little memory.

    With ``buckets``, a power of two, the queue is a ring of that many linked lists, each for the
    keys that ``bucket_scale`` brings to one integer. The caller ensures that a key never lands
    a whole ring ahead, and that the cells of one bucket cannot improve each other. Otherwise the
    queue is a heap. Both break ties toward the goal, which saves exploring open ground.
    """
    height, width, _, _, row_stagger, column_stagger, _ = shape
    has_walls, target, ring = len(is_open) > 0, goal[0], buckets - 1
    heap = [(0.0, 0.0, 0)][:0]
    heads = [-1] * buckets
    # The lists' entries: a cell and the next entry. Spent ones are chained from `free` for reuse.
    entry_cell, entry_next, free = [0][:0], [0][:0], -1
    bucket = queued = settled = 0
    if target >= 0:
        bucket = int(estimate(sources[0] // width, sources[0] % width, shape, goal, slopes) + 1e-6)
    for cell in sources:
        state[cell], total[cell] = QUEUED, 0.0
        queued += 1
        if buckets:
            entry_cell.append(cell)
            entry_next.append(heads[bucket & ring])
            heads[bucket & ring] = queued - 1
        else:
            heap.append((0.0, 0.0, cell))
    while queued and settled < most:
        queued -= 1
        if buckets:
            while heads[bucket & ring] < 0:
                bucket += 1
            entry = heads[bucket & ring]
            cell, heads[bucket & ring] = entry_cell[entry], entry_next[entry]
            entry_next[entry], free = free, entry
        else:
            cell = heappop(heap)[2]
        if state[cell] == SETTLED:
            continue
        state[cell] = SETTLED
        settled += 1
        if cell == target:
            break
        so_far, i = total[cell], cell // width
        j = cell - i * width
        for di, dj, is_diagonal in moves[(i & row_stagger) | (j & column_stagger)]:
            new_i, new_j = i + di, j + dj
            if not (0 <= new_i < height and 0 <= new_j < width):
                new_i, new_j = wrap_place(new_i, new_j, shape)
                if new_i < 0:
                    continue
            new = new_i * width + new_j
            seen = state[new]
            if seen == SETTLED or (has_walls and not is_open[new]):
                continue
            if not is_diagonal:
                cost = so_far + costs[new]
            elif (
                cut_corners
                or not has_walls
                or (is_open[new_i * width + j] and is_open[i * width + new_j])
            ):
                cost = so_far + costs[new] * diagonal_cost
            else:
                continue
            if (seen and cost >= total[new]) or cost > budget:
                continue
            state[new], total[new] = QUEUED, cost
            queued += 1
            ahead = 0.0
            if target >= 0:
                parent[new] = cell
                ahead = estimate(new_i, new_j, shape, goal, slopes)
            if not buckets:
                heappush(heap, (cost + ahead, ahead, new))
                continue
            # The small term keeps an estimate such as 3 * (1 / 3) from rounding down.
            slot = (int(cost * bucket_scale) + int(ahead + 1e-6)) & ring
            if free < 0:
                entry = len(entry_cell)
                entry_cell.append(new)
                entry_next.append(heads[slot])
            else:
                entry, free = free, entry_next[free]
                entry_cell[entry], entry_next[entry] = new, heads[slot]
            heads[slot] = entry
    return settled


spread = Loop(_spread, 400_000, estimate, wrap_place)
