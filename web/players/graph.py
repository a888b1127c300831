"""A history as coordinates, in percent of the plot so that it fits any screen. Pure."""

import math
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from players.shapes import Point

_STEPS = (10, 20, 50, 100, 200, 500, 1000)
_MAX_INTERVALS = 4
MAX_DOTS = 120


class Dot(NamedTuple):
    x: float
    y: float
    day: date
    value: int


class Gridline(NamedTuple):
    y: float
    value: int


class Graph(NamedTuple):
    dots: list[Dot]
    gridlines: list[Gridline]


def of_ratings(points: Sequence[Point]) -> Graph:
    """Of one or more points, the earliest first. Of years of them, only some are drawn."""
    ratings = [point.rating for point in points]
    span = max(ratings) - min(ratings)
    step = next((each for each in _STEPS if span <= each * _MAX_INTERVALS), _STEPS[-1])
    low = math.floor((min(ratings) - 1) / step) * step
    high = math.ceil((max(ratings) + 1) / step) * step
    drawn = [*points[: -1 : math.ceil(len(points) / MAX_DOTS)], points[-1]]
    return _plot(
        [(point.day.toordinal(), point.day, point.rating) for point in drawn],
        range(low, high + 1, step),
    )


def of_games(values: Sequence[tuple[date, int]], *, most: int) -> Graph:
    """Evenly spaced, since many may share a day."""
    points = [(place, day, value) for place, (day, value) in enumerate(values)]
    return _plot(points, range(0, most + 1, most // _MAX_INTERVALS))


def _plot(points: Sequence[tuple[int, date, int]], scale: range) -> Graph:
    first, last = points[0][0], points[-1][0]

    def x(place: int) -> float:
        return round(100 * (place - first) / (last - first), 2) if last > first else 50

    def y(value: int) -> float:
        return round(100 * (scale[-1] - value) / (scale[-1] - scale[0]), 2)

    return Graph(
        [Dot(x(place), y(value), day, value) for place, day, value in points],
        [Gridline(y(value), value) for value in scale],
    )
