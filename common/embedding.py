"""What lies under one path is for other sites to show, and so knows no visitor."""

EMBEDS = "/embed/"


def is_embedded(path: str) -> bool:
    return path.startswith(EMBEDS)
