"""Programs that use the public API. The site offers them for download."""
