"""Write the recorded figures into the performance page and the README, and draw the chart.

Each table goes between a line ``.. figures: NAME`` and a line ``.. end of figures``.
"""

import re
from pathlib import Path
from statistics import median

from benchmarks.chart import draw_chart
from benchmarks.results import LEVEL, Record, Result, figure, table

ROOT = Path(__file__).parent.parent
PAGES = ROOT / "docs" / "performance.rst", ROOT / "README.rst"
LATTICES = "squares", "hexes", "voxels"
ON_A_DICT, ON_A_FUNCTION = "dict and tuples", "a plain function"

# What the README calls some rows, and how their names start.
HEADLINES = {
    "Add two coordinates": "a + b,",
    "Measure their distance": "distance,",
    "Read one cell": "grid[c],",
    "Count a word in 1000 by 1000 letters": "XMAS, text",
    "Follow a list of hex moves": "hex moves",
    "Find a path over 1000 by 1000 costs": "path, whole costs",
    "Run Life on 1000 by 1000 cells": "Life",
}


def against_the_fastest(results: list[Result]) -> list[Result]:
    """One result for each work that has a rival: the one with the lowest ratio."""
    chosen: dict[tuple[str, str], Result] = {}
    for result in results:
        if not result.differs:
            key = result.work, result.size
            chosen[key] = min(chosen.get(key, result), result, key=lambda each: each.ratio)
    return list(chosen.values())


def by_statement(results: list[Result]) -> dict[str, dict[str, Result]]:
    """For each statement that is timed cell by cell, its result on each lattice."""
    statements: dict[str, dict[str, Result]] = {}
    for result in results:
        statement, _, lattice = result.work.rpartition(", ")
        if result.peer in (ON_A_DICT, ON_A_FUNCTION) and lattice in LATTICES:
            statements.setdefault(statement, {})[lattice] = result
    return statements


def marked(result: Result) -> str:
    """The ratio, which stands out if it is a loss."""
    return f"**{figure(result.ratio)} ▼**" if result.ratio < LEVEL else figure(result.ratio)


def by_topic(results: list[Result]) -> dict[str, list[float]]:
    topics: dict[str, list[float]] = {}
    for result in results:
        topics.setdefault(result.topic, []).append(result.ratio)
    return topics


def summary(results: list[Result]) -> str:
    rows = [
        {
            "Topic": f"`{topic}`_",
            "Median ratio": figure(median(ratios)),
            "Won": str(sum(ratio >= LEVEL for ratio in ratios)),
            "Lost": str(sum(ratio < LEVEL for ratio in ratios)),
        }
        for topic, ratios in by_topic(results).items()
    ]
    return table(rows)


def headlines(results: list[Result]) -> str:
    rows = []
    for title, start in HEADLINES.items():
        chosen = [result for result in results if result.work.startswith(start)]
        worst = min(chosen, key=lambda result: result.ratio)
        rows.append({"Work": title, "Times as fast": figure(worst.ratio), "Against": worst.peer})
    return table(rows)


def blocks(record: Record) -> dict[str, str]:
    """The text that goes under each name."""
    results = against_the_fastest(record.results)
    statements = by_statement(results)
    rest = [r for r in results if r.work.rpartition(", ")[0] not in statements]
    found = {
        topic: table(
            [r.cells() | {"Ratio": marked(r)} for r in rest if r.topic == topic], without=["Peer's"]
        )
        for topic in {result.topic for result in rest}
    }
    by_peer: dict[str, list[dict[str, str]]] = {}
    for statement, each in statements.items():
        ratios = {name.title(): marked(each[name]) if name in each else "" for name in LATTICES}
        by_peer.setdefault(next(iter(each.values())).peer, []).append(
            {"Statement": statement} | ratios
        )
    yardsticks = [
        result.cells() | {"Ratio": marked(result), "How it differs": result.differs}
        for result in record.results
        if result.differs
    ]
    found |= {f"against {peer}": table(rows) for peer, rows in by_peer.items()}
    return found | {
        "summary": summary(results),
        "machine": f"The machine: {record.machine}.",
        "yardsticks": table(yardsticks, without=["Size", "Peer's", "Range", "MB"]),
        "growth": table([growth.cells() for growth in record.growths]),
        "headlines": headlines(results),
    }


def with_figures(text: str, record: Record) -> str:
    named = blocks(record)
    return re.sub(
        r"^(\.\. figures: (.*)\n)(?s:.*?)^(?=\.\. end of figures$)",
        lambda found: f"{found[1]}\n{named[found[2]]}\n\n",
        text,
        flags=re.MULTILINE,
    )


def main() -> None:
    record = Record.load()
    for path in PAGES:
        path.write_text(with_figures(path.read_text(encoding="utf-8"), record), encoding="utf-8")
    chart = draw_chart(by_topic(against_the_fastest(record.results)))
    chart.savefig(ROOT / "docs" / "ratios.png", dpi=200)


if __name__ == "__main__":
    main()
