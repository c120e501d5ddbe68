"""`fitline practice` at a terminal: ask, mark, and offer the next."""

import contextlib
from typing import Any

from fitline.core.errors import InputError
from fitline.tools import terminal
from fitline.tools.registry import call


def quiz(arguments: dict[str, Any]) -> None:
    with contextlib.suppress(EOFError):
        while True:
            question = call("practice", arguments)
            terminal.show(question)
            _take_answers(question.problem or {})
            if input("\nAnother? [Y/n] ").strip().lower().startswith(("n", "q")):
                return
            print()
            arguments = arguments | {"seed": None}


def _take_answers(problem: dict[str, Any]) -> None:
    from fitline.core.jobs.practice import feedback

    while answer := input("\nYour answer (Enter for the solution): ").strip():
        try:
            checked = call("check", problem | {"answer": answer})
        except InputError as error:
            print(error)
            continue
        print(feedback(checked))
        if checked.verdict == "correct":
            return
    print()
    terminal.show(call("solve", problem))
