"""Sxx, Syy and Sxy term by term, as a class does them when the numbers are few and round."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fitline.core.maths.expressions import parse
from fitline.core.writing.digits import natural
from fitline.core.writing.notation import Calculation

if TYPE_CHECKING:
    from fitline.core.maths.data import Data

_MOST_TERMS = 8
_PLACES = 3


def by_hand(data: Data, target: str, result: str) -> Calculation | None:
    if len(data) > _MOST_TERMS:
        return None
    first, second = target[-2], target[-1]
    numbers = {}
    for axis in {first, second}:
        column, mean = data.column(axis), data.sums[f"sum_{axis}"] / len(data)
        for index in range(len(data)):
            deviation = column[index] - mean
            if 10**_PLACES % deviation.denominator:
                return None
            numbers[f"{axis}{index}"] = natural(deviation, _PLACES).text
    term = "{0}**2" if first == second else "{0} * {1}"
    formula = term.format(f"({first} - {first}bar)", f"({second} - {second}bar)")
    terms = " + ".join(term.format(f"{first}{index}", f"{second}{index}") for index in range(len(data)))
    return Calculation((parse(target), parse(f"total({formula})")), parse(terms), numbers, result)
