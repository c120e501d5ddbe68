"""A slash command for each tool in the registry."""

import inspect
from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands

from fitline.bot.desk import Desk
from fitline.bot.replies import Job
from fitline.tools.registry import TOOLS, Tool

Command = app_commands.Command[Any, ..., None]

_MOST_OPTIONS = 25
# Given up, in this order, when a tool has too many options. All can still go in `given`.
_RARE = (
    "y_max",
    "y_min",
    "sheet",
    "x_max",
    "x_min",
    "decimals",
    "show",
    "sd_kind",
    "method",
    "level",
    "y_name",
    "x_name",
)
_SWITCHES = {"private": "Show the reply only to you"}


def commands(desk: Desk) -> Iterator[Command]:
    return (_command(tool, desk) for tool in TOOLS.values())


def _options(tool: Tool) -> dict[str, dict[str, Any]]:
    options = tool.options | {name: {"type": "boolean", "description": text} for name, text in _SWITCHES.items()}
    for name in _RARE:
        if len(options) > _MOST_OPTIONS:
            options.pop(name, None)
    return options


def _command(tool: Tool, desk: Desk) -> Command:
    async def run(interaction: discord.Interaction, **typed: Any) -> None:
        private = bool(typed.pop("private"))

        async def job() -> Job:
            return Job(tool.verb, typed)

        await desk.serve(interaction, job, private=private)

    options = _options(tool)
    run.__signature__ = _signature(tool, options)  # type: ignore[attr-defined]
    run.__name__ = run.__qualname__ = tool.verb  # Otherwise discord.py takes it for a method.
    app_commands.describe(**{name: schema["description"] for name, schema in options.items()})(run)
    enums = {name: schema["enum"] for name, schema in options.items() if "enum" in schema}
    app_commands.choices(
        **{name: [app_commands.Choice(name=each, value=each) for each in enums[name]] for name in enums}
    )(run)
    return app_commands.Command(name=tool.verb, description=tool.summary, callback=run)


def _signature(tool: Tool, options: dict[str, dict[str, Any]]) -> inspect.Signature:
    """discord.py builds a command's options from its callback's signature."""
    parameters = [inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY)]
    for name, schema in options.items():
        # Numbers are strings, because Discord's NUMBER has turned 0,1 into 1.
        kind = discord.Attachment if name == "file" else bool if schema["type"] == "boolean" else str
        default = inspect.Parameter.empty if name in tool.required else None
        parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind))
    return inspect.Signature(parameters)
