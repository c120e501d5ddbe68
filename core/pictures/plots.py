"""The kinds of plot. Each draws a solved problem on the axes, and returns its alt text."""

import math
from collections.abc import Callable, Iterable

import numpy as np
from matplotlib.axes import Axes

from fitline.core.errors import InputError
from fitline.core.maths.data import Floats
from fitline.core.maths.planner import derive
from fitline.core.maths.quantities import mirror
from fitline.core.pictures.canvas import BLUE, GREY, INK, ORANGE, SKY, VERMILION, label
from fitline.core.solving.solved import Solved
from fitline.core.tutor.routes import replay
from fitline.core.writing.data_warnings import findings
from fitline.core.writing.digits import in_full, number, percent
from fitline.core.writing.warnings import furthest_z_squared, known_range

Span = tuple[float, float]

_MOST_MARKERS = 2_000  # More points than this are drawn as a density.
_BINS = 120
_MOST_FLAGS = 5


def line(solved: Solved, axes: Axes) -> str:
    solved.require(["slope", "intercept"])
    values, show, names = solved.floats, solved.working, solved.problem.names
    span = _span(solved, "x", [values.get("x")])
    xs = np.linspace(*span, 25)
    fitted = _on_line(solved, xs)
    bands = _bands(solved, xs, fitted)
    for (name, low, high), opacity in zip(bands, (0.22, 0.45), strict=False):
        axes.fill_between(xs, low, high, color=SKY, alpha=opacity, linewidth=0, label=name)
    heights = [*_scatter(solved, axes), *fitted, *(each for _, *ends in bands for end in ends for each in end)]
    axes.plot(span, fitted[[0, -1]], color=BLUE, linewidth=2.2)
    description = f"The line of {names['y']} on {names['x']}, {show.line()}"
    _averages(solved, axes)
    if solved.knows("x", "prediction"):
        _point(axes, values["x"], values["prediction"], VERMILION, "o", f"ŷ = {show.answer('prediction')}")
        description += f", with the prediction {show.answer('prediction')} marked at {show['x']}"
        if solved.knows("y"):
            _point(axes, values["x"], values["y"], INK, "s", f"actual {show['y']}")
            heights.append(values["y"])
    _frame(solved, axes, show.line(), span, _padded(heights))
    shaded = _shade_extrapolation(solved, axes, "x", span)
    return f"{description}.{''.join(f' Band: {name}.' for name, *_ in bands)}{shaded}"


def reverse(solved: Solved, axes: Axes) -> str:
    solved.require(["slope", "intercept", "reverse_slope", "reverse_intercept"])
    values, show, names = solved.floats, solved.working, solved.problem.names
    across = _span(solved, "x", [values.get("reverse_prediction"), values.get("inverted_x")])
    up = _span(solved, "y", [values.get("y")])
    _scatter(solved, axes)
    axes.plot(
        _on_line(solved, np.array(up), reverse=True), up, color=VERMILION, linewidth=2.2, label="x on y (predicts x)"
    )
    axes.plot(across, _on_line(solved, np.array(across)), "--", color=BLUE, linewidth=2, label="y on x (predicts y)")
    description = (
        f"The lines of {names['y']} on {names['x']} and of {names['x']} on {names['y']}, crossing at the means."
    )
    if solved.knows("y"):
        axes.plot(across, [values["y"]] * 2, ":", color=GREY)
        for name, colour, marker, role in (
            ("reverse_prediction", VERMILION, "o", "predicted"),
            ("inverted_x", BLUE, "s", "inverted"),
        ):
            if name in values:
                _point(axes, values[name], values["y"], colour, marker, f"{role} {show.answer(name)}")
                axes.plot([values[name]] * 2, [up[0], values["y"]], ":", color=colour)
                description += f" At {show['y']}, the {role} {names['x']} is {show.answer(name)}."
    _averages(solved, axes)
    _frame(solved, axes, "Two questions, two lines", across, up)
    return description + _shade_extrapolation(solved, axes, "y", up)


def residuals(solved: Solved, axes: Axes) -> str:
    data, names = solved.problem.data, solved.problem.names
    if not data:
        raise InputError("A residual plot needs raw data. Send x_values and y_values, a table or a file.")
    xs, misses = data.x.floats, data.deviations("y") - solved.floats["slope"] * data.deviations("x")
    if not solved.values["sse"]:
        misses = np.zeros_like(misses)
    span, reach = _padded([xs.min(), xs.max()]), 1.25 * float(np.abs(misses).max()) or 1
    axes.plot(span, [0, 0], color=BLUE, linewidth=1.5)
    _cloud(axes, xs, misses)
    found = findings(data)
    flagged = list(found.outliers | found.influential)[:_MOST_FLAGS]
    if flagged:
        axes.plot(
            xs[flagged],
            misses[flagged],
            "o",
            color=VERMILION,
            markersize=12,
            fillstyle="none",
            markeredgewidth=2,
            label="flagged",
        )
    for index in flagged:
        side = -1 if xs[index] > sum(span) / 2 else 1
        axes.annotate(
            f"{data.row_word} {data.rows[index]}",
            (xs[index], misses[index]),
            (10 * side, 5),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
        )
    _frame(solved, axes, "Residuals: actual − predicted", span, (-reach, reach))
    axes.set_ylabel(f"residual in {label(names['y'], 'y', 22)}")
    marked = f" Flagged: {data.row_word} {', '.join(str(data.rows[index]) for index in flagged)}." if flagged else ""
    return f"The {len(data):,} residuals of {names['y']}, against {names['x']}.{marked}"


