"""A reply as a Discord message."""

from typing import Any

import discord
from discord import ui

from fitline.bot.replies import Reply


def message_for(reply: Reply) -> dict[str, Any]:
    """The keywords for sending or editing."""
    quiet = {"allowed_mentions": discord.AllowedMentions.none()}
    if reply.is_notice:
        return {"content": reply.text[:2000], **quiet}
    view = ui.LayoutView(timeout=None).add_item(ui.TextDisplay(reply.text))
    return {"view": view, **quiet}
