"""From a job to a reply. This runs in a worker, so both are plain data."""

from dataclasses import dataclass, replace
from typing import Any

from fitline.bot import text
from fitline.tools import call


@dataclass(frozen=True)
class Job:
    verb: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Reply:
    text: str
    is_notice: bool = False  # An error or a refusal: only ever for the one who asked.

    @classmethod
    def notice(cls, message: str) -> "Reply":
        return cls(text.escape(message), is_notice=True)

    def without_files(self) -> "Reply":
        return replace(self)


def reply_to(job: Job) -> Reply:
    result = call(job.verb, job.arguments)
    return Reply("\n\n".join([*text.blocks(result), text.read_line(result.read)]))


def warm_up() -> None:
    """Load the libraries before the first question."""
    reply_to(Job("predict", {"xbar": 0, "ybar": 0, "sx": 1, "sy": 1, "r": 0.5, "n": 9, "x": 1}))
