"""A story with its numbers drawn. See `exercises` for why none of this may change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any, TypeVar

from fitline.core.tutor.stories import STORIES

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