def partition(solved: Solved, axes: Axes) -> str:
    solved.require(["r_squared"])
    share, show, name = solved.floats["r_squared"], solved.working, solved.problem.names["y"]
    parts = []
    for role, quantity, variance, ends, colour, hatch in (
        ("predicted, R²", "r_squared", "var_predicted", (0, share), BLUE, None),
        ("error, 1 − R²", "alienation", "var_error", (share, 1), ORANGE, "/"),
    ):
        parts.append(
            f"{role}: {percent(solved.values[quantity])}" + (f" ({show[variance]})" if solved.knows(variance) else "")
        )
        axes.fill_between(
            100 * np.array(ends), 0.2, 0.8, facecolor=colour, hatch=hatch, edgecolor="white", label=parts[-1]
        )
    total = f" = {show['var_y']}" if solved.knows("var_y") else ""
    _frame(solved, axes, f"Variance of {label(name, 'y', 18)}{total}", (0, 100), (0, 1))
    axes.set_xlabel("share of the variance (%)")
    axes.yaxis.set_visible(False)
    return f"A bar that splits the variance of {name} into {parts[0]} and {parts[1]}."


def normal(solved: Solved, axes: Axes) -> str:
    backward = not solved.knows("prediction") and solved.knows("reverse_prediction")
    side: Callable[[str], str] = mirror if backward else str
    solved.require([side("prediction"), side("error_sd")])
    values, show, name = solved.floats, solved.working, solved.problem.names[side("y")]
    centre, sd = values[side("prediction")], values[side("error_sd")]
    if not sd:
        raise InputError("The fit is perfect, so there is no scatter to draw. Choose kind line.")

    def curve(low: float, high: float) -> tuple[Floats, Floats]:
        zs = np.clip(np.linspace(max(low, -3.6), min(high, 3.6), 90), -3.6, 3.6)
        return centre + sd * zs, np.exp(-zs * zs / 2)

    if solved.knows(side("probability")):
        low, high = values.get(side("z_low"), -math.inf), values.get(side("z_high"), math.inf)
        shaded = [(f"in the strip: {percent(solved.values[side('probability')])}", low, high, 0.8)]
    else:
        exact = [solved.values[side(each)] for each in ("prediction", "error_sd")]
        shaded = [
            (
                f"{share}: {number(exact[0] - width * exact[1])} to {number(exact[0] + width * exact[1])}",
                -width,
                width,
                opacity,
            )
            for share, width, opacity in (("about 95%, ±2 SD", 2, 0.3), ("about 68%, ±1 SD", 1, 0.8))
        ]
    for text, low, high, opacity in shaded:
        axes.fill_between(*curve(low, high), color=SKY, alpha=opacity, linewidth=0, label=text)
    axes.plot(*curve(-math.inf, math.inf), color=BLUE, linewidth=2.2)
    axes.plot([centre] * 2, [0, 1], "--", color=INK, label=f"predicted {show.answer(side('prediction'))}")
    _frame(
        solved, axes, f"Normal scatter, SD {show[side('error_sd')]}", (centre - 3.6 * sd, centre + 3.6 * sd), (0, 1.05)
    )
    axes.set_xlabel(label(name, side("y")))
    axes.yaxis.set_visible(False)
    bands = "; ".join(each[0] for each in shaded)
    return f"A normal curve of {name} about the prediction {show[side('prediction')]}. Shaded: {bands}."


PLOTS = {plot.__name__: plot for plot in (line, reverse, residuals, partition, normal)}


def usual_kind(solved: Solved) -> str:
    facts = solved.problem.facts
    if solved.knows("probability", "prediction", "error_sd"):
        return "normal"
    if (
        solved.knows("slope", "intercept", "reverse_slope", "reverse_intercept")
        and "x" not in facts
        and facts.keys() & {"y", "reverse_slope"}
    ):
        return "reverse"
    return "partition" if solved.knows("r_squared") and not solved.knows("slope", "intercept") else "line"


def _on_line(solved: Solved, at: Floats, *, reverse: bool = False) -> Floats:
    side: Callable[[str], str] = mirror if reverse else str
    return solved.floats[side("intercept")] + solved.floats[side("slope")] * at


