"""The Discord bot: slash commands, buttons and forms over the tool registry. Knows no formula."""
