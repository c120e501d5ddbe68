"""One kind of practice problem for each topic.

A seed must give the same problem in every release. So only `Random.random` is used, which Python keeps
stable, and nothing here consults the slip table, which may grow.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any, TypeVar

from fitline.core.tutor.stories import STORIES, Variable

T = TypeVar("T")


def pick(random: Random, options: Sequence[T]) -> T:
    return options[int(random.random() * len(options))]


@dataclass
class Draft:
    """A story with its numbers drawn. Each method that words a fact also records it in `arguments`."""

    random: Random
    level: int  # 0, 1 or 2, for easy to hard.
    arguments: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.story = pick(self.random, STORIES)
        self.variables = {"x": self.story.x, "y": self.story.y}
        self.x, self.y, self.case = self.story.x.name, self.story.y.name, self.story.case
        places = min(self.level, 1)
        self.mean = {axis: self.between(*one.mean, places) for axis, one in self.variables.items()}
        self.sd = {axis: self.between(*one.sd, places) for axis, one in self.variables.items()}
        self.r = self.story.direction * self.between(0.4, 0.85, places + 1)
        self.n = int(self.between(12, 40, 0))
        self.arguments |= {"x_name": self.x, "y_name": self.y}

    def between(self, low: float, high: float, places: int) -> float:
        value = round(low + (high - low) * self.random.random(), places)
        return int(value) if value == int(value) else value

    def direction(self) -> tuple[str, str]:
        """The known variable and the wanted one. Only the hardest problems may run backward."""
        return pick(self.random, (("x", "y"), ("y", "x"))) if self.level == 2 else ("x", "y")

    def z(self) -> float:
        return pick(self.random, (-1, 1)) * self.between(0.7, 1.9, 1)

    def give(self, **facts: Any) -> None:
        self.arguments |= facts

    def state(self, **facts: Any) -> None:
        stated = [self.arguments["given"]] if "given" in self.arguments else []
        self.arguments["given"] = "; ".join(stated + [f"{name}={value}" for name, value in facts.items()])

    def called(self, axis: str) -> str:
        """The hardest problems do not say which variable is x."""
        return self.variables[axis].name + ("" if self.level == 2 else f" ({axis})")

    def summaries(self) -> str:
        self.give(xbar=self.mean["x"], ybar=self.mean["y"], sx=self.sd["x"], sy=self.sd["y"], r=self.r)
        order = pick(self.random, ("xy", "yx")) if self.level == 2 else "xy"
        parts = [
            f"The mean {self.called(axis)} is {self.mean[axis]} {self.variables[axis].unit}, with SD {self.sd[axis]}."
            for axis in order
        ]
        return f"{' '.join(parts)} The correlation is {self.r}."

    def one_case(self, axis: str, z: float | None = None) -> str:
        self.give(**{axis: (value := round(self.mean[axis] + (self.z() if z is None else z) * self.sd[axis]))})
        return f"{self.variables[axis].name} is {value} {self.variables[axis].unit}"

    def points(self, count: int) -> tuple[list[int], list[int]]:
        zs = [self.between(-1.8, 1.8, 2) for _ in range(count)]
        noise = math.sqrt(1 - self.r**2)
        scores = {"x": zs, "y": [self.r * z + noise * self.between(-1.2, 1.2, 2) for z in zs]}
        xs, ys = ([round(self.mean[axis] + z * self.sd[axis]) for z in scores[axis]] for axis in "xy")
        if self.level == 0:  # Whole means keep the deviations whole.
            xs[-1], ys[-1] = (values[-1] - (sum(values) + count // 2) % count + count // 2 for values in (xs, ys))
        return xs, ys

    def tells_slips_apart(self) -> bool:
        """The usual slips each put another number where r belongs, in either direction of prediction."""
        r, ratio = abs(self.r), self.sd["x"] / self.sd["y"]
        return all(
            abs(one - other) > 0.04 * min(one, other)
            for scale in (ratio, 1 / ratio)
            for one, other in combinations((r, 1, r * r, 1 / r, r * scale, r * scale**2, r / scale), 2)
        )


Exercise = tuple[str, str]  # The question, and the quantity to find.


def _prediction(draft: Draft, known: str, wanted: str) -> str:
    facts, case, name = draft.summaries(), draft.one_case(known), draft.variables[wanted].name
    hint = (f" Use the regression of {wanted} on {known}, in standard scores.", "", "")[draft.level]
    ask = f"What is your best estimate of the {name}?" if draft.level == 2 else f"Predict the {name}."
    return f"{facts} For one {draft.case}, the {case}. {ask}{hint}"


def forward(draft: Draft) -> Exercise:
    return _prediction(draft, "x", "y"), "prediction"


def reverse(draft: Draft) -> Exercise:
    return _prediction(draft, "y", "x"), "reverse_prediction"


def regression_to_mean(draft: Draft) -> Exercise:
    known, wanted = draft.direction()
    z, prefix = draft.z(), "" if known == "x" else "reverse_"
    draft.state(**{f"z_{known}": z})
    one, other = draft.variables[known], draft.variables[wanted]
    case = f"For one {draft.case}, the {one.name} is {abs(z)} SDs {'above' if z > 0 else 'below'} average."
    opening = f"The correlation between {draft.called('x')} and {draft.called('y')} is {draft.r}."
    draft.give(r=draft.r)
    if draft.level == 0:
        return f"{opening} {case} Predict the {other.name} as a standard score, with its sign.", "predicted_z"
    draft.give(**{f"{wanted}bar": draft.mean[wanted], f"s{wanted}": draft.sd[wanted]})
    scale = f"The mean {other.name} is {draft.mean[wanted]} {other.unit}, with SD {draft.sd[wanted]}."
    return f"{opening} {scale} {case} What {other.name} do you expect?", f"{prefix}prediction"


def _line_question(draft: Draft, xs: list[int], ys: list[int]) -> Exercise:
    if draft.level < 2:
        find = ("slope", "intercept")[draft.level]
        return f"Find the {find} of the least-squares line of {draft.y} on {draft.x}.", find
    known, values = pick(draft.random, (("x", xs), ("y", ys)))
    middle = min(values) + (max(values) - min(values)) * pick(draft.random, (0.15, 0.85))
    case = draft.one_case(known, (middle - draft.mean[known]) / draft.sd[known])
    wanted, find = (draft.y, "prediction") if known == "x" else (draft.x, "reverse_prediction")
    return f"For another {draft.case}, the {case}. What is your best estimate of the {wanted}?", find


def line_from_data(draft: Draft) -> Exercise:
    xs, ys = draft.points(5 + draft.level)
    draft.give(x_values=xs, y_values=ys)
    question, find = _line_question(draft, xs, ys)
    heads = [f"{draft.called(axis)} in {draft.variables[axis].unit}" for axis in "xy"]
    pairs = ", ".join(map(str, zip(xs, ys, strict=True)))
    return f"Here are {heads[0]} and {heads[1]} for {len(xs)} {draft.case}s: {pairs}. {question}", find


def line_from_sums(draft: Draft) -> Exercise:
    xs, ys = draft.points(count := (8, 10, 12)[draft.level])
    sums = {"Σx": sum(xs), "Σy": sum(ys), "Σx²": sum(x * x for x in xs), "Σy²": sum(y * y for y in ys)}
    sums["Σxy"] = sum(x * y for x, y in zip(xs, ys, strict=True))
    draft.give(n=count)
    draft.state(**sums)
    question, find = _line_question(draft, xs, ys)
    names = f"x is the {draft.x} in {draft.story.x.unit} and y is the {draft.y} in {draft.story.y.unit}"
    return (
        f"For {count} {draft.case}s, where {names}: {', '.join(f'{k} = {v}' for k, v in sums.items())}. {question}",
        find,
    )


def residuals(draft: Draft) -> Exercise:
    if draft.level == 0:
        slope = round(draft.r * draft.sd["y"] / draft.sd["x"], 2)
        draft.give(slope=slope, intercept=(intercept := round(draft.mean["y"] - slope * draft.mean["x"], 1)))
        line = f"ŷ = {intercept} {'+' if slope > 0 else '-'} {abs(slope)}x"
        facts = f"The line that predicts {draft.called('y')} from {draft.called('x')} is {line}."
    else:
        facts = draft.summaries()
    z = draft.z()
    x, y = draft.one_case("x", z), draft.one_case("y", draft.r * z + draft.z() / 2)
    case = f"For one {draft.case}, the {x} and the {y}."
    if draft.level < 2:
        return f"{facts} {case} Find the residual.", "residual"
    return (
        f"{facts} {case} By how much does this {draft.y} exceed what you would expect? A shortfall is negative.",
        "residual",
    )


def partition(draft: Draft) -> Exercise:
    draft.give(r=draft.r)
    opening = f"The correlation between {draft.called('x')} and {draft.called('y')} is {draft.r}."
    if draft.level == 0:
        return f"{opening} What share of the variance in {draft.y} does the line leave unexplained?", "alienation"
    draft.give(sy=draft.sd["y"])
    opening += f" The SD of {draft.y} is {draft.sd['y']} {draft.story.y.unit}."
    if draft.level == 1:
        return f"{opening} Find the variance of the predicted scores.", "var_predicted"
    draft.give(n=draft.n)
    return (
        f"{opening} That is a sample SD, from {draft.n} {draft.case}s. Find the residual sum of squares of {draft.y}.",
        "sse",
    )


def standard_errors(draft: Draft) -> Exercise:
    facts = draft.summaries()
    if draft.level == 0:
        return f"{facts} Find the SD of the errors in predicting {draft.y} (the r.m.s. error).", "error_sd"
    draft.give(n=draft.n)
    facts += f" These are sample SDs, from {draft.n} {draft.case}s."
    wanted, find = (
        (draft.y, "see") if draft.level == 1 else pick(draft.random, ((draft.y, "see"), (draft.x, "reverse_see")))
    )
    return f"{facts} Find the standard error of estimate for {wanted}, on n − 2 degrees of freedom.", find


def intervals(draft: Draft) -> Exercise:
    draft.give(n=draft.n)
    facts = f"{draft.summaries()} These are sample SDs, from {draft.n} {draft.case}s."
    case = draft.one_case("x")
    mean = f"the mean {draft.y} of all {draft.case}s whose {case}", "ci_high"
    single = f"the {draft.y} of one new {draft.case} whose {case}", "pi_high"
    subject, find = (mean, single, pick(draft.random, (mean, single)))[draft.level]
    kind = ("confidence ", "prediction ", "")[draft.level]
    return f"{facts} Find the upper end of the 95% {kind}interval for {subject}.", find


def percentiles(draft: Draft) -> Exercise:
    if draft.level == 1:
        facts, case = draft.summaries(), draft.one_case("x", z := draft.z())
        draft.state(y_low=(cut := round(draft.mean["y"] + (draft.r * z + draft.z() / 2) * draft.sd["y"])))
        question = f"Of the {draft.case}s whose {case}, what share have a {draft.y} above {cut}?"
        return f"{facts} The scatter is normal. {question}", "probability"
    known, wanted = draft.direction()
    draft.give(r=draft.r)
    draft.state(**{f"percentile_{known}": (rank := pick(draft.random, (5, 10, 15, 20, 80, 85, 90, 95)))})
    return (
        f"The correlation between {draft.called('x')} and {draft.called('y')} is {draft.r}, and the scatter is normal. "
        f"One {draft.case} is at the {rank}th percentile of {draft.variables[known].name}. "
        f"Estimate the percentile of the {draft.variables[wanted].name}.",
        "predicted_percentile" if known == "x" else "reverse_predicted_percentile",
    )


EXERCISES: dict[str, Callable[[Draft], Exercise]] = {
    each.__name__: each
    for each in (
        forward,
        reverse,
        regression_to_mean,
        line_from_data,
        line_from_sums,
        residuals,
        partition,
        standard_errors,
        intervals,
        percentiles,
    )
}


def within(variable: Variable, value: float) -> bool:
    return variable.possible[0] <= value <= variable.possible[1]
