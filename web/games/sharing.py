"""A result as a few lines to send. They name no card and no move, and so spoil nothing."""

from django.http import HttpRequest
from django.urls import reverse

from manx.board import RUNS_TO_WIN
from manx.game import Status
from manx.rules import RUN_LENGTH
from web.games.result import Result
from web.tournaments.words import count_of, shown_name, stopwatch


def text_to_share(request: HttpRequest, result: Result) -> str:
    """Empty unless it is the viewer's own, has ended, and stands."""
    game, held = result.game, result.tournament or result.past_daily
    if not result.is_own or game.is_playing or (result.tournament and not result.place):
        return ""
    if held:
        title, link = shown_name(held), reverse("tournaments:detail", args=[held.series])
    else:
        title, link = "Can you beat my game?", reverse("rivals:challenge", args=[game.id])
    lines = [
        f"Manx · {title}",
        _score(result),
        _pacers(result),
        " · ".join(filter(None, [_place(result), _accuracy(result), _streak(result)])),
        request.build_absolute_uri(link),
    ]
    return "\n".join(filter(None, lines))


def _score(result: Result) -> str:
    game = result.game
    quarters = game.score // RUN_LENGTH
    cats = "🐈" * quarters + "⬜" * (RUNS_TO_WIN - quarters)
    score = "Won" if game.status == Status.WON else f"{game.score}/52"
    when = f" in {count_of(game.score_move, 'move')}, {stopwatch(game.score_ms)}"
    return f"{cats} {score}{when if game.score else ''}{', with help' if game.hinted else ''}"


def _pacers(result: Result) -> str:
    if result.pacers_beaten is None:
        return ""
    marks = "".join("🟩" if each.beaten else "⬜" for each in result.pacers)
    return f"{marks} Beat {result.pacers_beaten} of {len(result.pacers)} pacers"


def _place(result: Result) -> str:
    place = result.place
    if not place or place.size == 1 or place.advantages:
        return ""
    return f"Would have come {place}" if result.past_daily else str(place)


def _accuracy(result: Result) -> str:
    return "" if result.accuracy is None else f"Accuracy {result.accuracy}%"


def _streak(result: Result) -> str:
    return f"Streak {result.streak}" if result.streak > 1 else ""
