"""A rating history as coordinates, in percent of the plot so that it fits any screen. Pure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from players.shapes import Point

_STEPS = (10, 20, 50, 100, 200, 500, 1000)
_MAX_INTERVALS = 4


class Dot(NamedTuple):
    x: float
    y: float
    point: Point


class Gridline(NamedTuple):
    y: float
    rating: int


class Graph(NamedTuple):
    dots: list[Dot]
    gridlines: list[Gridline]


def plot(points: Sequence[Point]) -> Graph:
    """Of one or more points, the earliest first."""
    ratings = [point.rating for point in points]
    span = max(ratings) - min(ratings)
    step = next((each for each in _STEPS if span <= each * _MAX_INTERVALS), _STEPS[-1])
    low = math.floor((min(ratings) - 1) / step) * step
    high = math.ceil((max(ratings) + 1) / step) * step
    days = (points[-1].day - points[0].day).days

    def x(point: Point) -> float:
        return round(100 * (point.day - points[0].day).days / days, 2) if days else 50

    def y(rating: int) -> float:
        return round(100 * (high - rating) / (high - low), 2)

    return Graph(
        [Dot(x(point), y(point.rating), point) for point in points],
        [Gridline(y(rating), rating) for rating in range(low, high + 1, step)],
    )
