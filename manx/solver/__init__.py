"""Search on the engine. Every budget counts positions, so every answer repeats."""

from manx.lines import Line
from manx.solver.blind import CAREFUL, Plan, Style, View, advise
from manx.solver.dead_ends import is_dead_end
from manx.solver.difficulty import Difficulty, Rating, hasty, rate
from manx.solver.reviewing import REVIEW_BUDGET, Review, review
from manx.solver.shortening import SHORTEN_BUDGET, shorten
from manx.solver.solving import SOLVE_BUDGET, Solution, Verdict, solve

__all__ = [
    "CAREFUL",
    "REVIEW_BUDGET",
    "SHORTEN_BUDGET",
    "SOLVE_BUDGET",
    "Difficulty",
    "Line",
    "Plan",
    "Rating",
    "Review",
    "Solution",
    "Style",
    "Verdict",
    "View",
    "advise",
    "hasty",
    "is_dead_end",
    "rate",
    "review",
    "shorten",
    "solve",
]
