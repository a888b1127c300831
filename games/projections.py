"""What follows from a game's log: its row, the pass that finishing earns, and a practice deal."""

from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef

from deals.models import Deal, Pass
from deals.visibility import DealKind
from games import store
from games.history import LOG, histories
from games.models import Event, Game
from journal.rebuilding import Projection, Rows

_ITS_GAME = Game.objects.filter(deal=OuterRef("deal"), player=OuterRef("player"))


def _rows(game_ids: Sequence[str]) -> Iterator[Rows]:
    told = histories(game_ids).values()
    states = [history.state() for history in told]
    games = [
        store.game_row(
            state, private=history.private, hinted=history.hinted, against=history.against
        )
        for history, state in zip(told, states, strict=True)
    ]
    yield Rows(Game.objects.filter(id__in=game_ids), games)
    deals = [
        store.practice_deal(origin.id, seed, origin.terms.starts_ms, private=private)
        for origin, seed, private, _, _ in told
        if origin.kind == DealKind.PRACTICE
    ]
    yield Rows(Deal.objects.filter(id__in=[each.id for each in deals]), deals, only=Deal.COPIED)
    passes = Pass.objects.filter(
        Exists(_ITS_GAME.filter(id__in=game_ids)),
        deal__in={game.deal_id for game in games},
        player__in={game.player_id for game in games},
    )
    yield Rows(passes, filter(None, map(store.earned_pass, states)), key=("deal_id", "player_id"))


def _strays() -> Iterator[Rows]:
    yield Rows(Game.objects.exclude(Exists(Event.objects.filter(game=OuterRef("id")))))
    yield Rows(Pass.objects.filter(~Exists(_ITS_GAME), reason=Pass.Reason.FINISHED))


GAMES = Projection[str](
    "Game", lambda: LOG, _rows, lambda game: Game.objects.filter(id=game), _strays, at_once=200
)
