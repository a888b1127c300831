"""What the front of the site offers."""

from typing import NamedTuple

from django.db.models import QuerySet

from common.clock import now_ms
from common.ids import is_id
from deals.visibility import DealKind
from games import selectors as games
from games.models import Game
from manx.game import Status
from tournaments.models import Entry, Schedule

_CANDIDATES = 40
_RECENT = 20
_GAMES_OF_A_REGULAR = 5


class Progress(NamedTuple):
    """Along a newcomer's path."""

    has_practised: bool = False
    first_game: Game | None = None
    """Practice that they have yet to finish, if they have finished no game."""


def featured_games(viewer: int | None, *, count: int, on_air: str = "") -> list[Game]:
    """Listed games in play, the most interesting to this viewer first.

    The game `on_air` is added, however dull, for as long as it is listed and in play.
    """
    leaders = games.live_games().order_by("-score", "id")
    # Two lists, so that a busy daily cannot crowd out every game whose cards can be seen.
    candidates = [
        *leaders.exclude(deal__kind=DealKind.SEALED)[:_CANDIDATES],
        *leaders.filter(deal__kind=DealKind.SEALED)[:_CANDIDATES],
    ]
    visible = games.open_to(candidates, viewer)
    last_minute = now_ms() // 60_000 - 1

    def interest(game: Game) -> tuple[int, ...]:
        return (
            game.id in visible,
            game.head > 0 and game.active_minute >= last_minute,
            not game.player.is_bot,
            game.deal.kind != DealKind.PRACTICE,
            game.score,
        )

    chosen = sorted(candidates, key=interest, reverse=True)[:count]
    if is_id(on_air) and all(game.id != on_air for game in chosen):
        chosen += leaders.filter(id=on_air)
    return chosen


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
