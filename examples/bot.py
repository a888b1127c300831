"""A bot that plays one practice game through the public API, with nothing but Python.

    python examples/bot.py http://127.0.0.1:8000 [SEED]

It joins cards in suit where it can, else in rank, and deals when neither is possible.
"""

import json
import sys
import time
from typing import Any
from urllib.request import Request, urlopen

RANKS = "A23456789TJQK"


def post(url: str, body: dict[str, Any], token: str = "") -> Any:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=30) as answer:
        return json.load(answer)


def fit(card: str, under: list[str]) -> int:
    """2 on the next higher card of its suit, 1 on that rank in another suit, or else 0."""
    if not under or card[0] + under[-1][0] not in RANKS:
        return 0
    return 2 if card[1] == under[-1][1] else 1


def gain(move: str, piles: list[list[str]]) -> int:
    card, target = move.split("-")
    under = next((pile[: pile.index(card)] for pile in piles if card in pile), [])
    return fit(card, [] if target == "tail" else piles[int(target) - 1]) - fit(card, under)


def choose(frame: dict[str, Any]) -> str:
    shifts: list[str] = [move for move in frame["legal"] if "-" in move]
    gains = {move: gain(move, frame["board"]["piles"]) for move in shifts}
    if gains and max(gains.values()) > 0:  # Only a gain, so that it never goes round in circles.
        return max(gains, key=gains.__getitem__)
    return "deal" if "deal" in frame["legal"] else "resign"


def main(site: str, seed: str | None = None) -> None:
    site = site.rstrip("/")
    token = post(f"{site}/api/guests/", {})["token"]
    game = post(f"{site}/api/games/", {"seed": seed}, token)
    print(f"Watch at {site}/games/{game['id']}/", flush=True)
    frame = game["frame"]
    while frame["status"] == "playing":
        time.sleep(0.1)  # The limit is 20 moves a second.
        move = {"seq": frame["seq"] + 1, "move": choose(frame)}
        frame = post(f"{site}/api/games/{game['id']}/moves/", move, token)
    print(f"{frame['status']} with {frame['score']} points after {frame['seq']} moves")


if __name__ == "__main__":
    main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 3 else sys.exit(__doc__)
