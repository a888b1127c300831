"""Puzzles over HTTP."""

from rest_framework.viewsets import GenericViewSet

from games.models import Game


class PuzzleViewSet(GenericViewSet[Game]):
    queryset = Game.objects.none()
