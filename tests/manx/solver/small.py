"""Positions small enough to search by brute force, with nothing of the solver's."""

from random import Random

from manx import rules
from manx.board import Board
from manx.game import Game, Status, UndoPolicy
from manx.moves import Action


def small_position(number, deals=0):
    """The last one or two suits, scattered over the piles, the tail and `deals` deals."""
    chance = Random(number)
    suits = 2 if number % 3 else 1
    cards = list(range(13 * suits))
    chance.shuffle(cards)
    tail = cards.pop()
    stock, cards = cards[: 4 * deals], cards[4 * deals :]
    piles = tuple(bytes(cards[index::4]) for index in range(4))
    return Board(piles, tail, bytes(stock), 4 - suits)


def reachable(ruleset, board, limit=3000):
    """Every board that can be reached, or None if there are too many."""
    found = {board}
    waiting = [board]
    while waiting:
        board = waiting.pop()
        for move in rules.legal_moves(ruleset, board):
            if move is Action.DEAL:
                after = rules.deal(ruleset, board)
            else:
                after = rules.shift(ruleset, board, move)
            if after not in found:
                found.add(after)
                waiting.append(after)
        if len(found) > limit:
            return None
    return found


def brute_force_wins(ruleset, board, limit=3000):
    """True or False; None if the search outgrows `limit`. Unlike `reachable`, it stops at a win."""
    if board.is_won:
        return True
    found = {board}
    waiting = [board]
    while waiting and len(found) <= limit:
        game = Game(ruleset, UndoPolicy.OFF, waiting.pop())
        boards = [game.play(move).board for move in game.legal_moves()]
        if any(after.is_won for after in boards):
            return True
        fresh = [after for after in boards if after not in found]
        found.update(fresh)
        waiting += sorted(fresh, key=lambda after: rules.points(ruleset, after))
    return None if waiting else False


def wins(ruleset, board, line):
    game = Game(ruleset, UndoPolicy.OFF, board)
    for move in line:
        game = game.play(move)
    return game.status is Status.WON
