"""Time gridgeom against its peers."""

import argparse
import importlib
import os
import platform
import re
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import gridgeom
from benchmarks import harness, page
from benchmarks.harness import GrowthRow, Row, Unavailable, Work
from benchmarks.results import Growth, Record, Result, table

SUBJECTS = "puzzles", "games", "rasters", "cells", "growth"
TOY_GROWTH_SIZE = 4000


def timed(sides: list[Work], *, toy: bool, repeats: int = 1) -> list[float]:
    """Each side's time for one job, to four digits."""
    seconds = 0 if toy else harness.SECONDS_PER_ROW
    best_times = harness.best_in_turn(sides, seconds)
    return [float(f"{best / repeats:.4g}") for best in best_times]


def measure_contest(row: Row, earlier: Result | None, *, toy: bool) -> Result:
    """Add a round to a row's result. The first round also checks answers and measures memory."""
    contest = row.build(toy=toy)
    result = earlier
    if result is None:
        if not contest.agree(contest.ours(), contest.peer()):
            sys.exit(f"{row.name}: gridgeom and {row.peer} disagree")
        peak = harness.peak_bytes(contest.ours)
        result = Result(row.topic, row.name, row.peer, times=[], peak_bytes=peak)
    times = timed([contest.ours, contest.peer], toy=toy, repeats=contest.repeats)
    result.times.append(times)
    return result


def measure_growth(row: GrowthRow, earlier: Growth | None, *, toy: bool) -> Growth:
    """Add a round to a row's result. The first round also measures memory."""
    size = TOY_GROWTH_SIZE if toy else row.size
    small = row.prepare(size // harness.GROWTH_FACTOR)
    large = row.prepare(size)
    result = earlier
    if result is None:
        small()  # What a first call imports or caches must not count as the job's memory.
        peaks = [harness.peak_bytes(small), harness.peak_bytes(large)]
        result = Growth(row.name, times=[], peak_bytes=peaks)
    result.times.append(timed([small, large], toy=toy))
    return result


def measure_all(
    rows: list[Any], measure: Callable[..., Any], *, toy: bool, record: bool
) -> list[Any]:
    """Each round goes through all the rows, so that one busy spell cannot spoil a row's median."""
    rounds = harness.ROUNDS if record else 1
    results: dict[int, Any] = {}
    for round_number in range(1, rounds + 1):
        for number, row in enumerate(rows, start=1):
            print(f"[round {round_number}, {number}/{len(rows)}] {row.name}", file=sys.stderr)
            try:
                results[number] = measure(row, results.get(number), toy=toy)
            except Unavailable as reason:
                if record:
                    sys.exit(f"a record needs every row, but {reason}")
                print(f"    skipped: {reason}", file=sys.stderr)
    return list(results.values())


def is_python_optimized() -> bool:
    """Whether Python was built with profile-guided optimization, which helps the peers most."""
    return "--enable-optimizations" in (sysconfig.get_config_var("CONFIG_ARGS") or "")


def processor() -> str:
    info = Path("/proc/cpuinfo")
    if info.exists():
        model = re.search(r"model name\s*: (.*)", info.read_text())
        if model:
            return model[1]
    return platform.processor() or platform.machine()


def machine() -> str:
    build = "optimized" if is_python_optimized() else "unoptimized"
    parts = [
        processor(),
        f"{os.cpu_count()} cores",
        platform.system(),
        f"{build} Python {platform.python_version()}",
        f"numpy {np.__version__}",
        "gridgeom compiled" if gridgeom.is_compiled() else "gridgeom uncompiled",
    ]
    return ", ".join(parts)


def import_rows() -> None:
    for subject in SUBJECTS:
        try:
            importlib.import_module(f"benchmarks.rows_{subject}")
        except ImportError as error:
            sys.exit(f'{error}; the peers come from pip install ".[bench]"')


def matching(rows: list[Any], words: list[str]) -> list[Any]:
    """The rows whose names hold any of the words, in either case. No words choose every row."""
    if not words:
        return rows
    return [row for row in rows if any(word.lower() in row.name.lower() for word in words)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="run only rows whose names hold it")
    parser.add_argument("--list", action="store_true", help="list the rows")
    parser.add_argument("--toy", action="store_true", help="tiny sizes, to check that it all runs")
    parser.add_argument(
        "--record",
        action="store_true",
        help=f"run all {harness.ROUNDS} times, and rewrite the manual's figures",
    )
    args = parser.parse_args()
    if args.record and (args.rows or args.toy):
        parser.error("--record takes every row, at its full size")
    if args.record and not gridgeom.is_compiled():
        parser.error("--record needs a compiled install of gridgeom")
    if args.record and not is_python_optimized():
        parser.error("--record needs a Python built with --enable-optimizations")

    import_rows()
    every_row = harness.ROWS + harness.GROWTH_ROWS
    if args.list:
        names = dict.fromkeys(row.name for row in every_row)
        print("\n".join(names))
        return
    for word in args.rows:
        if not matching(every_row, [word]):
            parser.error(f"no row's name holds {word!r}; --list shows the names")

    print(machine())
    if args.toy:
        print("The inputs are toys, and not of the sizes in the names.")
    contest_rows = matching(harness.ROWS, args.rows)
    growth_rows = matching(harness.GROWTH_ROWS, args.rows)
    results = measure_all(contest_rows, measure_contest, toy=args.toy, record=args.record)
    growths = measure_all(growth_rows, measure_growth, toy=args.toy, record=args.record)
    for measured in (results, growths):
        if measured:
            print("\n" + table([each.cells() for each in measured]))
    if args.record:
        Record(machine(), results, growths).save()
        page.main()


if __name__ == "__main__":
    main()
