"""Embeds, and the previews that links show in a chat."""
