"""Time gridgeom against its peers."""

import argparse
import importlib
import os
import platform
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import gridgeom
from benchmarks import page
from benchmarks.harness import CONTESTS, GROWTHS, Row, Unavailable, best_in_turn, peak_bytes
from benchmarks.results import Growth, Record, Result, table

# Each module of rows, and the topic under which the manual shows them.
TOPICS = {
    "cells": "One cell at a time",
    "primitives": "Against a plain function",
    "small": "Small boards",
    "search": "Words, moves and text",
    "geometry": "Words, moves and text",
    "text": "Words, moves and text",
    "paths": "Paths",
    "games": "Paths",
    "worlds": "Paths",
    "units": "Paths",
    "local": "Paths",
    "sight": "Sight",
    "regions": "Regions",
    "filters": "Filters",
    "zones": "Zones and windows",
    "boxes": "Boxes, polygons and points",
    "plane": "Boxes, polygons and points",
    "growth": "",
}
RECORDED_RUNS = 3
# After each run, the README's rows are run this many times more, to steady their medians.
MORE_FOR_HEADLINES = 2


def timed(sides: list[Callable[[], Any]], seconds: float) -> list[float]:
    return [float(f"{best:.4g}") for best in best_in_turn(sides, seconds)]


def contest_result(row: Row, toy: bool) -> Result:
    contest = row.build(toy)
    if not contest.agree(contest.ours(), contest.peer()):
        sys.exit(f"{row.name}: gridgeom and {contest.peer_name} disagree")
    times = timed([contest.ours, contest.peer], 0 if toy else 1)
    about = row.topic, row.name, contest.size, contest.peer_name, contest.differs
    return Result(*about, times=[times], peak_bytes=peak_bytes(contest.ours))


def growth_result(row: Row, toy: bool) -> Growth:
    count, *sizes = row.build(toy)
    sizes[0]()
    times = timed(sizes, 0 if toy else 0.5)
    return Growth(row.name, count, times=[times], peak_bytes=list(map(peak_bytes, sizes)))


def measured(rows: list[Row], measure: Callable[..., Any], *, toy: bool, runs: int) -> list[Any]:
    """Each run goes through all the rows, so that one row's runs are minutes apart."""
    results: dict[int, Any] = {}
    numbered = list(enumerate(rows, start=1))
    headlines = [each for each in numbered if each[1].name.startswith((*page.HEADLINES.values(),))]
    for number, row in (numbered + headlines * MORE_FOR_HEADLINES * (runs > 1)) * runs:
        print(f"[{number}/{len(rows)}] {row.name}", file=sys.stderr)
        try:
            result = measure(row, toy)
        except Unavailable as reason:
            print(f"    skipped: {reason}", file=sys.stderr)
            continue
        if number in results:
            result.times[:0] = results[number].times
        results[number] = result
    return list(results.values())


def machine() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = named[1] if named else platform.processor() or platform.machine()
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python "
        f"{platform.python_version()}, numpy {np.__version__}, "
        + ("compiled" if gridgeom.is_compiled() else "uncompiled")
    )


def import_rows() -> None:
    for name, topic in TOPICS.items():
        before = len(CONTESTS)
        try:
            importlib.import_module(f"benchmarks.rows_{name}")
        except ImportError as error:
            sys.exit(f'{error}; the peers come from pip install ".[bench]"')
        for row in CONTESTS[before:]:
            row.topic = topic


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="run only rows whose names start so")
    parser.add_argument("--list", action="store_true", help="list the rows")
    parser.add_argument("--toy", action="store_true", help="tiny sizes, to check that it all runs")
    parser.add_argument(
        "--record",
        action="store_true",
        help="run all three times, and rewrite the manual's figures",
    )
    args = parser.parse_args()
    if args.record and (args.rows or args.toy):
        parser.error("--record takes every row, at its full size")
    import_rows()
    names = list(dict.fromkeys(row.name for row in CONTESTS + GROWTHS))
    if args.list:
        print("\n".join(names))
        return
    if unknown := {start for start in args.rows if not any(n.startswith(start) for n in names)}:
        parser.error(f"no row is named {min(unknown)!r}; --list shows the names")
    print(machine())
    found = []
    for rows, measure in ((CONTESTS, contest_result), (GROWTHS, growth_result)):
        chosen = [row for row in rows if row.name.startswith(tuple(args.rows or names))]
        found.append(
            measured(chosen, measure, toy=args.toy, runs=RECORDED_RUNS if args.record else 1)
        )
        if found[-1]:
            print("\n" + table([result.cells() for result in found[-1]], without=["Range"]))
    if args.record:
        Record(machine(), *found).save()
        page.main()


main()
