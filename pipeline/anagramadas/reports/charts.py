"""The report's charts, as inline SVG. Each takes one table for each run."""

import io
import re
from collections.abc import Sequence

import matplotlib
import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

COLOURS = ("#1f6fb2", "#d95f02", "#1b9e77", "#7570b3", "#c2185b", "#66610f")
INK = "#1c2530"
HALF_PAGE = 5.6  # In inches
FULL_PAGE = 11.4
MAX_BINS = 70
SHARE_SHOWN = 0.998
GROUP_WIDTH = 0.8


def colour(run: int) -> str:
    return COLOURS[run % len(COLOURS)]


def _new_chart(x_label: str, y_label: str, width: float = HALF_PAGE) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, 3), layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e5e9ee")
    return figure, axes


def _svg(figure: Figure) -> str:
    """Return just the <svg> element, with no date or random ids, so that a report repeats."""
    buffer = io.StringIO()
    no_metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "anagramadas"}):
        figure.savefig(buffer, format="svg", metadata=no_metadata)
    document = buffer.getvalue()
    element = document[document.index("<svg") :]
    return re.sub(r' xmlns(:\w+)?="[^"]*"', "", element)


def distribution(tables: Sequence[pl.DataFrame], label: str) -> str:
    """Chart `value, boards`, up to the value that nearly all of each run's boards stay within."""
    boards = pl.col("boards")
    is_shown = boards.cum_sum() - boards < SHARE_SHOWN * boards.sum()
    highest = max(table.filter(is_shown)["value"][-1] for table in tables)
    bin_width = highest // MAX_BINS + 1
    edges = np.arange(0, highest + bin_width + 1, bin_width) - 0.5
    figure, axes = _new_chart(label, f"share of boards (bins of {bin_width})")
    for run, table in enumerate(tables):
        weights = (table["boards"] / table["boards"].sum()).to_numpy()
        shares, _ = np.histogram(table["value"].to_numpy(), edges, weights=weights)
        axes.stairs(shares, edges, fill=True, color=colour(run), alpha=0.25)
        axes.stairs(shares, edges, color=colour(run), linewidth=1.3)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _svg(figure)


def bars(
    tables: Sequence[pl.DataFrame | None],
    *,
    x: str,
    y: str,
    x_label: str,
    y_label: str,
    width: float = HALF_PAGE,
) -> str:
    """Chart one column by another, with whiskers where a table has `low` and `high`."""
    by_run = {run: table.drop_nulls(y) for run, table in enumerate(tables) if table is not None}
    values = pl.concat(table[x] for table in by_run.values()).unique(maintain_order=True)
    keys = (values.sort() if values.dtype.is_numeric() else values).to_list()
    figure, axes = _new_chart(x_label, y_label, width)
    bar_width = GROUP_WIDTH / len(by_run)
    for slot, (run, table) in enumerate(by_run.items()):
        centres = np.array([keys.index(value) for value in table[x]])
        places = centres - GROUP_WIDTH / 2 + bar_width * (slot + 0.5)
        axes.bar(places, table[y].to_numpy(), bar_width, color=colour(run))
        if "low" in table.columns:
            low = table["low"].to_numpy()
            high = table["high"].to_numpy()
            axes.vlines(places, low, high, color=INK, linewidth=1)
    axes.set_xticks(range(len(keys)), [str(key) for key in keys])
    axes.axhline(0, color=INK, linewidth=0.8)
    return _svg(figure)
