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
    """A job against one peer."""

    topic: str
    name: str
    peer: str
    # For each round, our time and then the peer's, in seconds.
    times: list[list[float]]
    peak_bytes: int

    @property
    def ratio(self) -> float:
        ours, theirs = median_round(self.times)
        return theirs / ours

    def cells(self) -> dict[str, str]:
        ours, theirs = median_round(self.times)
        return {
            "Job": self.name,
            "Ratio": figure(self.ratio),
            "Ours": duration(ours),
            "Peer's": duration(theirs),
            "Peer": self.peer,
            "Memory": megabytes(self.peak_bytes),
        }


@dataclass
class Growth:
    """A job at a smaller size, and at the size in its name."""

    name: str
    # For each round, the time at the smaller size and then at the larger, in seconds.
    times: list[list[float]]
    peak_bytes: list[int]

    @property
    def ratio(self) -> float:
        small_time, large_time = median_round(self.times)
        return large_time / small_time

    @property
    def memory_ratio(self) -> float:
        small_peak, large_peak = self.peak_bytes
        return large_peak / small_peak

    def cells(self) -> dict[str, str]:
        _, large_time = median_round(self.times)
        _, large_peak = self.peak_bytes
        return {
            "Job": self.name,
            "Time grows": figure(self.ratio),
            "Memory grows": figure(self.memory_ratio),
            "Ours": duration(large_time),
            "Memory": megabytes(large_peak),
        }


@dataclass
class Record:
    machine: str
    results: list[Result]
    growths: list[Growth]

    def save(self) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False)
        # With a row to a line, a diff shows which rows moved.
        text = text.replace('[{"', '[\n{"').replace(', {"', ',\n{"')
        RECORD.write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls) -> "Record":
        saved = json.loads(RECORD.read_text(encoding="utf-8"))
        results = [Result(**fields) for fields in saved["results"]]
        growths = [Growth(**fields) for fields in saved["growths"]]
        return cls(saved["machine"], results, growths)


def median_round(times: list[list[float]]) -> list[float]:
    """The pair of times whose ratio is the median."""
    by_ratio = sorted(times, key=lambda pair: pair[1] / pair[0])
    return by_ratio[len(times) // 2]


def duration(seconds: float) -> str:
    for unit, length in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= LEVEL * length:
            return f"{figure(seconds / length)} {unit}"
    return f"{figure(seconds / 1e-9)} ns"


def figure(value: float) -> str:
    if value >= 9.95:
        return f"{value:,.0f}"
    if value >= LEVEL:
        return f"{value:.1f}"
    return f"{value:.2g}"


def megabytes(nbytes: int) -> str:
    """An amount of memory, or nothing if it is too little to matter."""
    return f"{figure(nbytes / 1e6)} MB" if nbytes >= 1e6 else ""


def table(rows: Sequence[dict[str, str]]) -> str:
    """A reStructuredText table, which reads well in a terminal too."""
    header = list(rows[0])
    body = [list(row.values()) for row in rows]
    widths = [max(map(len, column)) for column in zip(header, *body, strict=True)]
    rule = ["=" * width for width in widths]
    lines = []
    for cells in [rule, header, rule, *body, rule]:
        padded = map(str.ljust, cells, widths)
        lines.append("  ".join(padded).rstrip())
    return "\n".join(lines)
