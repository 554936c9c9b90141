"""The chart of ratios that leads the performance page."""

from statistics import median

from matplotlib.figure import Figure

WON, LOST = "#2166ac", "#d6604d"
TICKS = [0.1, 0.3, 1, 3, 10, 30, 100]


def draw_chart(topics: dict[str, dict[str, list[float]]]) -> Figure:
    """Draw a bar from 1 to each row's median ratio, and a line across the range of its ratios."""
    total = sum(len(rows) + 2 for rows in topics.values())
    columns: list[list[tuple[str, list[float]]]] = [[], []]
    for topic, rows in topics.items():
        is_full = len(columns[0]) + len(rows) / 2 > total / 2 or bool(columns[1])
        columns[is_full] += [("", []), (topic, []), *rows.items()]
    height = max(map(len, columns))
    figure = Figure(figsize=(9.5, 0.17 * height + 0.8), layout="constrained")
    drawn = [ratio for column in columns for _, ratios in column for ratio in ratios]
    limits = min(drawn) / 1.2, max(drawn) * 1.2
    for ax, column in zip(figure.subplots(1, 2), columns, strict=True):
        for y, (_, ratios) in enumerate(column):
            if ratios:
                middle = median(ratios)
                ax.barh(y, middle - 1, left=1, height=0.7, color=WON if middle >= 1 else LOST)
                ax.plot([min(ratios), max(ratios)], [y, y], color="black", linewidth=0.8)
        ax.set(xscale="log", xlim=limits, ylim=(height - 0.3, 0.3))
        ax.set_xticks(TICKS, map(str, TICKS))
        ax.set_yticks(range(1, len(column)), [label for label, _ in column[1:]], size=9)
        for text, (_, ratios) in zip(ax.get_yticklabels(), column[1:], strict=True):
            text.set_weight("normal" if ratios else "bold")
        ax.tick_params(which="both", length=0, labeltop=True)
        ax.grid(axis="x", color="0.88")
        ax.set_axisbelow(True)
        ax.axvline(1, color="0.3", linewidth=0.8)
        ax.spines[:].set_visible(False)
    figure.suptitle("Times as fast as the fastest peer")
    return figure
