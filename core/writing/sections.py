"""The longer tables and code that `show` asks for."""

from typing import Any

from fitline.core.result import Step
from fitline.core.solving.solved import Solved


def sections(solved: Solved, steps: list[Step], *, reverse: bool = False) -> dict[str, Any]:
    return {}
