"""A closed tournament's whole field, for one request."""

from functools import cached_property
from itertools import chain

import msgspec

from broadcast.models import Still
from broadcast.reruns import preparing
from broadcast.reruns.cutting import NO_POSITION, Shot, Track, cut
from broadcast.reruns.films import CLOCK, END, Moment, films_of
from broadcast.reruns.marks import ABSENT
from common.clock import utc_now
from common.errors import NotFound, NotOpen, Sealed
from deals.visibility import sees_cards
from tournaments.models import UNRANKED, Tournament
from tournaments.selectors import require_final

_decode = msgspec.msgpack.Decoder(Shot).decode


class Footage:
    """A large field's shots are read from its stills, and a small field's are cut here."""

    def __init__(self, tournament: Tournament, viewer: int | None) -> None:
        require_final(tournament)
        # It shows every game, so it is for when a stranger would see them.
        secrecy = tournament.deal.secrecy
        if not sees_cards(secrecy, owner=0, viewer=None, has_pass=False, now=utc_now()):
            raise Sealed("This tournament’s cards are hidden.")
        self.tournament = tournament
        self.viewer = viewer
        self._is_small = tournament.entrants <= preparing.SMALL_FIELD

    @cached_property
    def progress(self) -> float:
        """From 0 to 1, at which it is ready."""
        if self._is_small:
            return 1
        return sum(ms is not None for ms, _ in self._reels) / max(len(self._reels), 1)

    @cached_property
    def length_ms(self) -> int:
        """Up to the last move: nobody wants to watch idle clocks run down."""
        if self._is_small:
            return max((track.last_move_ms for track in self._tracks), default=0)
        return max((ms or 0 for ms, _ in self._reels), default=0)

    @cached_property
    def games(self) -> list[str]:
        """By seat."""
        if self._is_small:
            return preparing.games_in(self.tournament)
        return list(chain.from_iterable(games.split() for _, games in self._reels))

    @cached_property
    def unranked(self) -> list[int]:
        """The seats of those who are disqualified. A removed entry has none."""
        games = {*self.tournament.entries.filter(UNRANKED).values_list("game", flat=True)}
        return [seat for seat, game in enumerate(self.games) if game in games] if games else []

    def followed(self, game: str = "") -> int | None:
        """The seat of this game, or else of the viewer's own."""
        if not game:
            own = self.tournament.entries.filter(player=self.viewer, removed=False)
            found = self.viewer and own.values_list("game", flat=True).first()
            return self.games.index(found) if found else None
        try:
            return self.games.index(game)
        except ValueError:
            raise NotFound("That game is not in this tournament’s standings.") from None

    def moment(self, *, ms: int | None = None, deal: int | None = None) -> Moment:
        """With neither, or from the last move on, it is the end."""
        if self.progress < 1:
            raise NotOpen("This replay is being prepared. Ask again in a few seconds.")
        if deal is not None:
            return Moment(deal)
        return Moment(END) if ms is None or ms >= self.length_ms else Moment(CLOCK, ms)

    def shot(self, moment: Moment) -> Shot:
        """Of every seat, whatever the rulings."""
        whole = Shot([], [], [], [])
        for shot in self._shots(moment):
            shot.wind_to(moment.ms)
            whole.join(shot)
        return whole

    def strike_unranked(self, shot: Shot) -> Shot:
        for seat in self.unranked:
            shot.marks[seat], shot.playing[seat] = ABSENT, False
            if shot.positions:
                shot.positions[seat] = NO_POSITION
        return shot

    def _shots(self, moment: Moment) -> list[Shot]:
        if self._is_small:
            return [each.shot for each in cut(self._tracks) if each.covers(moment)]
        stills = Still.objects.filter(
            reel__tournament=self.tournament,
            deal=moment.deal,
            from_ms__lte=moment.ms,
            until_ms__gt=moment.ms,
        )
        return list(map(_decode, stills.order_by("reel__number").values_list("data", flat=True)))

    @cached_property
    def _reels(self) -> list[tuple[int | None, str]]:
        return list(self.tournament.reels.order_by("number").values_list("last_move_ms", "games"))

    @cached_property
    def _tracks(self) -> list[Track]:
        films = films_of(self.games)
        in_order = ((game, films.get(game)) for game in self.games)
        return preparing.tracks_of(in_order, self.tournament.format)
