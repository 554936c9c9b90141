"""The chart of ratios that leads the performance page."""

import numpy as np
from matplotlib.figure import Figure

from benchmarks.results import LEVEL, Result

WON = "#2166ac"
LOST = "#d6604d"
TICKS = [0.1, 1, 10, 100]


def draw_chart(topics: dict[str, list[Result]]) -> Figure:
    """Draw a dot for each ratio, in a band for each topic. One column of them fits a phone."""
    figure = Figure(figsize=(4, 0.5 * len(topics) + 0.7), layout="constrained")
    ax = figure.subplots()
    for y, (topic, results) in enumerate(topics.items()):
        ratios = sorted(result.ratio for result in results)
        ax.text(0.01, y - 0.3, topic, transform=ax.get_yaxis_transform(), size=9, va="center")
        # The dots are spread over a few heights, so that fewer hide each other.
        heights = y + np.arange(len(ratios)) % 4 * 0.07 - 0.05
        colors = [LOST if ratio < LEVEL else WON for ratio in ratios]
        ax.scatter(ratios, heights, s=14, c=colors, linewidths=0)
    ax.set(xscale="log", ylim=(len(topics) - 0.6, -0.6), yticks=[])
    ax.set_xticks(TICKS, map(str, TICKS), size=9)
    ax.tick_params(which="both", length=0, labeltop=True, labelsize=9)
    ax.grid(axis="x", color="0.92")
    ax.set_axisbelow(True)
    ax.axvline(1, color="0.6", linewidth=0.8, zorder=0.6)
    ax.spines[:].set_visible(False)
    ax.set_title("Times as fast as the fastest peer", size=10)
    return figure
