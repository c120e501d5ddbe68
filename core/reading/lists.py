"""One variable's values, sent as an array or typed as a list."""

import json
import math
import numbers
import re
from decimal import Decimal
from typing import Any

from pydantic_core import to_json

from fitline.core import limits
from fitline.core.errors import InputError, quoted
from fitline.core.maths.data import Column
from fitline.core.reading.columns import from_floats
from fitline.core.reading.numbers import TWO_WAY, is_number

_WRAPPED = re.compile(r"(?s)(?:[^\W\d][\w ]{0,59}[=:]\s*)?c?(?:[\[({](.*)[\])}]|(.*))")
_LEADING_ZEROS = re.compile(r"(?<![\d.]),?0\d\d(?![\d.])")


def plain_array(values: str | list[Any]) -> Column | None:
    """The usual array from a program: nothing but finite numbers."""
    if isinstance(values, str) or not set(map(type, values)) <= {int, float}:
        return None
    try:
        # The shortest decimal of each float, five times as fast as `repr` gives it.
        return from_floats(to_json(values).decode()[1:-1].split(","), values)
    except (OverflowError, ValueError):
        return None


def list_cells(argument: str, values: str | list[Any]) -> list[str]:
    if isinstance(values, str):
        values = _as_json(values) or split_list(argument, values)
    limits.check_rows(argument, len(values))
    return [_cell(argument, place, value) for place, value in enumerate(values, 1)]


def _as_json(text: str) -> list[Any] | None:
    """An array that a model sent as a string."""
    try:
        return list(json.loads(text, parse_float=Decimal)) if text.lstrip().startswith("[") else None
    except (ValueError, ArithmeticError, RecursionError):
        return None


def split_list(argument: str, text: str) -> list[str]:
    match = _WRAPPED.fullmatch(text.strip())
    assert match
    text = (match[1] or match[2] or "").strip().rstrip(",;")
    if ";" in text:
        separator = r";\s*\n|[;\n]"
    elif re.search(r",\s", text):
        separator = r",\s+|\n"
    elif "\n" in text or "\t" in text:
        separator = r"\t|\r?\n"
    elif " " in text:
        separator = " +"
    else:
        separator = ","
        if _LEADING_ZEROS.search(text):  # 1,000,2,000
            raise InputError(f"{argument}: a comma may part values or thousands here. Part the values with semicolons.")
    cells = re.split(separator, text, maxsplit=limits.ROWS + 1)
    limits.check_rows(argument, len(cells))
    return [cell.strip() for cell in cells]


def _cell(argument: str, place: int, value: object) -> str:
    if value is None or (isinstance(value, str) and value.strip().lower() != "nan"):
        return (value or "").strip()
    finite = isinstance(value, int | Decimal) or (isinstance(value, numbers.Real) and math.isfinite(value))
    if isinstance(value, bool) or not finite:
        raise InputError(f"{argument}, value {place} is {quoted(value)}, which is not a number. Use null for a gap.")
    text = str(Decimal(value) if isinstance(value, int) else value)
    # A program's 1.125 is never 1125, whatever the text beside it.
    return f"{text}0" if TWO_WAY.fullmatch(text.lstrip("-")) and is_number(text) else text
