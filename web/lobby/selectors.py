"""What the front of the site offers."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from common import prepared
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
    return _in_hand(viewer) if viewer else []


def progress_of(viewer: int | None, in_hand: list[Game]) -> Progress | None:
    """None once they have entered a daily, or have played enough to know their way about."""
    if viewer is None:
        return Progress()
    if _any_daily(viewer):
        return None
    if count := len(_first_few_ended(viewer)):
        return Progress(has_practised=True) if count < _GAMES_OF_A_REGULAR else None
    return Progress(first_game=next((game for game in in_hand if not game.tournament_id), None))


def last_result(viewer: int | None) -> Game | None:
    return _last_played.first(viewer) if viewer else None


@prepared.instances("deal__tournament")
def _in_hand(player: int) -> QuerySet[Game]:
    own = Game.objects.filter(player=player, par=None).order_by("-created_at", "id")
    practice = own.filter(deadline=None).values("id")[:1]
    playing = own.filter(id__in=own.values("id")[:_RECENT], status=Status.PLAYING)
    return playing.filter(Q(deadline__isnull=False) | Q(id__in=practice))


@prepared.rows
def _any_daily(player: int) -> QuerySet[Entry, tuple[str]]:
    dailies = Entry.objects.filter(player=player, tournament__schedule=Schedule.DAILY)
    return dailies.values_list("game")[:1]


@prepared.rows
def _first_few_ended(player: int) -> QuerySet[Game, tuple[str]]:
    return _ended_games(player).values_list("id")[:_GAMES_OF_A_REGULAR]


@prepared.instances("deal__tournament")
def _last_played(player: int) -> QuerySet[Game]:
    return _ended_games(player).filter(head__gt=1).order_by("-created_at")[:1]


def _ended_games(player: int) -> QuerySet[Game]:
    return Game.objects.filter(player=player, par=None).exclude(status=Status.PLAYING)
