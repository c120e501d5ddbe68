"""Take the two columns out of a table, leaving behind blank rows, totals and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from operator import itemgetter

from fitline.core import limits, progress
from fitline.core.errors import InputError
from fitline.core.reading.columns import MISSING, is_numeric
from fitline.core.reading.grids import SPARE_ROWS, Grid
from fitline.core.reading.layout import Layout, Rows, find_layout, runs_across

SUMMARY, NOTE = "a total or other summary", "a note, not data"

_HEAD, _CHUNK = 300, 2_000
_LABEL = r"(?im)^[^\w\n]*(?:grand |sub-?|column |class |overall )?(?:%s)(?:[ \t]*[:=(].*| (?:of|for|all)\b.*|[^\w\n]*)$"
_TOTAL = re.compile(_LABEL % "totals?|sums?|Σ|∑|summe|gesamt|somme|totale|totaal|suma|soma|итого|合计|合計")
# These count only at the foot, because "Average" may be a rating.
_STATISTIC = re.compile(
    _LABEL % r"means?|averages?|avg|median|overall|s\.?d|std\.? ?dev|standard deviation|variance|mittelwert|moyenne"
    r"|promedio|(?:total|sum|mean|average) .*"
)
_MAYBE_A_NAME = re.compile(r"(?i)(?:min|max|minimum|maximum|count|n|all|range)\W*")
_DIGITS = str.maketrans("", "", "0123456789.,+-\n")


@dataclass
class Cells:
    """The two columns as text, before any is read as a number."""

    x: list[str] = field(default_factory=list)
    y: list[str] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    labels: tuple[str, str] = ("x_values", "y_values")
    names: tuple[str | None, str | None] = (None, None)
    row_word: str = "value"
    dropped: dict[str, list[int]] = field(default_factory=dict)

    def drop(self, indices: set[int], reason: str) -> None:
        if indices:
            self.dropped.setdefault(reason, []).extend(self.rows[index] for index in sorted(indices))
            kept = [index for index in range(len(self.x)) if index not in indices]
            self.x, self.y = [self.x[index] for index in kept], [self.y[index] for index in kept]
            self.rows = [self.rows[index] for index in kept]


def table_cells(argument: str, grid: Grid, asked: Mapping[str, str]) -> Cells:
    rows, row_word = grid.rows, "row"
    head = _head(rows)
    if runs_across(head, asked):
        rows, row_word = _transposed(argument, head), "column"
        head = _head(rows)
    layout = find_layout(argument, head, asked, keeps_gaps=grid.keeps_gaps)
    columns = layout.x, layout.y
    labels = [
        layout.label(column) if row_word == "row" else layout.label(column).replace("column", "row", 1)
        for column in columns
    ]
    cells = Cells(
        labels=(labels[0], labels[1]), names=(layout.name(layout.x), layout.name(layout.y)), row_word=row_word
    )
    summaries: set[int] = set()
    rows, number = chain(head[layout.start :], rows), layout.start + 1
    last: Rows = []
    while chunk := list(islice(rows, _CHUNK)):
        progress.report("Reading", number / max(number, grid.length))
        chunk, numbers, number = *_regular(chunk, number, layout, grid.keeps_gaps), number + len(chunk)
        summaries.update(len(cells.x) + index for index in _labelled_as_totals(chunk))
        cells.x += map(str.strip, map(itemgetter(layout.x), chunk))
        cells.y += map(str.strip, map(itemgetter(layout.y), chunk))
        cells.rows += numbers
        last = (last + chunk[-20:])[-20:]
        limits.check_rows(argument, len(cells.x), SPARE_ROWS)
    _drop_the_foot(cells, summaries, last)
    return cells


def _head(rows: Iterator[list[str]]) -> Rows:
    """The rows up to the 300th that has anything in it."""
    head, filled = [], 0
    for row in islice(rows, SPARE_ROWS):
        head.append(row)
        if (filled := filled + any(row)) == _HEAD:
            break
    return head


def _transposed(argument: str, head: Rows) -> Iterator[list[str]]:
    lines = [row for row in head if sum(map(bool, row[:500])) > 1]
    limits.check_rows(argument, max(map(len, lines)), SPARE_ROWS)
    counts = [len(row) for row in lines[-2:]]
    if counts[0] != counts[1]:
        raise InputError(f"{argument}: one row has {counts[0]} cells and the next has {counts[1]}. Make them pair up.")
    return map(list, zip_longest(*(row for row in lines if len(row) == counts[0]), fillvalue=""))


def _regular(chunk: Rows, first: int, layout: Layout, keeps_gaps: bool) -> tuple[Rows, list[int]]:
    """The rows that are not blank, each as wide as the table, and their numbers."""
    lengths = set(map(len, chunk))
    if lengths == {layout.width} and all(map(str.strip, map(itemgetter(layout.x), chunk))):
        return chunk, list(range(first, first + len(chunk)))
    rows, numbers = [], []
    for number, row in enumerate(chunk, first):
        if not "".join(row).strip():
            continue
        if len(row) != layout.width:
            row = _fitted(row, number, layout, keeps_gaps)
        rows.append(row)
        numbers.append(number)
    return rows, numbers


def _fitted(row: list[str], number: int, layout: Layout, keeps_gaps: bool) -> list[str]:
    width, needed = layout.width, max(layout.x, layout.y) + 1
    if _TOTAL.match(row[0]) or _STATISTIC.match(row[0]):
        return [row[0], *[""] * (needed - 1)]
    if not any(is_numeric(cell.strip()) for cell in row[:2] + row[width - 1 : width + 2]) and not keeps_gaps:
        return [" ".join(row), *[""] * (needed - 1)]
    # Either way, the cells may have slid into the wrong columns.
    if any(is_numeric(cell.strip()) for cell in row[width : width + 10]) or (not keeps_gaps and 2 < width > len(row)):
        raise InputError(
            f"Row {number} has {len(row)} cells, but the table has {width} columns. "
            "Put quotes around a number that holds a comma, and NA in a gap."
        )
    return row + [""] * (needed - len(row))


def _labelled_as_totals(chunk: Rows) -> Iterator[int]:
    for column in range(min(map(len, chunk), default=0)):
        cells = list(map(itemgetter(column), chunk))
        text = "\n".join(cells)
        if text.translate(_DIGITS) and _TOTAL.search(text):
            found = [index for index, cell in enumerate(cells) if _TOTAL.match(cell)]
            # Where most rows say "Total", it is a category.
            if len(found) <= max(len(chunk) // 2, 1) or len({cells[index] for index in found}) == len(found):
                yield from found


def _drop_the_foot(cells: Cells, summaries: set[int], last: Rows) -> None:
    """Trailing notes and statistics. A row called Max goes only when it stands beside one of those."""
    notes, doubtful = set(), set()
    labels = Counter(cell.strip() for row in last for cell in row[:50])
    for back, row in enumerate(reversed(last), 1):
        index = len(cells.x) - back
        pair = cells.x[index], cells.y[index]
        unique = [label for cell in row[:50] if labels[label := cell.strip()] == 1]
        if index in summaries or any(map(_STATISTIC.match, unique)):
            summaries.add(index)
        elif any(map(_MAYBE_A_NAME.fullmatch, unique)):
            doubtful.add(index)
        elif not any(map(is_numeric, pair)) and (pair[1] in MISSING or pair[0] in MISSING or len(" ".join(pair)) > 20):
            notes.add(index)
        else:
            break
    # Max just above the total is a student; Max below it is a statistic.
    summaries |= {index for index in doubtful if summaries and index > min(summaries)}
    cells.drop(notes, NOTE)
    cells.drop({index - sum(note < index for note in notes) for index in summaries}, SUMMARY)
