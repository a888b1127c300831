"""A tournament's story. It has two editions, so its cost does not grow with its audience."""

from collections.abc import Collection

from broadcast.outlooks import position_in, work_out
from broadcast.stories import words
from broadcast.stories.audience import Viewer, sealed_to
from broadcast.stories.cast import Actor, Cast, cast_of
from broadcast.stories.incidents import feed_of
from broadcast.stories.shapes import Contender, Prospects, Story, seat_of
from common.errors import Unavailable
from common.guards.workers import step_aside
from games import frames
from manx.game import Status as GameStatus
from manx.moves import PILES
from tournaments.models import Format, Status, Tournament

CHARTED = 8
JUDGED = 16
"""As on the wall, whose outlooks it shares."""
FEED_LENGTH = 100


def stories_for(viewers: Collection[Viewer], tournament: Tournament) -> dict[Viewer, Story]:
    # Rights are read last, so that nobody who has just entered a race gets their own outlook.
    cast = cast_of(tournament)
    is_sealed = sealed_to(viewers, tournament)
    editions = {each: _tell(tournament, cast, sealed=each) for each in set(is_sealed.values())}
    return {viewer: editions[sealed] for viewer, sealed in is_sealed.items()}


def _tell(tournament: Tournament, cast: Cast, *, sealed: bool) -> Story:
    prospects = {} if sealed else _prospects(cast.actors)
    leaders = [_leader(actor, prospects.get(actor.game.id)) for actor in cast.actors]
    return Story(
        tournament.id,
        Format(tournament.format),
        Status(tournament.status),
        sealed,
        words.summary(tournament, leaders),
        leaders[:CHARTED],
        feed_of(cast, tournament.format, sealed=sealed)[:FEED_LENGTH],
    )


def _leader(actor: Actor, prospects: Prospects | None) -> Contender:
    rank, game, track = actor
    played = track.state.game
    return Contender(
        **seat_of(game),
        rank=rank,
        status=game.status,
        score=game.score,
        moves=played.moves - (played.status is GameStatus.RESIGNED),
        ms=track.state.ms,
        steps=[[gain.score, gain.score_move, gain.score_ms] for gain in track.gains],
        prospects=prospects,
    )


def _prospects(actors: list[Actor]) -> dict[str, Prospects]:
    """Of the best in play. While the judge is busy the story does without."""
    playing = [actor.game for actor in actors if actor.game.is_playing][:JUDGED]
    positions = [position_in(frames.decode(game.frame), game.ruleset) for game in playing]
    step_aside()
    try:
        outlooks, _ = work_out(positions)
    except Unavailable:
        return {}
    return {
        game.id: Prospects(view.runs, view.stock_size // len(PILES), round(win, 3), round(score, 1))
        for game, (_, view, _), (win, score) in zip(playing, positions, outlooks, strict=True)
        if view
    }
