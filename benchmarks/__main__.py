"""Time gridgeom against its peers, and print the tables of the manual's performance page."""

import argparse
import importlib
import importlib.metadata
import importlib.util
import os
import platform
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import first_call
from benchmarks.harness import (
    CONTESTS,
    GROWTHS,
    Row,
    Unavailable,
    best_in_turn,
    jit,
    peak_bytes,
)

HAS_NUMBA = importlib.util.find_spec("numba") is not None
Cells = list[str]


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{figure(seconds * scale)} {unit}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}" if value >= 1 else f"{value:.2g}"


def megabytes(nbytes: int) -> str:
    return figure(nbytes / 1e6) if nbytes >= 1e5 else "<0.1"


def modes(row: Row) -> dict[str, str]:
    """Each way to run the row: what to add to its name, and the setting of GRIDGEOM_JIT."""
    return {"": "never", " [fast]": "always"} if row.compiles and HAS_NUMBA else {"": "never"}


def contest_lines(row: Row, toy: bool) -> Iterator[Cells]:
    contest = row.build(toy)
    # Tracing memory slows Python loops many times over, so it is taken in the last mode alone.
    last = list(modes(row).values())[-1]
    for suffix, mode in modes(row).items():
        with jit(mode):
            if not contest.agree(contest.ours(), contest.peer()):
                sys.exit(f"{row.name}: gridgeom and {contest.peer_name} disagree")
            ours, peer = best_in_turn([contest.ours, contest.peer], 0 if toy else 1)
            memory = megabytes(peak_bytes(contest.ours)) if mode == last else ""
        times = [duration(ours), contest.peer_name, duration(peer), figure(peer / ours)]
        yield [row.name + suffix, contest.size, *times, memory]


def growth_lines(row: Row, toy: bool) -> Iterator[Cells]:
    count, *sizes = row.build(toy)
    last = list(modes(row).values())[-1]
    for suffix, mode in modes(row).items():
        with jit(mode):
            sizes[0]()
            small, large = best_in_turn(sizes, 0 if toy else 0.5)
            memory = ["", ""]
            if mode == last:
                less, more = map(peak_bytes, sizes)
                memory = [megabytes(more), figure(more / less)]
        times = [duration(small), duration(large), figure(large / small)]
        yield [row.name + suffix, f"{count:,}", *times, *memory]


def first_call_lines(row: Row, toy: bool) -> Iterator[Cells]:
    if not HAS_NUMBA:
        raise Unavailable("numba is not installed")
    yield [row.name, *map(duration, row.build(toy))]


def print_table(header: Cells, lines: list[Cells]) -> None:
    """As a reStructuredText table, which reads well in a terminal too."""
    widths = [max(map(len, column)) for column in zip(header, *lines, strict=True)]
    rule = ["=" * width for width in widths]
    for line in (rule, header, rule, *lines, rule):
        print("  ".join(map(str.ljust, line, widths)).rstrip())
    print()


def processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="run only rows with this name")
    parser.add_argument("--list", action="store_true", help="list the rows")
    parser.add_argument("--toy", action="store_true", help="tiny sizes, to check that it all runs")
    args = parser.parse_args()
    try:
        for name in ("search", "geometry", "maps", "growth"):
            importlib.import_module(f"benchmarks.rows_{name}")
    except ImportError as error:
        sys.exit(f'{error}; the peers come from pip install ".[bench,fast]"')
    first_calls = [
        Row(f"first {name}", lambda _, call=call: first_call.cold_and_cached(call), True)
        for name, call in first_call.CALLS.items()
    ]
    tables = [
        (["Work", "Size", "Ours", "Peer", "Peer's", "Ratio", "Peak MB"], CONTESTS, contest_lines),
        (
            ["Work", "n", "At n", "At 10 n", "Ratio", "MB at 10 n", "MB ratio"],
            GROWTHS,
            growth_lines,
        ),
        (["Work", "Compiling", "From the cache"], first_calls, first_call_lines),
    ]
    names = list(dict.fromkeys(row.name for _, rows, _ in tables for row in rows))
    if args.list:
        print("\n".join(names))
        return
    if unknown := set(args.rows) - set(names):
        parser.error(f"no row is named {min(unknown)!r}; --list shows the names")
    versions = [f"{n} {importlib.metadata.version(n)}" for n in ["numpy"] + ["numba"] * HAS_NUMBA]
    print(
        f"{processor()}, {os.cpu_count()} cores, Python {platform.python_version()},",
        ", ".join(versions),
        end="\n\n",
    )
    for header, rows, measure in tables:
        chosen, lines = [row for row in rows if row.name in (args.rows or names)], []
        for number, row in enumerate(chosen, start=1):
            print(f"[{number}/{len(chosen)}] {row.name}", file=sys.stderr)
            try:
                lines += measure(row, args.toy)
            except Unavailable as reason:
                print(f"    skipped: {reason}", file=sys.stderr)
        if lines:
            print_table(header, lines)


main()
