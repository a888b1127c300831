"""The lines of the feed. Those that need the cards are kept apart from those that do not."""

from collections.abc import Iterator

from broadcast.stories import words
from broadcast.stories.cast import Cast
from broadcast.stories.dead_ends import dead_end_of
from broadcast.stories.shapes import Incident, Kind
from broadcast.stories.tracks import Mark, Track
from common.clock import from_ms
from deals.visibility import DealKind
from games.events import Cause
from games.models import Game
from manx.game import Status
from tournaments import ranking

MILESTONES = (13, 26, 39, 48)


def feed_of(cast: Cast, tournament_format: str, *, sealed: bool) -> list[Incident]:
    """The latest first. Of those in one instant, the leader's first."""
    found = list(leads(cast, tournament_format))
    for _, game, track in reversed(cast.actors):
        own = [*progress(game, track)]
        if not sealed:
            own += [*runs(game, track), *dead_end(game, track)]
        found += sorted([*own, *end(game, track)], key=lambda incident: incident.seq)
    return sorted(found, key=lambda incident: incident.at)[::-1]


# From the sealed view


def leads(cast: Cast, tournament_format: str) -> Iterator[Incident]:
    """Only those that beat all that anyone outside the cast has done, so that each is certain."""
    key = ranking.key_for(tournament_format)
    gains = [(mark, game) for _, game, track in cast.actors for mark in track.gains]
    gains.sort(key=lambda gain: (gain[0].at_ms, gain[0].score, key(gain[0]), gain[1].id))
    best, leader = cast.others, None
    for mark, game in gains:
        if best is None or key(mark) < best:
            if game is not leader:
                level = best is not None and key(mark)[0] == best[0]
                former = leader.player_name if leader else None
                told = words.lead(mark.score, former, is_level=level)
                yield _incident(Kind.LEAD, game, mark, told)
            best, leader = key(mark), game


def progress(game: Game, track: Track) -> Iterator[Incident]:
    """The winning move has a line of its own."""
    gains = [mark for mark in track.gains if mark.score < words.FULL_SCORE]
    firsts = (next((mark for mark in gains if mark.score >= score), None) for score in MILESTONES)
    for mark in dict.fromkeys(filter(None, firsts)):
        if mark.score < MILESTONES[-1]:
            yield _incident(Kind.MILESTONE, game, mark, words.milestone(mark.score))
        else:
            yield _incident(Kind.NEAR_WIN, game, mark, words.near_win(mark.score))


def end(game: Game, track: Track) -> Iterator[Incident]:
    """Not when a common clock runs out, or those lines would push all others out of view."""
    state, origin = track.state, track.state.origin
    shares_clock = origin.kind == DealKind.RACE or origin.created_ms < origin.terms.starts_ms
    if shares_clock and state.cause is Cause.CLOCK:
        return
    if state.game.status is not Status.PLAYING:
        kind = Kind.WIN if state.game.status is Status.WON else Kind.END
        yield _incident(kind, game, Mark.of(state), words.end(state))


# From the cards


def runs(game: Game, track: Track) -> Iterator[Incident]:
    """The fourth is the win."""
    for count, mark in enumerate(track.runs[:3], 1):
        yield _incident(Kind.RUN, game, mark, words.run(count))


def dead_end(game: Game, track: Track) -> Iterator[Incident]:
    if mark := dead_end_of(track):
        yield _incident(Kind.DEAD_END, game, mark, words.dead_end(mark.score))


def _incident(kind: Kind, game: Game, mark: Mark, told: str) -> Incident:
    return Incident(kind, game.id, mark.seq, from_ms(mark.at_ms), mark.ms, game.player_name, told)
