"""Each stated limit, just under and well over. benchmarks/limits.py times them in every front end."""

import io
import zipfile

import openpyxl
import pytest

from fitline.tools import Upload, fit, predict, solve
from tests.support.problems import EXAM, refusal
from tests.support.workbooks import far_cell, repeated_rows, zip_bomb


def test_rows():
    rows = "".join(f"{x % 1000},{x % 7}\n" for x in range(1_000_000))
    assert fit(table=f"x,y\n{rows}").values["n"] == 1_000_000
    assert "1,000,000 rows" in refusal(fit, table=rows + "1,2\n")
    assert "1,000,000 rows" in refusal(fit, table=rows * 3)
    assert "1,000,000 rows" in refusal(fit, x_values=[1] * 3_000_000, y_values=[1] * 3_000_000)
    assert "1,000,000 rows" in refusal(fit, x_values="1 " * 3_000_000, y_values="1 " * 3_000_000)


def test_size(tmp_path):
    (path := tmp_path / "large.csv").write_bytes(b"1,2\n2,4\n5,6" + b" " * 26 * 2**20)
    assert "25 MiB" in refusal(fit, file=path)
    assert "25 MiB" in refusal(fit, table=path.read_text())


def test_text():
    assert solve(given="r=0.5".ljust(2000, ";")).values["r_squared"] == 0.25
    assert "2,000" in refusal(solve, given="r=0.5".ljust(2001, ";"))
    assert "n" * 60 in predict(**EXAM, x=1, x_name="n" * 60).answer
    assert f"{'h' * 59}…" in fit(table=f"{'h' * 500},y\n1,2\n2,3").answer


@pytest.mark.parametrize(
    ("make", "words"), [(far_cell, "too large inside"), (zip_bomb, "250 MiB"), (repeated_rows, "file")]
)
def test_a_small_workbook_that_is_huge_inside(make, words):
    content = make()
    assert len(content) < 2**20
    assert words in refusal(fit, file=Upload("book", content))


def test_a_damaged_workbook():
    openpyxl.Workbook().save(file := io.BytesIO())
    assert "not a workbook that I can open" in refusal(fit, file=Upload("book.xlsx", file.getvalue()[:1000]))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("notes.txt", "1,2")
    assert "not a workbook that I can open" in refusal(fit, file=Upload("notes.zip", file.getvalue()))
