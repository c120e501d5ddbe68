"""Simulated students. They make their mistakes in plain Python, without the product's slip table."""

import math
from types import SimpleNamespace

from scipy import special


def random_problem(random):
    def tenths(low, high):
        return round(random.uniform(low, high), 1)

    p = SimpleNamespace(xbar=tenths(20, 180), ybar=tenths(20, 180), sx=tenths(2, 25), sy=tenths(2, 25))
    p.r, p.n = random.choice([-1, 1]) * round(random.uniform(0.25, 0.92), 2), random.randint(8, 40)
    p.x, p.y = (
        round(mean + random.choice([-1, 1]) * random.uniform(0.4, 2) * sd)
        for mean, sd in ((p.xbar, p.sx), (p.ybar, p.sy))
    )
    facts = dict(vars(p))
    p.b, p.z = p.r * p.sy / p.sx, (p.x - p.xbar) / p.sx
    p.a, p.fit, p.error = p.ybar - p.b * p.xbar, p.ybar + p.r * p.z * p.sy, p.sy * math.sqrt(1 - p.r**2)
    p.see = p.error * math.sqrt((p.n - 1) / (p.n - 2))
    p.back = p.xbar + p.r * p.sx / p.sy * (p.y - p.ybar)
    p.t, p.leverage = special.stdtrit(p.n - 2, 0.975), 1 / p.n + p.z**2 / (p.n - 1)
    return facts, p


def _swapped(value):
    digits = f"{abs(value):.1f}"
    first, *middle, second = digits[: 3 if digits[1] == "." else 2]
    return math.copysign(float(second + "".join(middle) + first + digits[2 + len(middle) :]), value)


RIGHT = {
    "prediction": lambda p: p.fit,
    "reverse_prediction": lambda p: p.back,
    "intercept": lambda p: p.a,
    "residual": lambda p: p.y - p.fit,
    "error_sd": lambda p: p.error,
    "see": lambda p: p.see,
    "pi_high": lambda p: p.fit + p.t * p.see * math.sqrt(1 + p.leverage),
    "predicted_percentile": lambda p: 100 * special.ndtr(p.r * p.z),
}
PLANTED = [
    ("inverted_line", "reverse_prediction", lambda p: (p.y - p.a) / p.b),
    ("wrong_direction", "reverse_prediction", lambda p: p.a + p.b * p.y),
    ("no_regression_to_mean", "prediction", lambda p: p.ybar + p.z * p.sy),
    ("no_regression_to_mean", "reverse_prediction", lambda p: p.xbar + (p.y - p.ybar) / p.sy * p.sx),
    ("r_squared_for_r", "prediction", lambda p: p.ybar + p.r**2 * p.z * p.sy),
    ("r_for_r_squared", "error_sd", lambda p: p.sy * math.sqrt(1 - p.r)),
    ("sds_swapped", "prediction", lambda p: p.ybar + p.r * p.sx / p.sy * (p.x - p.xbar)),
    ("variance_for_sd", "prediction", lambda p: p.ybar + p.r * p.sy**2 / p.sx**2 * (p.x - p.xbar)),
    ("r_as_slope", "intercept", lambda p: p.ybar - p.r * p.xbar),
    ("mean_as_intercept", "prediction", lambda p: p.ybar + p.b * p.x),
    ("slope_intercept_swapped", "prediction", lambda p: p.b + p.a * p.x),
    ("stopped_at_z", "prediction", lambda p: p.r * p.z),
    ("sign_error", "intercept", lambda p: p.ybar + p.b * p.xbar),
    ("residual_flipped", "residual", lambda p: p.fit - p.y),
    ("sign_of_r_lost", "prediction", lambda p: p.ybar + abs(p.r) * p.z * p.sy),
    ("mixed_divisors", "see", lambda p: p.see * math.sqrt((p.n - 2) / p.n)),
    ("wrong_standard_error", "pi_high", lambda p: p.fit + p.t * p.see * math.sqrt(p.leverage)),
    ("percentile_scaled", "predicted_percentile", lambda p: 50 + p.r * (100 * special.ndtr(p.z) - 50)),
    ("wrong_tail", "predicted_percentile", lambda p: 100 * special.ndtr(-p.r * p.z)),
    ("arithmetic_slip", "prediction", lambda p: p.ybar + p.b * 2 * (p.x - p.xbar)),
    ("arithmetic_slip", "prediction", lambda p: p.ybar + p.b * _swapped(p.x - p.xbar)),
    ("arithmetic_slip", "intercept", lambda p: p.ybar - p.b / 10 * p.xbar),
]
ROUNDERS = [
    lambda p: p.ybar + round(p.r * round(p.z + 1e-9, 2) + 1e-9, 2) * p.sy,
    lambda p: round(p.a, 2) + round(p.b, 2) * p.x,
    lambda p: round(p.ybar - round(p.b, 3) * p.xbar + 1e-9, 2) + round(p.b, 3) * p.x,
    lambda p: p.ybar + round(p.b, 2) * (p.x - p.xbar),
]


def rates(check, random, count):
    """The shares of right answers passed, slips named, roundings found, and guesses left undiagnosed."""
    tallies = {"right": [], "slips": [], "rounding": [], "guesses": []}
    for _ in range(count):
        facts, p = random_problem(random)

        def marked(find, value, facts=facts):
            return check(**facts, find=find, answer=f"{value:.2f}")

        find = random.choice(list(RIGHT))
        if abs(RIGHT[find](p)) >= 0.1:  # Below that, two decimals are one significant digit.
            tallies["right"].append(marked(find, RIGHT[find](p)).verdict == "correct")
        slip, find, wrong = random.choice(PLANTED)
        if abs(wrong(p) - RIGHT[find](p)) > 0.015:
            tallies["slips"].append(slip in [each.id for each in marked(find, wrong(p)).slips])
        tallies["rounding"].append(marked("prediction", random.choice(ROUNDERS)(p)).verdict != "wrong")
        guess = marked("prediction", p.fit + random.choice([-1, 1]) * random.uniform(0.2, 2) * p.error)
        tallies["guesses"].append(guess.verdict == "wrong" and not guess.slips)
    return {name: sum(each) / len(each) for name, each in tallies.items()}
