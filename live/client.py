"""What one socket watches, and what its messages do."""

from datetime import datetime

from common.clock import now_ms
from common.errors import Forbidden, Refusal, TooLarge, Unauthenticated
from common.guards.addresses import Asker
from common.ids import new_id
from games import limits
from games.referee import Repeated
from games.state import Play
from live import messages
from live.feed import LiveFrame, Watch
from live.hub import Hub
from live.limits import WATCHING
from live.outbox import Outbox

MAX_WATCHES = 64


class Client:
    def __init__(self, hub: Hub, outbox: Outbox, asker: Asker) -> None:
        self._id = new_id()
        self._hub = hub
        self._outbox = outbox
        self._asker = asker
        self._games: dict[str, Watch] = {}
        self._tournaments: dict[str, str] = {}
        """From the id that was asked for to the tournament's own."""

    async def handle(self, message: messages.Incoming) -> None:
        match message:
            case messages.Move():
                await self._move(message)
            case messages.Unwatch(game=str(game_id)):
                self._unwatch_game(game_id)
            case messages.Unwatch(tournament=str(tournament_id)):
                self._unwatch_tournament(tournament_id)
            case messages.Watch(game=str(game_id)):
                await self._watch_game(game_id, after=message.after)
            case messages.Watch(tournament=str(tournament_id)):
                await self._watch_tournament(tournament_id)

    def pulse(self, now: datetime) -> None:
        audience = self._hub.boards.audience
        heads = {game_id: watch.seq for game_id, watch in self._games.items()}
        watchers = {game_id: audience(watch.feed) for game_id, watch in self._games.items()}
        self._outbox.put(messages.pulse(now, heads, watchers))

    def leave(self) -> None:
        WATCHING.forget(self._id)
        for game_id in list(self._games):
            self._unwatch_game(game_id)
        for tournament_id in list(self._tournaments):
            self._unwatch_tournament(tournament_id)

    async def _move(self, message: messages.Move) -> None:
        if (player := self._asker.player) is None:
            raise Unauthenticated("Sign in, or connect with Authorization: Bearer TOKEN.")
        limits.MOVES.spend(player)
        game_id, seq = message.game, message.seq
        command = Play(game_id, player, seq, message.move, now_ms())
        watched = self._games.get(game_id)
        watch = watched or await self._watch_game(game_id, quietly=True)

        outcome = await self._hub.moves.ask(command)
        if isinstance(outcome, Refusal):
            if isinstance(outcome, Forbidden) and not watched:
                self._unwatch_game(game_id)
            raise outcome
        if not watch.sees_cards:  # The race has only just started.
            await self._hub.boards.seals.review([watch])
        if isinstance(outcome, Repeated):
            was_shown = watch.seq >= seq
            frame = await self._hub.boards.frame_at(watch.feed, seq, self._asker)
            watch.feed.offer(frame)
            if was_shown:
                self._outbox.put(frame.with_cards)
        elif watch.seq < seq:
            watch.feed.offer(LiveFrame(outcome.frame))
        self._outbox.flush()

    async def _watch_game(
        self, game_id: str, *, after: int | None = None, quietly: bool = False
    ) -> Watch:
        WATCHING.spend(self._id)
        self._unwatch_game(game_id)
        self._make_room()
        watch = self._games[game_id] = await self._hub.boards.watch(
            game_id, self._outbox, self._asker, after=after, quietly=quietly
        )
        self._outbox.paced = len(self._games) > 1
        return watch

    def _unwatch_game(self, game_id: str) -> None:
        if watch := self._games.pop(game_id, None):
            self._hub.boards.unwatch(watch)
            self._outbox.paced = len(self._games) > 1

    async def _watch_tournament(self, tournament_id: str) -> None:
        WATCHING.spend(self._id)
        self._unwatch_tournament(tournament_id)
        self._make_room()
        own_id = await self._hub.standings.watch(tournament_id, self._outbox)
        self._tournaments[tournament_id] = own_id

    def _unwatch_tournament(self, tournament_id: str) -> None:
        own_id = self._tournaments.get(tournament_id, tournament_id)
        self._tournaments = {k: own for k, own in self._tournaments.items() if own != own_id}
        self._hub.standings.unwatch(own_id, self._outbox)

    def _make_room(self) -> None:
        if len(self._games) + len(self._tournaments) < MAX_WATCHES:
            return
        # A game that has nothing more to send gives up its place, so a bot need not unwatch.
        for game_id, watch in self._games.items():
            if watch.sees_cards and watch.shown and watch.shown.is_last:
                self._unwatch_game(game_id)
                return
        raise TooLarge(f"A socket may watch at most {MAX_WATCHES} games and tournaments.")
