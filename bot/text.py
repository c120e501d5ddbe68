"""A result in Discord's Markdown, laid out for a phone."""

from fitline.core.result import Result, Step
from fitline.core.writing import markdown


def escape(text: str) -> str:
    # The zero-width space keeps @everyone from even looking like a mention.
    return markdown.escape(text).replace("@", "@\u200b")


def step(place: int, one: Step) -> str:
    # Quoted lines, which wrap on a phone where a code block would scroll or break mid-number.
    lines = "\n".join(f"> {markdown.escape(line)}" for line in markdown.step_lines(one))
    return f"**{place}\\. {escape(one.title)}**\n{lines}"


def blocks(result: Result) -> list[str]:
    warnings = [f"⚠️ {escape(warning.message)}" for warning in result.warnings]
    steps = "\n".join(step(place, one) for place, one in enumerate(result.steps, 1))
    return [f"### {escape(result.answer)}", *warnings, steps, "\n".join(f"- {escape(note)}" for note in result.notes)]


def read_line(read: list[str]) -> str:
    return f"-# {markdown.read_line(read)}"
