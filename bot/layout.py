"""A reply as a Discord message."""

import io
from typing import Any

import discord
from discord import ui

from fitline.bot.replies import Reply

_PICTURE = "picture.png"
_LONGEST_ALT_TEXT = 1024
_BUTTONS_IN_A_ROW = 5


def message_for(reply: Reply) -> dict[str, Any]:
    """The keywords for sending or editing."""
    quiet = {"allowed_mentions": discord.AllowedMentions.none()}
    if reply.is_notice:
        return {"content": reply.text, **quiet}
    # No container around these: on a phone it takes a third of the width.
    view = ui.LayoutView(timeout=None).add_item(ui.TextDisplay(reply.text))
    files = dict(reply.files)
    if reply.picture:
        files[_PICTURE] = reply.picture.png
        image = discord.MediaGalleryItem(
            f"attachment://{_PICTURE}", description=reply.picture.description[:_LONGEST_ALT_TEXT]
        )
        view.add_item(ui.MediaGallery(image))
    for name in reply.files:
        view.add_item(ui.File(f"attachment://{name}"))
    if reply.read:
        view.add_item(ui.TextDisplay(reply.read))
    buttons = [ui.Button[ui.LayoutView](label=label, custom_id=action.id) for label, action in reply.buttons]
    for start in range(0, len(buttons), _BUTTONS_IN_A_ROW):
        view.add_item(ui.ActionRow(*buttons[start : start + _BUTTONS_IN_A_ROW]))
    view.stop()  # So that discord.py keeps nothing. Clicks arrive through `on_interaction`.
    return {
        "view": view,
        "files": [discord.File(io.BytesIO(content), name) for name, content in files.items()],
        **quiet,
    }
