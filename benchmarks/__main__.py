"""Time gridgeom against its peers, and print the tables of the manual's performance page."""

import argparse
import importlib
import os
import platform
import re
import sys
from pathlib import Path

import numpy as np

import gridgeom
from benchmarks.harness import (
    CONTESTS,
    GROWTHS,
    Row,
    Unavailable,
    best_in_turn,
    peak_bytes,
)

Cells = list[str]

TOPICS = (
    "search",
    "geometry",
    "cells",
    "paths",
    "games",
    "sight",
    "regions",
    "boxes",
    "plane",
    "text",
    "growth",
)


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{figure(seconds * scale)} {unit}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}" if value >= 0.995 else f"{value:.2g}"


def megabytes(nbytes: int) -> str:
    return figure(nbytes / 1e6) if nbytes >= 1e5 else "<0.1"


def contest_line(row: Row, toy: bool) -> Cells:
    contest = row.build(toy)
    if not contest.agree(contest.ours(), contest.peer()):
        sys.exit(f"{row.name}: gridgeom and {contest.peer_name} disagree")
    ours, peer = best_in_turn([contest.ours, contest.peer], 0 if toy else 1)
    times = [duration(ours), contest.peer_name, duration(peer), figure(peer / ours)]
    return [row.name, contest.size, *times, megabytes(peak_bytes(contest.ours))]


def growth_line(row: Row, toy: bool) -> Cells:
    count, *sizes = row.build(toy)
    sizes[0]()
    small, large = best_in_turn(sizes, 0 if toy else 0.5)
    less, more = map(peak_bytes, sizes)
    times = [duration(small), duration(large), figure(large / small)]
    return [row.name, f"{count:,}", *times, megabytes(more), figure(more / less)]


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
    parser.add_argument("rows", nargs="*", metavar="ROW", help="run only rows whose names start so")
    parser.add_argument("--list", action="store_true", help="list the rows")
    parser.add_argument("--toy", action="store_true", help="tiny sizes, to check that it all runs")
    args = parser.parse_args()
    try:
        for name in TOPICS:
            importlib.import_module(f"benchmarks.rows_{name}")
    except ImportError as error:
        sys.exit(f'{error}; the peers come from pip install ".[bench]"')
    tables = [
        (["Work", "Size", "Ours", "Peer", "Peer's", "Ratio", "Peak MB"], CONTESTS, contest_line),
        (
            ["Work", "n", "At n", "At 10 n", "Ratio", "MB at 10 n", "MB ratio"],
            GROWTHS,
            growth_line,
        ),
    ]
    names = list(dict.fromkeys(row.name for _, rows, _ in tables for row in rows))
    if args.list:
        print("\n".join(names))
        return
    if unknown := {start for start in args.rows if not any(n.startswith(start) for n in names)}:
        parser.error(f"no row is named {min(unknown)!r}; --list shows the names")
    print(
        f"{processor()}, {os.cpu_count()} cores, Python {platform.python_version()},",
        f"numpy {np.__version__}, {'compiled' if gridgeom.is_compiled() else 'uncompiled'}",
        end="\n\n",
    )
    for header, rows, measure in tables:
        chosen, lines = [row for row in rows if row.name.startswith(tuple(args.rows or names))], []
        for number, row in enumerate(chosen, start=1):
            print(f"[{number}/{len(chosen)}] {row.name}", file=sys.stderr)
            try:
                lines.append(measure(row, args.toy))
            except Unavailable as reason:
                print(f"    skipped: {reason}", file=sys.stderr)
        if lines:
            print_table(header, lines)


main()
