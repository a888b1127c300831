"""A player that sees what a person sees. Nothing in this module is ever handed a stock."""

from typing import NamedTuple

from manx import rules
from manx.board import Board
from manx.cards import Card, Pile
from manx.moves import Action, Move, Shift
from manx.rulesets import Ruleset
from manx.solver.disorder import Disorder, Weights
from manx.solver.search import Line, Node, Stage


class View(NamedTuple):
    """The face-up cards, and how many are face down."""

    piles: tuple[Pile, ...]
    tail: Card | None
    stock_size: int
    runs: int

    @classmethod
    def of(cls, board: Board) -> "View":
        return cls(board.piles, board.tail, len(board.stock), board.runs)


class Plan(NamedTuple):
    """Moves from `view` that end in a deal, in more points, or in resigning."""

    view: View
    moves: Line

    @property
    def move(self) -> Move:
        """What to play now."""
        return self.moves[0]


class Style(NamedTuple):
    """How a player judges positions, and how many it looks at for one plan."""

    opening: Weights
    dealing: Weights
    """Picks the position to deal on, among those that `opening` led to."""
    ending: Weights
    opening_budget: int
    ending_budget: int


CAREFUL = Style(
    opening=Weights(45, 26, 58, 77, 100, 33, 19, 87, 29),
    dealing=Weights(18, 38, 115, 80, 100, 45, 0, 185, 8),
    ending=Weights(73, 41, 82, 77, 60, 5, 22, 55, 13),
    opening_budget=4_000,
    ending_budget=20_000,
)


def advise(
    ruleset: Ruleset, view: View, earlier: Plan | None = None, style: Style = CAREFUL
) -> Plan:
    """What to play in a game that is not yet won.

    Pass the last plan back as `earlier`. While the game is anywhere on it, the rest of it is
    returned without a search. That is what keeps advice from going round in circles.
    """
    if earlier and (rest := _rest(ruleset, earlier, view)):
        return Plan(view, rest)
    plan = _prepare_to_deal if view.stock_size else _finish
    return Plan(view, plan(ruleset, _table(view), style))


def _prepare_to_deal(ruleset: Ruleset, table: Board, style: Style) -> Line:
    disorder = Disorder(ruleset, style.dealing)
    best = min(
        Stage(ruleset, [Node(table)], style.opening, style.opening_budget),
        key=lambda node: disorder.of(node.board) + style.dealing.move * node.length,
    )
    return (*best.line, Action.DEAL)


def _finish(ruleset: Ruleset, table: Board, style: Style) -> Line:
    best, most = Node(table), rules.points(ruleset, table)
    for node in Stage(ruleset, [best], style.ending, style.ending_budget):
        if (points := rules.points(ruleset, node.board)) > most:
            best, most = node, points
            if node.board.is_won:
                break
    return best.line or (Action.RESIGN,)


def _rest(ruleset: Ruleset, plan: Plan, view: View) -> Line:
    """The moves of `plan` that follow `view`; none if it does not pass through there."""
    if plan.view.stock_size == view.stock_size:
        table, wanted = _table(plan.view), _table(view)
        for played, move in enumerate(plan.moves):
            if table == wanted:
                return plan.moves[played:]
            if isinstance(move, Shift):
                table = rules.shift(ruleset, table, move)
    return ()


def _table(view: View) -> Board:
    """The visible cards as a board. To one who cannot see the stock, the piles are all alike."""
    return Board(view.piles, view.tail, b"", view.runs)