def _bands(solved: Solved, xs: Floats, fitted: Floats) -> list[tuple[str, Floats, Floats]]:
    """The wider band first."""
    needed = ("n", "xbar", "ss_xx", "see", "slope", "intercept", "level")
    if solved.knows(*needed):
        at_mean = derive(
            {name: solved.values[name] for name in needed} | {"x": solved.values["xbar"]}, solved.solution.setting
        )
        ends, start = (
            ("pi_low", "pi_high", "ci_low", "ci_high"),
            {name: float(each) for name, each in at_mean.values.items()},
        )
        route = tuple(at_mean.chain(*ends))
        rows = [start | dict(replay(route, start, {"x": float(x)}) or {}) for x in xs]
        columns = [np.array([row[end] for row in rows]) for end in ends]
        level = f"{in_full(100 * solved.values['level'])}%"
        return [(f"{level} for one case", columns[0], columns[1]), (f"{level} for the mean", columns[2], columns[3])]
    sd = solved.floats.get("error_sd")
    return [(f"±{width} SD, large-sample", fitted - width * sd, fitted + width * sd) for width in (2, 1)] if sd else []


def _padded(values: Iterable[float | None]) -> Span:
    present = [float(each) for each in values if each is not None]
    low, high = min(present), max(present)
    margin = 0.06 * (high - low) or abs(low) / 10 or 1
    return low - margin, high + margin


def _span(solved: Solved, axis: str, marked: list[float | None]) -> Span:
    values = solved.floats
    ends = [None if end is None else float(end) for end in known_range(solved, axis)]
    if None in ends and solved.knows(f"{axis}bar", f"s{axis}"):
        ends += [values[f"{axis}bar"] + side * 3.1 * values[f"s{axis}"] for side in (-1, 1)]
    elif None in ends:  # Only a line: show it from the origin to beyond what is marked.
        centre = next((each for each in (values.get(f"{axis}bar"), *marked) if each), 5.0)
        ends += [0, 2 * centre]
    return _padded([*ends, *marked])


def _frame(solved: Solved, axes: Axes, title: str, across: Span, up: Span) -> None:
    for low, high in (across, up):
        if not high - low > 1e-11 * max(abs(low), abs(high)) or max(abs(low), abs(high)) > 1e200:
            raise InputError("These values vary too little for their size to be drawn. Subtract a constant from them.")
    axes.set(
        xlim=across,
        ylim=up,
        xlabel=label(solved.problem.names["x"], "x"),
        ylabel=label(solved.problem.names["y"], "y", 28),
    )
    axes.set_title(title, y=1.05, fontsize=min(13, 480 / len(title)))


def _point(axes: Axes, x: float, y: float, colour: str, marker: str, name: str) -> None:
    axes.plot(x, y, marker, color=colour, markersize=10, markeredgecolor="white", label=name, zorder=4)


def _averages(solved: Solved, axes: Axes) -> None:
    if solved.knows("xbar", "ybar"):
        _point(axes, solved.floats["xbar"], solved.floats["ybar"], INK, "P", "point of averages")


def _scatter(solved: Solved, axes: Axes) -> list[float]:
    """Draws any data, and returns their lowest and highest y."""
    if not (data := solved.problem.data):
        return []
    _cloud(axes, data.x.floats, data.y.floats)
    return [data.y.floats.min(), data.y.floats.max()]


def _cloud(axes: Axes, xs: Floats, ys: Floats) -> None:
    if len(xs) <= _MOST_MARKERS:
        axes.plot(xs, ys, "o", color=INK, markersize=5 if len(xs) < 100 else 2.5, alpha=0.7, markeredgewidth=0)
        return
    extent = (*_padded([xs.min(), xs.max()]), *_padded([ys.min(), ys.max()]))
    across, up = (
        np.clip((values - low) / (high - low) * _BINS, 0, _BINS - 1).astype(int)
        for values, (low, high) in ((xs, extent[:2]), (ys, extent[2:]))
    )
    depth = np.log1p(np.bincount(up * _BINS + across, minlength=_BINS**2)).reshape(_BINS, _BINS)
    pixels = np.zeros((_BINS, _BINS, 4))
    pixels[..., 3] = np.where(depth, 0.3 + 0.5 * depth / depth.max(), 0)  # A lone point still shows.
    axes.imshow(pixels, extent=extent, origin="lower", aspect="auto", interpolation="nearest", zorder=1.5)


def _shade_extrapolation(solved: Solved, axes: Axes, axis: str, span: Span) -> str:
    ends = [None if end is None else float(end) for end in known_range(solved, axis)]
    if solved.knows(f"{axis}bar", f"s{axis}"):
        reach = math.sqrt(min(9, furthest_z_squared(solved) or 9)) * solved.floats[f"s{axis}"]
        ends = [
            solved.floats[f"{axis}bar"] + side * reach if end is None else end
            for end, side in zip(ends, (-1, 1), strict=True)
        ]
    zones = [(edge, end) for edge, end in zip(span, ends, strict=True) if end is not None and span[0] < end < span[1]]
    shade = axes.axvspan if axis == "x" else axes.axhspan
    for place, zone in enumerate(zones):
        shade(*zone, color=ORANGE, alpha=0.2, linewidth=0, zorder=0, label=None if place else "extrapolation")
    return " The extrapolation zone is shaded." if zones else ""
