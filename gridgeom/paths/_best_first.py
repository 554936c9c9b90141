"""The general search: A*, or Dijkstra's algorithm if it has no heuristic."""

from gridgeom.paths._graph import STOP, Heuristic
from gridgeom.paths._queues import Queue
from gridgeom.paths._search import Search

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace, will_read


def best_first(search: Search, queue: Queue, heuristic: Heuristic | None) -> int:
    """Carry out a search that has begun. Return the goal reached, or -1."""
    settled_mark = search.stamp + 1
    source_count = len(search.sources)
    work = 0
    with cython.nogil:
        queued_sources = _queue_sources(search, queue, heuristic)
        while True:
            # Pop the most promising state. It may have been queued more than once.
            state = queue.pop()
            if state < 0:
                return -1
            if queued_sources < source_count and state == search.sources[queued_sources - 1]:
                queued_sources = _queue_next_source(search, queue, queued_sources)
            if search.marks[state] == settled_mark:
                continue
            search.marks[state] = settled_mark

            # Test for the goal.
            if search.first_watched <= state <= search.last_watched and search.visit(state):
                return state

            # Relax the ways out, unless the state is a stop that the route did not start on.
            if search.has_stops and search.flags[state] & STOP and search.came_from[state] >= 0:
                continue
            free_moves = search.free_moves[state] if search.counts_free_moves else 0
            _relax_ways_out(search, queue, heuristic, state, search.totals[state], free_moves)
            if cython.compiled:
                work = pace(work + 32)


def _relax_ways_out(
    search: Search,
    queue: Queue,
    heuristic: Heuristic | None,
    state: int,
    so_far: float,
    free_moves: int,
) -> int:
    """Try each link and each move from a state, and queue the states that they improve.

    The way to the state cost ``so_far``, and had so many free moves, which break ties.
    """
    if search.graph.has_links:
        link = search.graph.first_links[state]
        while search.graph.link_starts[link] == state:
            new = search.graph.link_ends[link]
            if search.graph.codes[new]:
                move = search.graph.move_count + link
                price = search.graph.link_costs[link]
                free = free_moves + (price == 0)
                _relax(search, queue, heuristic, new, move, so_far + price, free)
            link += 1

    kind = search.graph.class_of(state)
    queued = search.stamp
    first_move = search.graph.adjacency.first_moves[kind]
    for move in range(first_move, search.graph.adjacency.first_moves[kind + 1]):
        new = state + search.graph.adjacency.shifts[move]
        mark = search.marks[new]
        if mark > queued or not search.graph.codes[new]:
            continue
        price = search.graph.cost_of(state, move)
        total = so_far + price
        # Most moves are plainly no better, and finding that out here saves the calls below.
        if mark == queued and total > search.totals[new] and not search.counts_free_moves:
            continue
        if search.graph.allows(state, move):
            free = free_moves + (price == 0)
            _relax(search, queue, heuristic, new, move, total, free)
    return 0


def _relax(
    search: Search,
    queue: Queue,
    heuristic: Heuristic | None,
    state: int,
    move: int,
    total: float,
    free_moves: int,
) -> int:
    if search.relax(state, total, free_moves, move):
        key = total if heuristic is None else total + heuristic.estimate(state)
        search.enqueue(queue, key, free_moves, state)
        if cython.compiled and search.graph.has_edges:
            # The state's own prices are needed when it is popped, and their table is large.
            row = search.graph.edge_rows[state]
            will_read(search.graph.edge_costs, row, row + len(search.graph.weights) - 1)
    return 0


def _queue_sources(search: Search, queue: Queue, heuristic: Heuristic | None) -> int:
    """Start the queue, and return how many of the sources are in it."""
    key = 0.0 if heuristic is None else heuristic.estimate(search.sources[0])
    queue.clear(key)
    count = len(search.sources)
    # Sources with starting costs are queued one at a time, cheapest first, to keep the heap small.
    if search.has_initial:
        count = min(count, 1)
    for place in range(count):
        source = search.sources[place]
        search.enqueue(queue, key + search.totals[source], 0, source)

    # A source that is a stop may be reached more cheaply from another. A route can leave it only
    # at its own starting cost, so its ways out are tried now.
    if search.has_initial and search.has_stops:
        for place in range(len(search.sources)):
            source = search.sources[place]
            if search.flags[source] & STOP:
                _relax_ways_out(search, queue, heuristic, source, search.initial[place], 0)
    return count


def _queue_next_source(search: Search, queue: Queue, done: int) -> int:
    """Queue the next source that is not settled, and return how many have been dealt with."""
    while done < len(search.sources):
        source = search.sources[done]
        done += 1
        if search.marks[source] == search.stamp:
            search.enqueue(queue, search.totals[source], 0, source)
            break
    return done
