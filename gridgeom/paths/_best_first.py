"""The general search: A*, or Dijkstra's algorithm if it has no heuristic."""

from math import inf

from gridgeom.paths._graph import LOOK_UP, STOP, Graph, Heuristic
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
    if search.counts_free_moves:
        return _relax_neighbors(search, queue, heuristic, state, so_far, free_moves)
    if search.graph.has_links:
        _relax_links(search, search.graph, queue, heuristic, state, so_far)
    return _relax_moves(search, search.graph, queue, heuristic, state, so_far)


def _relax_neighbors(
    search: Search,
    queue: Queue,
    heuristic: Heuristic | None,
    state: int,
    so_far: float,
    free_moves: int,
) -> int:
    """The general form. The next two functions do the same sooner, where no move is free."""
    for place in range(search.neighbors.list_for(state)):
        new = search.neighbors.states[place]
        price = search.neighbors.prices[place]
        total = so_far + price
        free = free_moves + (price == 0)
        if search.relax(new, total, free, search.neighbors.moves[place]):
            search.enqueue(queue, _priority(heuristic, new, total), free, new)
    return 0


def _relax_links(
    search: Search,
    graph: Graph,
    queue: Queue,
    heuristic: Heuristic | None,
    state: int,
    so_far: float,
) -> int:
    link = graph.first_links[state]
    while graph.link_starts[link] == state:
        new = graph.link_ends[link]
        total = so_far + graph.link_costs[link]
        if graph.codes[new] and search.relax(new, total, 0, graph.move_count + link):
            queue.push(_priority(heuristic, new, total), new)
        link += 1
    return 0


def _relax_moves(
    search: Search,
    graph: Graph,
    queue: Queue,
    heuristic: Heuristic | None,
    state: int,
    so_far: float,
) -> int:
    """This is the hottest loop of all, so it does the work of ``price`` and ``relax`` itself."""
    queued_mark = search.stamp
    kind = graph.class_of(state)
    for move in range(graph.adjacency.first_moves[kind], graph.adjacency.first_moves[kind + 1]):
        new = state + graph.adjacency.shifts[move]
        mark = search.marks[new]
        if mark > queued_mark or not graph.codes[new]:
            continue

        # Price the move: by its own entry if it has one, and else by the cell entered.
        step = graph.adjacency.steps[move]
        price = -1.0
        if graph.has_edges:
            left = new if graph.is_reversed else state
            price = graph.edge_costs[graph.edge_rows[left] + step]
            if price == inf:
                continue
        if price < 0:
            entered = state if graph.is_reversed else new
            code = graph.codes[entered]
            cell_cost = graph.costs[entered] if code == LOOK_UP else code
            price = graph.weights[step] * cell_cost
        if graph.has_turns:
            price += graph.turn_costs[move]
        total = so_far + price

        # Keep it if it is the best way in so far. Most are not, so corners are checked last.
        is_queued = mark == queued_mark
        if total > (search.totals[new] if is_queued else search.max_cost):
            continue
        if graph.adjacency.has_guards and graph.is_guarded(state, move):
            continue
        if is_queued and total == search.totals[new]:
            search.break_tie(new, move)
            continue
        search.marks[new] = queued_mark
        search.totals[new] = total
        search.came_from[new] = move
        queue.push(_priority(heuristic, new, total), new)

        if cython.compiled and graph.has_edges and not is_queued:
            # The state's own prices are needed when it is popped, and their table is large.
            row = graph.edge_rows[new]
            will_read(graph.edge_costs, row, row + len(graph.weights) - 1)
    return 0


def _priority(heuristic: Heuristic | None, state: int, total: float) -> float:
    return total if heuristic is None else total + heuristic.estimate(state)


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
