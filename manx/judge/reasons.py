"""Why a move or a line is good, in a sentence: what it frees, joins or prepares."""

from collections.abc import Iterator
from itertools import pairwise

from manx import rules
from manx.board import Board
from manx.cards import KING, Card, Words, rank_of
from manx.lines import base_of, boards_along, under
from manx.moves import TAIL, Action, Shift
from manx.rulesets import Ruleset
from manx.solver.blind import Plan

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def reason_for(ruleset: Ruleset, plan: Plan) -> Words:
    """For the first move of a plan."""
    if plan.move is Action.DEAL:
        return ("Nothing more here is worth the moves, so it is time for new cards.",)
    if not isinstance(plan.move, Shift):
        return ("No way to more points was found, so keep the score that you have.",)
    shifts = [move for move in plan.moves if isinstance(move, Shift)]
    boards = boards_along(ruleset, plan.view.table, shifts)
    uncovered = under(boards[0], plan.move.card)
    for move, (before, after) in zip(shifts, pairwise(boards), strict=True):
        if not (gain := _gain(ruleset, move, before, after)):
            continue
        if before is boards[0]:
            return ("It ", *gain, ".")
        if uncovered is not None and uncovered in (move.card, base_of(before, move)):
            return ("It uncovers ", uncovered, ", for a later move that ", *gain, ".")
        return ("It makes way for a later move that ", *gain, ".")
    if uncovered is not None:
        return ("It uncovers ", uncovered, " before the next deal buries it.")
    return ("It leaves the piles easier to build on after the next deal.",)


def advantage(ruleset: Ruleset, better: Board, worse: Board) -> Words:
    """What one table has over another with the same cards."""
    if better.is_won:
        return ("This way wins the game.",)
    match list(_advantages(ruleset, better, worse)):
        case [first, second, *_]:
            return ("This way ", *first, " and ", *second, ".")
        case [only]:
            return ("This way ", *only, ".")
    return ("This way leaves the piles easier to move after the next deal.",)


def _gain(ruleset: Ruleset, move: Shift, before: Board, after: Board) -> Words:
    """What one shift achieves by itself, if anything."""
    card, target = move
    if after.runs > before.runs:
        return ("wins the game",) if after.is_won else ("completes a run, which leaves the table",)
    if target == TAIL:
        return ()
    base, uncovered = base_of(before, move), under(before, card)
    if base is not None and rules.points(ruleset, after) > rules.points(ruleset, before):
        how = "its own suit" if ruleset.runs_in_suit else "a run"
        return ("joins ", card, " to ", base, f" in {how}, for a point")
    if card == before.tail:
        return ("frees the tail for another card",)
    if _empty_piles(after) > _empty_piles(before):
        return ("empties a pile, which can then take any card",)
    if uncovered is not None and not ruleset.builds[card][uncovered]:
        if base is not None:
            return ("puts ", card, " in sequence on ", base, " and uncovers ", uncovered)
        if rank_of(card) == KING:
            return ("gives ", card, " a pile of its own, to start a run on")
    return ()


def _advantages(ruleset: Ruleset, better: Board, worse: Board) -> Iterator[Words]:
    if better.runs > worse.runs:
        yield ("completes a run",)
    elif better.runs == worse.runs:
        joined = rules.points(ruleset, better) - rules.points(ruleset, worse)
        freed = _breaks(ruleset, worse) - _breaks(ruleset, better)
        before = _joints(worse)
        new = [each for each in _joints(better) if each not in before]
        built = next(((base, card) for base, card in new if ruleset.builds[card][base]), None)
        if freed == 1 and built:
            yield ("gets ", built[1], " into sequence on ", built[0])
        elif freed > 0:
            yield (f"gets {_count(freed, 'more card')} into sequence",)
        if joined > 0:
            yield (f"scores {_count(joined, 'more point')}",)
    if better.tail is None and worse.tail is not None:
        yield ("leaves the tail free, instead of holding ", worse.tail)
    if _empty_piles(better) > _empty_piles(worse):
        yield ("empties a pile",)


def _joints(board: Board) -> list[tuple[Card, Card]]:
    """Each card that lies on another, after that one."""
    return [joint for pile in board.piles for joint in pairwise(pile)]


def _breaks(ruleset: Ruleset, board: Board) -> int:
    return sum(not ruleset.builds[card][base] for base, card in _joints(board))


def _empty_piles(board: Board) -> int:
    return board.piles.count(b"")


def _count(number: int, noun: str) -> str:
    return f"{_SMALL[number] if number < len(_SMALL) else number} {noun}{'s' * (number != 1)}"
