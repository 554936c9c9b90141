"""Write the recorded figures into the performance page and the README, and draw the chart.

Each block of text goes between a line ``.. figures: NAME`` and a line ``.. end of figures``.
"""

import re
import textwrap
from pathlib import Path

from benchmarks import harness
from benchmarks.chart import draw_chart
from benchmarks.results import LEVEL, Growth, Record, Result, duration, figure, table

ROOT = Path(__file__).parent.parent
PAGES = ROOT / "docs" / "performance.rst", ROOT / "README.rst"
BLOCK = re.compile(r"^\.\. figures: (?P<name>.*)\n(?s:.*?)^\.\. end of figures$", re.MULTILINE)
# The page sums up all the checks of growth, and lists this many.
STEEPEST_SHOWN = 3

# The rows with which the page opens, for each kind of reader. The last of each is a weak spot.
READERS = {
    "a puzzler": [
        "Count XMAS in 140×140 squares of text",
        "Follow 8,000 hex moves",
        "Walk a guard 130 times over 130×130 squares",
    ],
    "a game developer": [
        "Plan 20 routes of several turns on 128×80 hexes",
        "Find 100 fields of view of radius 8 on 200×200 squares",
        "Find 50 paths in a maze of 512×512 squares",
    ],
    "an analyst": [
        "Average 1000×1000 squares by 400 districts",
        "Average 2,000,000 points by hex",
        "Take 3×3 medians of 1000×1000 squares of bytes",
    ],
}

# The README's lines. Each gives the lowest ratio among its rows.
HEADLINES = {
    "Add two coordinates": ["Add two square coordinates", "Add two hex coordinates"],
    "Measure their distance": ["Measure the distance between two squares"],
    "Read one cell": ["Read one of 125×125 squares"],
    "Count a word in 1000 by 1000 letters": ["Count XMAS in 1000×1000 squares of text"],
    "Follow a list of hex moves": ["Follow 8,000 hex moves", "Follow 2,000,000 hex moves"],
    "Find a path over 1000 by 1000 costs": ["Find a path across 1000×1000 squares"],
    "Run Life on 1000 by 1000 cells": ["Run Life for 100 steps on 1000×1000 squares"],
}


def against_the_fastest(results: list[Result]) -> dict[str, Result]:
    """For each job's name, its result against the peer that does best."""
    chosen: dict[str, Result] = {}
    for result in results:
        if result.name not in chosen or result.ratio < chosen[result.name].ratio:
            chosen[result.name] = result
    return chosen


def by_topic(jobs: dict[str, Result]) -> dict[str, list[Result]]:
    topics: dict[str, list[Result]] = {}
    for result in jobs.values():
        topics.setdefault(result.topic, []).append(result)
    return topics


def wrapped(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


def opening(jobs: dict[str, Result]) -> str:
    """A sentence for each kind of reader, which gives times and passes no verdict on them."""
    paragraphs = []
    for reader, names in READERS.items():
        clauses = []
        for name in names:
            cells = jobs[name].cells()
            job = name[0].lower() + name[1:]
            peer_time = cells["Peer's"]
            clauses.append(f"**{cells['Ours']}** to {job} ({cells['Peer']}: {peer_time})")
        listed = ", ".join(clauses[:-1]) + ", and " + clauses[-1]
        paragraphs.append(wrapped(f"For **{reader}**, it takes {listed}."))
    return "\n\n".join(paragraphs)


def with_note(text: str, note: str) -> str:
    """A table's cell. The manual's style sheet puts the note on a line of its own."""
    return f"{text} *{note}*" if note else text


def marked(result: Result) -> str:
    """The ratio, which stands out if it is a loss."""
    ratio = figure(result.ratio)
    return f"**{ratio} ▼**" if result.ratio < LEVEL else ratio


def contest_line(result: Result) -> dict[str, str]:
    cells = result.cells()
    return {
        "Job": with_note(result.name, f"against {result.peer}"),
        "Ratio": marked(result),
        "Ours": with_note(cells["Ours"], cells["Memory"]),
    }


def growth_line(growth: Growth) -> dict[str, str]:
    cells = growth.cells()
    return {
        "Job": with_note(growth.name, f"memory ×{cells['Memory grows']}"),
        "Time": "×" + cells["Time grows"],
        "Ours": with_note(cells["Ours"], cells["Memory"]),
    }


def growth_block(growths: list[Growth]) -> str:
    by_ratio = sorted(growths, key=lambda growth: growth.ratio, reverse=True)
    memory_ratio = max(growth.memory_ratio for growth in growths)
    summary = (
        f"At {harness.GROWTH_FACTOR} times the size, each of {len(growths)} jobs takes from "
        f"{figure(by_ratio[-1].ratio)} to {figure(by_ratio[0].ratio)} times as long, and at most "
        f"{figure(memory_ratio)} times the memory. Time can outrun size where a job outgrows the "
        "processor's cache, or sets off Python's garbage collector. These grow the most:"
    )
    steepest = [growth_line(growth) for growth in by_ratio[:STEEPEST_SHOWN]]
    return wrapped(summary) + "\n\n" + table(steepest)


def method_block(record: Record) -> str:
    rounds = len(record.results[0].times)
    row_time = duration(harness.SECONDS_PER_ROW)
    turn_time = duration(harness.SECONDS_PER_ROW * harness.SHARE_PER_TURN)
    return wrapped(
        f"The sides take turns for at least {row_time}, a short call repeating for {turn_time} so "
        "that its caches are warm, and each side's best time counts. The figures are from the "
        f"median round of {rounds}, in one run. Its machine: {record.machine}."
    )


def headlines(jobs: dict[str, Result]) -> str:
    lines = []
    for title, names in HEADLINES.items():
        results = [jobs[name] for name in names]
        worst = min(results, key=lambda result: result.ratio)
        lines.append({"Work": title, "Times as fast": figure(worst.ratio), "Against": worst.peer})
    return table(lines)


def blocks(record: Record) -> dict[str, str]:
    """The text that goes under each name."""
    jobs = against_the_fastest(record.results)
    texts = {
        "opening": opening(jobs),
        "growth": growth_block(record.growths),
        "method": method_block(record),
        "headlines": headlines(jobs),
    }
    for topic, results in by_topic(jobs).items():
        texts[topic] = table([contest_line(result) for result in results])
    return texts


def with_figures(text: str, record: Record) -> str:
    texts = blocks(record)

    def filled(block: re.Match[str]) -> str:
        name = block["name"]
        return f".. figures: {name}\n\n{texts[name]}\n\n.. end of figures"

    return BLOCK.sub(filled, text)


def main() -> None:
    record = Record.load()
    for path in PAGES:
        text = path.read_text(encoding="utf-8")
        path.write_text(with_figures(text, record), encoding="utf-8")
    jobs = against_the_fastest(record.results)
    chart = draw_chart(by_topic(jobs))
    chart.savefig(ROOT / "docs" / "ratios.png", dpi=200)


if __name__ == "__main__":
    main()
