"""Pasted text or a file's bytes, as rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fitline.core import limits
from fitline.core.errors import InputError, quoted
from fitline.core.problem import Upload
from fitline.core.reading.columns import is_numeric
from fitline.core.reading.lists import split_list

SPARE_ROWS = 50_000  # A spreadsheet's last row is 1,048,576.
_SPACES = " "
_DELIMITERS = ("\t", ";", "|", _SPACES, ",")  # A tie goes to the one least likely to be part of a number.
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_RULE = re.compile(r"(?m)^(?:[ \t|:+=]*-[ \t|:+=-]{2,}|```\w*)\r?$")
_PAIR = re.compile(r"[(\[]([^()\[\]]{1,200})[)\]]")
_LABELLED_LIST = re.compile(r"([^\W\d][^:=\t;|]{0,59})[:=](.*)")


class Grid(NamedTuple):
    rows: Iterator[list[str]]
    length: int  # Roughly.
    keeps_gaps: bool = True  # False where an empty cell leaves no trace, as between spaces.


def file_grid(upload: Upload, sheet: str | None) -> Grid:
    limits.check_size("file", len(upload.content))
    if upload.content.startswith(_WORKBOOK_SIGNATURES):
        from fitline.core.reading.workbooks import sheet_as_csv

        text = sheet_as_csv(upload.content, sheet)
        return Grid(_rows("file", text, ","), text.count("\n"))
    import chardet

    found = chardet.detect(
        upload.content, include_encodings=["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
    )
    if not found["encoding"]:
        raise InputError(f"file: {quoted(upload.name)} is not a table. Send CSV, TSV, xlsx, xls or ods.")
    return text_grid("file", upload.content.decode(found["encoding"], errors="replace"))


def text_grid(argument: str, text: str) -> Grid:
    text = text.lstrip("\ufeff")
    length = text.count("\n") or text.count("\r")
    limits.check_rows(argument, length - text.count("\n\n") - text.count("\n\r\n"), SPARE_ROWS)
    if rows := _pairs(argument, text) or (_labelled_lists(argument, text) if length < 5 else None):
        return Grid(iter(rows), len(rows))
    if "\n" not in text.strip() and "\r" not in text.strip():  # One line, as in a Discord option: "2, 65; 4, 75"
        text = text.replace(";", "\n")
    if "---" in text or "```" in text or "|" in text[:10_000]:
        text = _RULE.sub("", text).replace("**", "")
    sample = text[:20_000]
    delimiter = max(_DELIMITERS, key=lambda each: _score(sample, each) if each in sample else (0, 0))
    return Grid(_rows(argument, text, delimiter), length, keeps_gaps=delimiter != _SPACES)


def _pairs(argument: str, text: str) -> list[list[str]] | None:
    """(2, 65), (4, 75)"""
    if not re.match(r"\s*[{\[]?\s*[(\[]", text):
        return None
    limits.check_rows(argument, text.count("(") + text.count("["), 1)
    if re.sub(r"and|[\s,;.{}\[\]]", "", _PAIR.sub("", text)):
        return None
    return [split_list(argument, inside) for inside in _PAIR.findall(text)]


def _labelled_lists(argument: str, text: str) -> list[list[str]] | None:
    """x: 2, 4, 6 and y: 65, 75, 85, a line each."""
    matches = [
        _LABELLED_LIST.fullmatch(line.strip()) for line in re.split(r"\n|;\s*(?=\w+\s*[:=])", text.strip(), maxsplit=5)
    ]
    if len(matches) != 2 or not all(matches):
        return None
    return [[match[1].strip(), *split_list(argument, match[2].lstrip(" \t;|,"))] for match in matches if match]


def _score(sample: str, delimiter: str) -> tuple[int, int]:
    """Rows that come out with two numbers, then how few cells come out with digits and yet no number."""
    rows = [
        [cell.strip() for cell in row[:50]] for row in islice(filter(None, _split(sample, delimiter, strict=False)), 40)
    ]
    counts = [sum(map(is_numeric, row)) for row in rows]
    broken = sum(bool(re.search(r"\d", cell)) for row in rows for cell in row) - sum(counts)
    weight = 1 if delimiter in (_SPACES, ",") else 2  # A tab or a semicolon is seldom there by chance.
    return weight * sum(count >= 2 for count in counts), -broken


def _rows(argument: str, text: str, delimiter: str) -> Iterator[list[str]]:
    try:
        yield from _split(text, delimiter, strict=True)
    except csv.Error as error:
        raise InputError(
            f"{argument} cannot be read as a table ({error}). Look for a quote that is left open."
        ) from None


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    # From bytes, because StringIO takes four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), encoding="utf-8")
    if delimiter == _SPACES:
        return map(_words, lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _words(line: str) -> list[str]:
    """Split at spaces, keeping a name or a heading of several words whole."""
    words = line.split()
    if not re.search(r"[^\d\s.,+\-]", line):
        return words
    if not any(map(is_numeric, words[:50])):
        wide = re.split(r"\s{2,}", line.strip())
        return [
            cell.strip('"') for cell in (wide if len(wide) > 1 else re.findall(r'"[^"]*"|\S+(?: \([^()]*\))?', line))
        ]
    first = next(place for place, word in enumerate(words) if is_numeric(word) or word == "NA")
    return [" ".join(words[:first]), *words[first:]] if first else words
