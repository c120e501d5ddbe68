"""The one error that users see, and helpers for wording it."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Input that cannot be answered. The message names the cause and what to send instead."""


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = words
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def quoted(value: object) -> str:
    """Echo a user's text short and free of control characters."""
    text = str(value)
    shown = "".join(char if char.isprintable() else " " for char in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'


def nearest(word: str, options: Iterable[str]) -> str | None:
    matches = get_close_matches(word[:60].lower(), list(options), n=1, cutoff=0.5)
    return matches[0] if matches else None


def did_you_mean(suggestion: str | None) -> str:
    return f" Did you mean {suggestion}?" if suggestion else ""
