"""Word searches, lists of moves, spirals and other puzzles."""

import ctypes
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from heapq import heappop, heappush
from pathlib import Path
from typing import Any

import ahocorasick_rs
import cv2
import numpy as np

from benchmarks import inputs
from benchmarks.harness import Contest, Unavailable, repeated, row
from benchmarks.inputs import Array
from gridgeom import Grid, square
from gridgeom.filters import evolve
from gridgeom.hex import CubeCoord
from gridgeom.paths import search_states
from gridgeom.search import count_word, find_words
from gridgeom.spiral import SquareSpiral
from gridgeom.square import Direction, SquareCoord

TOPIC = "Puzzles"
HEX_MOVES = {"n": (0, -1), "ne": (1, -1), "se": (1, 0), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}

cv2.setNumThreads(1)


def every_line(rows: list[str]) -> list[str]:
    """Every row, column and diagonal, as slices of one string. Line ends keep them apart."""
    text = "\n".join(rows)
    width = len(rows[0])
    lines = [text]
    for step in range(width, width + 3):
        lines += [text[first::step] for first in range(step)]
    return lines


def against_str_count(side: int) -> Contest:
    codes = inputs.letter_bytes(side)
    text = inputs.as_text(codes)
    rows = inputs.as_lines(codes)

    def peer() -> int:
        return sum(line.count("XMAS") + line.count("SAMX") for line in every_line(rows))

    return Contest(lambda: count_word(Grid(text), "XMAS"), peer)


@row(TOPIC, "Count XMAS in 140×140 squares of text", peer="str.count")
def xmas_at_puzzle_size(*, toy: bool) -> Contest:
    return against_str_count(140)


@row(TOPIC, "Count XMAS in 1000×1000 squares of text", peer="str.count")
def xmas_in_text(*, toy: bool) -> Contest:
    return against_str_count(50 if toy else 1000)


@cache
def c_loop() -> Callable[[Array], int]:
    if not shutil.which("gcc"):
        raise Unavailable("gcc is not installed")
    source = Path(__file__).with_name("count_word.c")
    flags = ["-O3", "-march=native", "-shared", "-fPIC"]
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "count.so")
        subprocess.run(["gcc", *flags, "-o", library, source], check=True)
        count = ctypes.CDLL(str(library)).count_xmas
    count.argtypes = [ctypes.c_void_p, ctypes.c_long, ctypes.c_long]
    count.restype = ctypes.c_long
    return lambda codes: count(codes.ctypes.data, *codes.shape)


@row(TOPIC, "Count XMAS in 4000×4000 squares of text", peer="a C loop on bytes")
def xmas_in_large_text(*, toy: bool) -> Contest:
    count = c_loop()
    codes = inputs.letter_bytes(100 if toy else 4000)
    text = inputs.as_text(codes)
    return Contest(lambda: count_word(Grid(text), "XMAS"), lambda: count(codes))


@row(TOPIC, "Count XMAS in 4000×4000 squares of bytes", peer="a C loop")
def xmas_in_bytes(*, toy: bool) -> Contest:
    count = c_loop()
    codes = inputs.letter_bytes(100 if toy else 4000)
    return Contest(lambda: count_word(Grid(codes), b"XMAS"), lambda: count(codes))


def many_words(side: int, alphabet: str) -> Contest:
    codes = inputs.letter_bytes(side, alphabet)
    text = inputs.as_text(codes)
    rows = inputs.as_lines(codes)
    # The peer would find a palindrome from both its ends.
    words = [word for word in inputs.words(1000, alphabet) if word != word[::-1]]

    def peer() -> Counter[str]:
        both_ways = words + [word[::-1] for word in words]
        dfa = ahocorasick_rs.Implementation.DFA
        finder = ahocorasick_rs.AhoCorasick(both_ways, implementation=dfa)
        haystack = "\n".join(every_line(rows))
        found = finder.find_matches_as_indexes(haystack, overlapping=True)
        return Counter(words[number % len(words)] for number, _, _ in found)

    def agree(matches: Any, counts: Counter[str]) -> bool:
        return all(len(matches[word]) == counts[word] for word in words)

    return Contest(lambda: find_words(Grid(text), words), peer, agree)


@row(TOPIC, "Find 1,000 words in 1000×1000 squares", peer="ahocorasick-rs")
def rare_words(*, toy: bool) -> Contest:
    return many_words(60 if toy else 1000, inputs.ALPHABET)


@row(TOPIC, "Find 1,000 words in 300×300 squares full of them", peer="ahocorasick-rs")
def common_words(*, toy: bool) -> Contest:
    return many_words(60 if toy else 300, "ACGT")


def hex_walk(count: int) -> Contest:
    text = inputs.moves(count)

    def ours() -> tuple[int, int]:
        walk = CubeCoord(0, 0, 0).walk(text)
        return walk.distance(), walk.max_distance()

    def peer() -> tuple[int, int]:
        q = r = distance = furthest = 0
        for move in text.split(","):
            dq, dr = HEX_MOVES[move]
            q, r = q + dq, r + dr
            distance = max(abs(q), abs(r), abs(q + r))
            furthest = max(furthest, distance)
        return distance, furthest

    return Contest(ours, peer)


