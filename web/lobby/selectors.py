"""What the front of the site offers."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Game
from manx.game import Status
from tournaments.models import Entry, Schedule

_RECENT = 20
_GAMES_OF_A_REGULAR = 5


class Progress(NamedTuple):
    """Along a newcomer's path."""

    has_practised: bool = False
    first_game: Game | None = None
    """Practice that they have yet to finish, if they have finished no game."""


def games_in_hand(viewer: int | None) -> list[Game]:
    """The viewer's unfinished games to go back to: those on a clock, and their latest practice."""
    if viewer is None:
        return []
    recent = Game.objects.filter(player=viewer, par=None).select_related("deal__tournament")
    latest = list(recent.order_by("-created_at", "id")[:_RECENT])
    practice = [game for game in latest if not game.deadline][:1]
    return [game for game in latest if game.is_playing and (game.deadline or game in practice)]


def progress_of(viewer: int | None, in_hand: list[Game]) -> Progress | None:
    """None once they have entered a daily, or have played enough to know their way about."""
    if viewer is None:
        return Progress()
    if Entry.objects.filter(player=viewer, tournament__schedule=Schedule.DAILY).exists():
        return None
    if count := _ended_games(viewer)[:_GAMES_OF_A_REGULAR].count():
        return Progress(has_practised=True) if count < _GAMES_OF_A_REGULAR else None
    return Progress(first_game=next((game for game in in_hand if not game.tournament_id), None))


def last_result(viewer: int | None) -> Game | None:
    if viewer is None:
        return None
    played = _ended_games(viewer).filter(head__gt=1).select_related("deal__tournament")
    return played.order_by("-created_at").first()


def _ended_games(player: int) -> QuerySet[Game]:
    return Game.objects.filter(player=player, par=None).exclude(status=Status.PLAYING)
