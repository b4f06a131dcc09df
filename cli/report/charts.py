"""Charts, drawn by Matplotlib as SVG. They need no script, and they print well."""

from __future__ import annotations

import io
import math
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from matplotlib import rc_context, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ...grammar.base.words import printable
from ...interpreter.playtest.measures import Unit
from . import figures
from .document import Chart, Curves, Grid, Histogram, Intervals

_INK, _SOFT, _RULE, _PALE = "#1f2440", "#5f6580", "#e4e5ee", "#b4b9dc"
_COLOURS = ("#3d4aa8", "#d9822b", "#1d8f7e", "#b8416b", "#6b7280", "#56a8e0")
_WIDTH = 5.6  # inches
_BINS = 32
_LONGEST_LABEL = 34
_MOST_TICKS = 12
_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",  # Text stays text, in any script that the reader has a font for.
    "text.parse_math": False,  # A name may have dollar signs in it.
    "font.size": 10,
    "text.color": _INK,
    "axes.edgecolor": _RULE,
    "axes.labelcolor": _SOFT,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": _RULE,
    "xtick.labelcolor": _SOFT,
    "ytick.labelcolor": _SOFT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "legend.frameon": False,
}


def svg(chart: Chart, number: int) -> str:
    """An element for a page. `number` keeps its ids apart from the other charts'."""
    # The reader's own matplotlibrc must not restyle the report.
    defaults = {key: value for key, value in rcParamsDefault.items() if key != "backend"}
    style: Any = {**defaults, **_STYLE, "svg.hashsalt": str(number)}
    with rc_context(style), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # A glyph that Matplotlib lacks is drawn by the browser.
        rows = len(chart.marks) if isinstance(chart, Intervals) else None
        height = 2.7 if rows is None else 0.85 + 0.36 * max(2, rows)
        figure = Figure((_WIDTH, height), layout="constrained")
        axes = figure.add_subplot()
        match chart:
            case Intervals():
                _intervals(axes, chart)
            case Histogram():
                _histogram(axes, chart)
            case Curves():
                _curves(axes, chart)
            case Grid():
                _grid(axes, chart)
            case _:
                assert_never(chart)
        text = io.StringIO()
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", metadata=unsigned, transparent=True)
    element = text.getvalue()[text.getvalue().index("<svg") :]
    return re.sub(r'<g id="\w+">', "<g>", element)


def _label(text: str) -> str:
    text = printable(text).replace("`", "").strip()
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"


def _ticks(axis: Axis, unit: Unit, is_signed: bool = False) -> None:
    def text(value: float, _: object) -> str:
        shown = round(value * figures.scale(unit), 6)
        return f"{shown:{'+' * is_signed},.10g}{'%' * (unit == 'share')}" if shown else "0"

    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(text))
    axis.grid(True)


def _intervals(axes: Axes, chart: Intervals) -> None:
    is_signed = chart.reference is not None and not chart.reference[0]
    for row, mark in enumerate(chart.marks):
        estimate, colour = mark.estimate, _COLOURS[0] if mark.is_strong else _PALE
        if chart.bars:
            axes.barh(row, estimate.value, 0.62, color=colour)
        else:
            axes.plot(estimate.value, row, "o", color=colour, markersize=7, zorder=4)
        if 0 < estimate.high - estimate.low < math.inf:
            ends, line = [estimate.low, estimate.high], _COLOURS[1] if chart.bars else colour
            axes.plot(ends, [row, row], "|-", color=line, linewidth=1.8, markeredgewidth=1.8)
        shown = figures.value(estimate, chart.unit, is_signed).partition(" ")[0]
        place = axes.get_yaxis_transform()
        axes.text(1.02, row, shown, transform=place, va="center", fontweight="bold")
    if chart.reference:
        at, words = chart.reference
        axes.axvline(at, color=_INK, linewidth=1, linestyle=(0, (3, 2)), zorder=3)
        place = axes.get_xaxis_transform()
        axes.text(at, 1.02, words, transform=place, ha="center", color=_SOFT, fontsize=9)
    axes.set_yticks(range(len(chart.marks)), [_label(m.label) for m in chart.marks], color=_INK)
    axes.set_ylim(len(chart.marks) - 0.4, -0.6)
    _ticks(axes.xaxis, chart.unit, is_signed)
    if chart.unit == "edge":
        axes.set_xlabel("percentage points")


