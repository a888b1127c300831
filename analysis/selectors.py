"""What reads analyses, and what is worked out from a game's log without a search."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from django.db.models import Min

from analysis import access
from analysis.models import Analysis, Appraisal
from common.errors import Invalid, NotFound, NotOpen
from games import frames, store
from games.events import Event, EventType
from games.models import Game
from games.selectors import get_game
from games.state import apply, fold
from manx.cards import DECK
from tournaments.models import Tournament
from tournaments.standings import Field


class Stage(NamedTuple):
    """A game from one deal up to the next."""

    first: int
    last: int
    score: int
    """At `last`."""


def get_analysis(game: Game) -> Analysis:
    access.require_reviewable(game)
    if (analysis := Analysis.objects.filter(game=game).first()) is None:
        raise NotFound("Nobody has asked for an analysis of this game yet.")
    return analysis


def winning_frames(analysis: Analysis) -> list[str]:
    """Encoded, from the last winnable position to the win, as if the game had gone that way."""
    if analysis.status != Analysis.Status.DONE:
        raise NotOpen("The analysis is not done yet.")
    if (seq := analysis.last_winnable) is None:
        return []
    history = store.histories([analysis.game_id])[analysis.game_id]
    start = fold(history.start(), history.events[:seq])
    at_ms = history.origin.terms.starts_ms + start.ms
    line = [Event(n, EventType.MOVED, at_ms, move) for n, move in enumerate(analysis.line, seq + 1)]
    return [frames.encode(state) for state in accumulate(line, apply, initial=start)]


def best_rival(game: Game) -> Game | None:
    """The game that won its tournament; for that game itself, the runner-up."""
    if game.tournament_id is None:
        return None
    top = Field(game.deal.tournament).top(2)
    return next((get_game(each.game) for each in top if each.rank and each.game != game.id), None)


def rival_of(game: Game, rival_id: str | None) -> Game:
    """A game that may be compared with this one."""
    access.require_reviewable(game)
    rival = get_game(rival_id) if rival_id else best_rival(game)
    if rival is None:
        raise NotFound("No other game has a rank on this deal. Name one with `rival`.")
    # First, so that the answer cannot tell anything about a secret seed.
    access.require_reviewable(rival)
    if (rival.deal.seed, rival.ruleset) != (game.deal.seed, game.ruleset):
        raise Invalid.at("rival", "That game is on another deal, or under other rules.")
    return rival


def stages_of(game: Game) -> list[Stage]:
    """One for the start, and one for each deal that was not taken back."""
    history = store.histories([game.id])[game.id]
    states = list(accumulate(history.events, apply, initial=history.start()))
    firsts = [0]
    for before, after in pairwise(states):
        if len(after.game.board.stock) < len(before.game.board.stock):
            firsts.append(after.seq)
        elif len(after.game.board.stock) > len(before.game.board.stock):
            firsts.pop()
    lasts = [first - 1 for first in firsts[1:]] + [len(history.events)]
    return [
        Stage(first, last, states[last].game.score)
        for first, last in zip(firsts, lasts, strict=True)
    ]


def known_appraisal(game: Game) -> Appraisal | None:
    """Only for a deal that may be talked about: a practice game's, or a revealed one."""
    if game.tournament_id and not game.deal.revealed:
        return None
    measured = Appraisal.objects.filter(is_taken=True).exclude(verdict="")
    return measured.filter(seed=game.deal.seed, ruleset=game.ruleset).first()


def par_of(tournament: Tournament, appraisal: Appraisal) -> int | None:
    """The shortest known win: the solver's, unless an entrant did better."""
    wins = Game.objects.filter(deal=tournament.id, score=len(DECK))
    lengths = appraisal.par, wins.aggregate(fewest=Min("score_move"))["fewest"]
    return min(filter(None, lengths), default=None)