@row(TOPIC, "Follow 8,000 hex moves", peer="Python loop")
def moves_at_puzzle_size(*, toy: bool) -> Contest:
    return hex_walk(100 if toy else 8000)


@row(TOPIC, "Follow 2,000,000 hex moves", peer="Python loop")
def many_moves(*, toy: bool) -> Contest:
    return hex_walk(1000 if toy else 2_000_000)


@row(TOPIC, "Number a spiral of 4001×4001 squares", peer="np.arange, in rows")
def spiral_grid(*, toy: bool) -> Contest:
    """The peer writes the same numbers without winding them, so it shows what the memory costs."""
    side = 41 if toy else 4001

    def agree(spiral: Grid, numbers: Array) -> bool:
        return np.array_equal(np.sort(spiral.array, axis=None), numbers)

    return Contest(lambda: SquareSpiral().grid(side), lambda: np.arange(1, side * side + 1), agree)


@row(TOPIC, "Run Life for 100 steps on 1000×1000 squares", peer="OpenCV boxFilter")
def life(*, toy: bool) -> Contest:
    soup = inputs.floor(40 if toy else 1000, walls=0.6)

    def ours() -> Array:
        return evolve(Grid(soup), born={3}, survive={2, 3}, steps=100).array

    def peer() -> Array:
        live = soup.view(np.uint8)
        for _ in range(100):
            sums = cv2.boxFilter(live, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
            # Setting a live cell's lowest bit makes two neighbors count as three.
            live = (((sums - live) | live) == 3).view(np.uint8)
        return live

    return Contest(ours, peer, np.array_equal)


@row(TOPIC, "Walk a guard 130 times over 130×130 squares", peer="dict and tuples")
def guard(*, toy: bool) -> Contest:
    """The guard turns right at each obstacle, until it leaves the room or repeats itself."""
    side = 20 if toy else 130
    is_obstacle = np.random.default_rng(0).random((side, side)) < 0.05
    room = Grid(np.where(is_obstacle, "#", "."))
    table = {tuple(cell): value for cell, value in room.items()}
    starts = [(x, side // 2) for x in range(side)]

    def ours(start: Any) -> int:
        cell = SquareCoord(*start)
        heading = Direction.N
        seen = set()
        while cell in room and (cell, heading) not in seen:
            seen.add((cell, heading))
            if room.get(cell + heading) == "#":
                heading = heading.turn(90)
            else:
                cell += heading
        return len(seen)

    def peer(start: Any) -> int:
        x, y = start
        dx, dy = 0, -1
        seen = set()
        while (x, y) in table and (x, y, dx, dy) not in seen:
            seen.add((x, y, dx, dy))
            if table.get((x + dx, y + dy)) == "#":
                dx, dy = -dy, dx
            else:
                x, y = x + dx, y + dy
        return len(seen)

    return Contest(lambda: list(map(ours, starts)), lambda: list(map(peer, starts)))


@row(TOPIC, "Search your own states in a maze of 140×140 squares", peer="a heapq loop")
def maze_with_turns(*, toy: bool) -> Contest:
    floor = Grid(inputs.maze(20 if toy else 140, pitch=2))
    open_cells = set(map(tuple, floor.find_all(True)))
    goal = max(open_cells)

    def moves(state: Any) -> Iterator[Any]:
        cell, heading = state
        ahead = cell + heading
        if floor.get(ahead):
            yield (ahead, heading), 1
        yield (cell, heading.turn(90)), 10
        yield (cell, heading.turn(-90)), 10

    def ours() -> Any:
        start = SquareCoord(1, 1), Direction.E
        return search_states([start], moves, lambda state: state[0] == goal)

    def peer() -> int:
        start = 1, 1, 1, 0
        costs = {start: 0}
        queue = [(0, start)]
        while True:
            cost, state = heappop(queue)
            x, y, dx, dy = state
            if (x, y) == goal:
                return cost
            if cost > costs[state]:
                continue
            options = [(cost + 10, (x, y, -dy, dx)), (cost + 10, (x, y, dy, -dx))]
            if (x + dx, y + dy) in open_cells:
                options.append((cost + 1, (x + dx, y + dy, dx, dy)))
            for total, after in options:
                if total < costs.get(after, 10**9):
                    costs[after] = total
                    heappush(queue, (total, after))

    return Contest(ours, peer, lambda found, cost: found.cost == cost)


@row(TOPIC, "Turn and flip a piece of 5 squares every way", peer="frozensets")
def orientations(*, toy: bool) -> Contest:
    pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]

    def peer() -> set[frozenset[Any]]:
        cells = pentomino
        found = set()
        for _ in range(2):
            for _ in range(4):
                cells = [(-y, x) for x, y in cells]
                left = min(x for x, _ in cells)
                top = min(y for _, y in cells)
                found.add(frozenset((x - left, y - top) for x, y in cells))
            cells = [(y, x) for x, y in cells]
        return found

    return repeated(
        lambda: square.orientations(pentomino), peer, lambda ours, theirs: set(ours) == theirs
    )
