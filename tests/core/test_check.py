import random
import re

import pytest

from fitline.core.maths.formulas import FORMULAS, MISREADINGS, SLIPS
from fitline.tools import check
from tests.support import students
from tests.support.problems import EXAM, HOURS, refusal

AT_41, AT_89 = EXAM | {"x": 41}, EXAM | {"y": 89}
LINES = {"given": "8x - 10y = -66; 40x - 18y = 214"}


def ids(result):
    return [slip.id for slip in result.slips]


def test_simulated_students():
    rates = students.rates(check, random.Random(1), 200)
    assert rates["right"] == 1
    assert rates["slips"] >= 0.95
    assert rates["rounding"] >= 0.95
    assert rates["guesses"] >= 0.90


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        *[
            (AT_41, typed)
            for typed in ("62.5", "62,51", "63", "≈ 62.512 points", "y = 62.5", "ŷ=62.51", 62.5, "3750.7/60")
        ],
        *[(AT_89, typed) for typed in ("61.0", "x = 61.03", "z=1.69; prediction=61.03", "x̂ = 9.48 + 0.579y")],
        *[(AT_41 | {"n": 30}, typed) for typed in ("(43.7, 81.3)", "43.7 to 81.3", "62.5 ± 18.8", "[58.14; 66.88]")],
        (HOURS, "ŷ = 59.5 + 3.75x"),
        (HOURS, "Sxx = 40, slope = 150/40 = 3.75"),
        (EXAM | {"find": "r_squared"}, "44.9%"),
        (LINES, "r=0.6"),  # One digit is enough when it is exact.
        ({"slope": 226.76, "intercept": 7367.6, "x": 40}, "16400"),
    ],
)
def test_right_answers(problem, answer):
    assert check(**problem, answer=answer).verdict == "correct"


@pytest.mark.parametrize(
    ("problem", "answer", "words"),
    [
        (AT_41, "62.54", "zx to −0.83"),
        (AT_41, "62.71", "b₁ to 0.78 and b₀ to 30.73"),
        (EXAM, "intercept=30.74", "b₁ to 0.775"),
        (AT_41, "60", "too few digits"),
        (EXAM, "slope=0.8", "too few digits"),
        # 1.41 for 1.41429 moves the answer by 8.6, which is nearly two typical misses.
        ({"xbar": 1990, "ybar": 52, "sx": 7, "sy": 11, "r": 0.9, "x": 2000}, "57.57", "b₁ to 1.41"),
    ],
)
def test_rounding_says_what_was_rounded(problem, answer, words):
    result = check(**problem, answer=answer)
    assert result.verdict == "rounding"
    assert words in " ".join(result.notes)


@pytest.mark.parametrize("answer", ["62.43", "58.3", "70.19", "1000"])
def test_no_diagnosis_is_invented(answer):
    result = check(**AT_41, answer=answer)
    assert (result.verdict, result.slips) == ("wrong", [])
    assert "No usual slip" in result.answer
    assert result.steps[-1].result == "62.51"


@pytest.mark.parametrize(
    ("problem", "answer", "slip", "words"),
    [
        (AT_89, "55.2", "arithmetic_slip", "89 − 69.1 is 19.9, not 9.9"),
        (AT_41, "65.21", "arithmetic_slip", "not 65.21"),
        (AT_41, "64.18", "sds_swapped", "0.67 · 10.2 / 11.8"),
        (HOURS, "y = 3.75 + 59.5x", "slope_intercept_swapped", "b₁ = 59.5"),
        (HOURS, "sx=2.83", "other_convention", "÷ n"),
        (HOURS, "r=0.788", "mixed_divisors", "r ="),
        (LINES, "r=1.67", "lines_swapped", "2.222"),
        ({"r": 0.5}, "alienation=0.866", "other_convention", "√(1 − R²)"),
        ({"given": "R²=0.72; direction=negative"}, "r=0.849", "sign_of_r_lost", "√R²"),
        ({"r": 0.4, "given": "percentile_x=90"}, "36", "percentile_scaled", "0.4 · 90"),
        (AT_41 | {"n": 30, "find": "pi"}, "(58.1, 66.9)", "wrong_standard_error", "SE_mean"),
        ({"xbar": 100, "ybar": 100, "sx": 15, "sy": 15, "r": 0.9, "x": 130}, "130", "no_regression_to_mean", ""),
    ],
)
def test_slips_are_named_with_the_likely_line(problem, answer, slip, words):
    result = check(**problem, answer=answer)
    assert result.verdict == "wrong"
    assert words in {each.id: each.message for each in result.slips}[slip]


def test_two_slips_that_fit_are_both_possibilities():
    result = check(**AT_41 | {"r": -0.67}, answer="62.51")
    assert {"sign_of_r_lost", "sign_error"} <= set(ids(result))
    assert all(slip.message.startswith("Possibly") for slip in result.slips)


def test_working_is_credited_after_the_first_wrong_value():
    result = check(**HOURS, x=5, answer="prediction=74.5; ss_xx=40; ss_xy=300; ŷ = 37 + 7.5x")
    assert result.first_wrong == "ss_xy"
    assert sum("follows rightly" in note for note in result.notes) == 3


def test_a_second_mistake_is_not_credited():
    result = check(**HOURS, answer="ss_xy=300; slope=7.5; intercept=127")
    assert set(ids(result)) == {"arithmetic_slip", "sign_error"}


def test_a_slip_that_divides_by_zero_is_passed_over():
    assert check(**AT_89 | {"r": 0}, answer="51.77").verdict == "wrong"


def test_every_slip_has_an_entry_and_an_explanation():
    entries = {slip for formula in FORMULAS for slip in formula.slips} | {slip for slip, *_ in MISREADINGS}
    assert entries | {"arithmetic_slip"} == SLIPS.keys()


@pytest.mark.parametrize(
    ("problem", "answer", "pattern"),
    [
        (AT_41, "no idea", "cannot read"),
        (EXAM, "3", "Set find"),
        (EXAM, "prediction=3", "Add x"),
        (AT_41, "", "missing"),
    ],
)
def test_refusals(problem, answer, pattern):
    assert re.search(pattern, refusal(check, **problem, answer=answer))
