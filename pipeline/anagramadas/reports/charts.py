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
MOST_BINS = 70


def _axes(x_label: str, y_label: str, width: float = 5.6) -> Axes:
    axes = Figure(figsize=(width, 3), layout="constrained").subplots()
    axes.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e5e9ee")
    return axes


def _svg(axes: Axes) -> str:
    text, figure = io.StringIO(), axes.get_figure(root=True)
    assert figure is not None
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "anagramadas"}):
        figure.savefig(
            text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    return re.sub(r' xmlns(:\w+)?="[^"]*"', "", text.getvalue()[text.getvalue().index("<svg") :])


def colour(run: int) -> str:
    return COLOURS[run % len(COLOURS)]


def distribution(tables: Sequence[pl.DataFrame], label: str) -> str:
    """Chart `value, boards`, up to the value that 99.8% of each run's boards stay within."""
    in_range = pl.col("boards").cum_sum() - pl.col("boards") < 0.998 * pl.col("boards").sum()
    top = max(table.filter(in_range)["value"][-1] for table in tables)
    step = top // MOST_BINS + 1
    axes, edges = (
        _axes(label, f"share of boards (bins of {step})"),
        np.arange(0, top + step + 1, step) - 0.5,
    )
    for run, table in enumerate(tables):
        shares = np.histogram(
            table["value"], edges, weights=(table["boards"] / table["boards"].sum()).to_numpy()
        )[0]
        axes.stairs(shares, edges, fill=True, color=colour(run), alpha=0.25)
        axes.stairs(shares, edges, color=colour(run), linewidth=1.3)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _svg(axes)


def bars(
    tables: Sequence[pl.DataFrame | None],
    key: str,
    height: str,
    x_label: str,
    y_label: str,
    width: float = 5.6,
) -> str:
    """Chart one column by another, with whiskers where a table has `low` and `high`."""
    present = [
        (run, table.drop_nulls(height)) for run, table in enumerate(tables) if table is not None
    ]
    keys = list(dict.fromkeys(value for _, table in present for value in table[key]))
    if present[0][1][key].dtype.is_numeric():
        keys.sort()
    axes, bar = _axes(x_label, y_label, width), 0.8 / len(present)
    for slot, (run, table) in enumerate(present):
        places = np.array([keys.index(value) for value in table[key]]) - 0.4 + bar * (slot + 0.5)
        axes.bar(places, table[height], bar, color=colour(run))
        if "low" in table.columns:
            axes.vlines(
                places,
                table["low"].to_numpy(),
                table["high"].to_numpy(),
                color="#1c2530",
                linewidth=1,
            )
    axes.set_xticks(range(len(keys)), [str(value) for value in keys])
    axes.axhline(0, color="#1c2530", linewidth=0.8)
    return _svg(axes)
