"""Checks on the residuals. Their levels add up so that under a tenth of clean data sets draw any."""

import math
from dataclasses import dataclass, field

import numpy as np

from fitline.core.maths.data import Floats
from fitline.core.maths.distributions import t_cutoff, t_tail

_BEND_LEVEL, _S_BEND_LEVEL, _OUTLIER_LEVEL, _SPREAD_LEVEL = 0.015, 0.005, 0.02, 0.025
_FEWEST = 5  # With fewer points, every test here is a coin toss.
_NOISE = 1e-14  # A share of a sum of squares that floats cannot tell from zero.


@dataclass
class Findings:
    """Rows are indices into the data, the worst first."""

    outliers: dict[int, float] = field(default_factory=dict)  # → studentized residual
    influential: dict[int, float] = field(default_factory=dict)  # → Cook's D, infinite if no line exists without it
    curve: tuple[str, float] | None = None  # Its shape, and the test's p.
    funnel: tuple[str, float] | None = None


def cook_cutoff(n: int) -> float:
    """About the 98th percentile of the largest Cook's D in clean normal data, and never under the usual 0.5."""
    return max(0.5, (17 + n / 6) / (n - 4))


def diagnose(x: Floats, y: Floats) -> Findings:
    """`x` and `y` are deviations from their means."""
    found, n = Findings(), len(x)
    if n < _FEWEST or not y.any():
        return found
    x, y = _unit(x), _unit(y)
    residuals = y - _dot(x, y) * x
    sse = _dot(residuals, residuals)
    room = np.maximum(1 - 1 / n - x * x, _NOISE)  # 1 − leverage
    if room.min() <= 10 * _NOISE:
        found.influential[int(room.argmin())] = math.inf
    if sse < _NOISE:
        return found
    share = np.where(room > 10 * _NOISE, residuals * residuals / (room * sse), 0)  # Of the SSE, lost with the point.
    critical = t_cutoff(_OUTLIER_LEVEL / (2 * n), n - 3) ** 2  # Bonferroni's.
    for row in _worst(share, critical / (critical + n - 3)):
        rest = 1 - share[row]
        size = math.sqrt((n - 3) * share[row] / rest) if rest > 100 * _NOISE else math.inf
        found.outliers[row] = math.copysign(size, residuals[row])
    cook = share * (n - 2) / 2 * (1 - room) / room
    found.influential |= {row: float(cook[row]) for row in _worst(cook, cook_cutoff(n))}

    # One wild point can mimic a curve or a funnel, so look for those without it.
    if wild := next(([row] for row in (*found.influential, *found.outliers)), None):
        x, y = (_unit(rest - rest.mean()) for rest in (np.delete(x, wild), np.delete(y, wild)))
        residuals = y - _dot(x, y) * x
    if len(x) >= _FEWEST and x.any() and _dot(residuals, residuals) > _NOISE:
        found.curve, residuals = _curve(x, residuals)
        found.funnel = _funnel(x, residuals)
    return found


def _curve(x: Floats, residuals: Floats) -> tuple[tuple[str, float] | None, Floats]:
    """t tests of an x² term, then an x³ term. Also returns what a curve, if found, leaves over."""
    terms, left = [x], residuals
    for level in (_BEND_LEVEL, _S_BEND_LEVEL):
        term = terms[-1] * x
        size = _dot(term, term)
        term -= term.sum() / len(x)
        for earlier in terms:
            term -= _dot(term, earlier) * earlier
        if _dot(term, term) < 1e-12 * size:  # Too few distinct x for this power.
            break
        terms.append(term := _unit(term))
        weight, p = _test(term, left, len(x) - 1 - len(terms))
        left = left - weight * term
        if p < level:
            return ("in an S" if len(terms) > 2 else "upward" if weight > 0 else "downward", p), left
    return None, residuals


def _funnel(x: Floats, residuals: Floats) -> tuple[str, float] | None:
    """Koenker's form of the Breusch–Pagan test: do the squared residuals rise or fall with x?"""
    squares = residuals * residuals
    total = float(squares.sum())
    squares -= total / len(x)
    if total < _NOISE or _dot(squares, squares) < _NOISE * total**2:
        return None
    weight, p = _test(x, squares, len(x) - 2)
    return ("widens" if weight > 0 else "narrows", p) if p < _SPREAD_LEVEL else None


def _test(term: Floats, response: Floats, df: int) -> tuple[float, float]:
    """The weight of a unit-length term in the response, and its two-sided p."""
    weight, total = _dot(term, response), _dot(response, response)
    rest = max(total - weight**2, _NOISE * total)
    return weight, 2 * t_tail(abs(weight) * math.sqrt(df / rest), df) if rest else 1.0


def _worst(sizes: Floats, cutoff: float) -> list[int]:
    return sorted(np.flatnonzero(sizes > cutoff).tolist(), key=lambda row: -sizes[row]) if sizes.max() > cutoff else []


def _unit(values: Floats) -> Floats:
    length = math.sqrt(_dot(values, values))
    return values / length if length else values


def _dot(one: Floats, other: Floats) -> float:
    # Not `@`: waking BLAS's threads takes longer than the product.
    return float(np.add.reduce(one * other))