def _binned(counts: Mapping[int, int], start: int, step: int, bins: int) -> list[float]:
    shares, total = [0.0] * bins, sum(counts.values())
    for value, count in counts.items():
        shares[(value - start) // step] += count / total
    return shares


def _histogram(axes: Axes, chart: Histogram) -> None:
    values = {value for counts in chart.series.values() for value in counts}
    start = min(values)
    # Bins of whole steps between the values that occur, or some would hold more than others.
    grain = math.gcd(*(value - start for value in values)) or 1
    step = grain * (1 + (max(values) - start) // grain // _BINS)
    bins = (max(values) - start) // step + 1
    edges = [start - grain / 2 + step * index for index in range(bins + 1)]
    handles = []
    for index, counts in enumerate(chart.series.values()):
        shares, colour = _binned(counts, start, step, bins), _COLOURS[index % len(_COLOURS)]
        if len(chart.series) == 1:
            axes.bar([edge + step / 2 for edge in edges[:-1]], shares, step * 0.86, color=colour)
        else:
            axes.stairs(shares, edges, color=colour, alpha=0.1, fill=True)
            handles.append(axes.stairs(shares, edges, color=colour, linewidth=1.8))
    _legend(axes, handles, list(chart.series))
    axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
    _ticks(axes.yaxis, "share")


def _legend(axes: Axes, handles: Sequence[Any], names: Sequence[str]) -> None:
    if len(handles) > 1:
        labels = [f" {_label(name)}" for name in names]  # One that starts with _ would be hidden.
        columns = 3 if max(map(len, labels)) < 18 else 2
        figure = axes.get_figure()
        assert figure is not None
        figure.legend(handles, labels, loc="outside upper left", ncols=columns, handlelength=1.2)


def _curves(axes: Axes, chart: Curves) -> None:
    is_numeric = all(re.fullmatch(r"-?[0-9]+", step) for step in chart.steps)
    places = [int(step) if is_numeric else index for index, step in enumerate(chart.steps)]
    handles = []
    for index, estimates in enumerate(chart.series.values()):
        # Set a little apart, so that one curve's intervals do not hide another's.
        nudge = (index - (len(chart.series) - 1) / 2) * (max(places) - min(places)) / 60
        nudge *= any(each and each.low < each.high for each in estimates)
        nudged, colour = [place + nudge for place in places], _COLOURS[index % len(_COLOURS)]
        points = sorted(zip(nudged, estimates, strict=True), key=lambda point: point[0])
        xs = [x for x, _ in points]
        ys = [each.value if each else math.nan for _, each in points]
        handles += axes.plot(xs, ys, "o-" if is_numeric else "o", color=colour, markersize=5)
        for x, each in points:
            if each and 0 < each.high - each.low < math.inf:
                axes.plot([x, x], [each.low, each.high], color=colour, alpha=0.4, linewidth=2.5)
    if chart.target is not None:
        axes.axhline(chart.target, color=_INK, linewidth=1, linestyle=(0, (3, 2)))
    every = math.ceil(len(places) / _MOST_TICKS)
    axes.set_xticks(places[::every], [_label(step) for step in chart.steps[::every]])
    axes.set_xlabel(_label(chart.axis))
    _legend(axes, handles, list(chart.series))
    _ticks(axes.yaxis, chart.unit)
    if chart.unit == "edge":
        axes.set_ylabel("percentage points")


def _grid(axes: Axes, chart: Grid) -> None:
    shades = [[cell[1] if cell else math.nan for cell in row] for row in chart.cells]
    colours = LinearSegmentedColormap.from_list("aim", ["#f1f2fa", _COLOURS[0]])
    axes.pcolormesh(shades, cmap=colours, vmin=0, vmax=1, edgecolors="white", linewidth=2)
    for y, row in enumerate(chart.cells):
        for x, cell in enumerate(row):
            if cell:
                ink = "white" if cell[1] > 0.6 else _INK
                size = 9 if max(len(row), len(chart.cells)) < 10 else 7
                axes.text(x + 0.5, y + 0.5, cell[0], ha="center", va="center", c=ink, size=size)
    for axis, (name, steps) in ((axes.xaxis, chart.across), (axes.yaxis, chart.down)):
        axis.set_ticks([i + 0.5 for i in range(len(steps))], [_label(step) for step in steps])
        axis.set_label_text(_label(name))
    axes.spines["bottom"].set_visible(False)
