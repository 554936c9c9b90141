"""What was measured, and how it is stored and printed."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

RECORD = Path(__file__).with_name("recorded.json")
# The least ratio that is printed as 1.0. One below it is a loss.
LEVEL = 0.995


@dataclass
class Result:
    """A contest's times in seconds, ours and then the peer's, for each run."""

    topic: str
    work: str
    size: str
    peer: str
    differs: str
    times: list[list[float]]
    peak_bytes: int

    @property
    def ratios(self) -> list[float]:
        return sorted(theirs / ours for ours, theirs in self.times)

    @property
    def ratio(self) -> float:
        ours, theirs = median_run(self.times)
        return theirs / ours

    def cells(self) -> dict[str, str]:
        ours, theirs = median_run(self.times)
        return {
            "Work": self.work,
            "Ratio": figure(self.ratio),
            "Peer": self.peer,
            "Size": self.size,
            "Ours": duration(ours),
            "Peer's": duration(theirs),
            "Range": f"{figure(self.ratios[0])}–{figure(self.ratios[-1])}",
            "MB": megabytes(self.peak_bytes),
        }


@dataclass
class Growth:
    """One work's times for each run, and its peak memory, at a size and at ten times that."""

    work: str
    count: int
    times: list[list[float]]
    peak_bytes: list[int]

    def cells(self) -> dict[str, str]:
        (small, large), (less, more) = median_run(self.times), self.peak_bytes
        return {
            "Work": self.work,
            "Ratio": figure(large / small),
            "n": f"{self.count:,}",
            "At n": duration(small),
            "At 10 n": duration(large),
            "MB at 10 n": megabytes(more),
            "MB ratio": figure(more / less),
        }


@dataclass
class Record:
    machine: str
    results: list[Result]
    growths: list[Growth]

    def save(self) -> None:
        # With a row to a line, a diff shows which rows moved.
        text = (
            json.dumps(asdict(self), ensure_ascii=False).replace('{"', '\n{"').replace(" \n", "\n")
        )
        RECORD.write_text(text.lstrip() + "\n", encoding="utf-8")

    @classmethod
    def load(cls) -> "Record":
        machine, results, growths = json.loads(RECORD.read_text(encoding="utf-8")).values()
        return cls(machine, [Result(**r) for r in results], [Growth(**g) for g in growths])


def median_run(times: list[list[float]]) -> list[float]:
    """The pair of times whose ratio is the median."""
    return sorted(times, key=lambda pair: pair[1] / pair[0])[len(times) // 2]


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{figure(seconds * scale)} {unit}"


def figure(value: float) -> str:
    return (
        f"{value:,.0f}" if value >= 9.95 else f"{value:.1f}" if value >= LEVEL else f"{value:.2g}"
    )


def megabytes(nbytes: int) -> str:
    return figure(nbytes / 1e6) if nbytes >= 1e5 else "<0.1"


def table(rows: Sequence[dict[str, str]], *, without: Sequence[str] = ()) -> str:
    """A reStructuredText table, which reads well in a terminal too."""
    header = [name for name in rows[0] if name not in without]
    lines = [[row[name] for name in header] for row in rows]
    widths = [max(map(len, column)) for column in zip(header, *lines, strict=True)]
    rule = ["=" * width for width in widths]
    every = rule, header, rule, *lines, rule
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in every)
