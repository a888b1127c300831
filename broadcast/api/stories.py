from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from broadcast.api.outlooks import PacerLevelSerializer, outlook_of_pacer
from broadcast.outlooks import OutlookList
from broadcast.stories import shapes, tv
from broadcast.stories.telling import stories_for
from housebots.access import require_pacers_of_tournament
from tournaments.models import Tournament
from tournaments.schedule import open_or_get


@extend_schema(tags=["watching"])
class StoryViewSet(GenericViewSet[Tournament]):
    queryset = Tournament.objects.none()

    @extend_schema(responses=shapes.Story)
    @action(detail=True)
    def story(self, request: Request, pk: str) -> Response:
        """Who is ahead and why, the leaders' progress, and what has happened so far."""
        return Response(stories_for([request.user.pk], open_or_get(pk))[request.user.pk])

    @extend_schema(responses=shapes.Lineup)
    @action(detail=True)
    def tv(self, request: Request, pk: str) -> Response:
        """Its games that are worth watching. The id `all` means the site's public games."""
        viewer = request.user.pk
        if pk == tv.WHOLE_SITE:
            return Response(tv.site_lineups([viewer])[viewer])
        return Response(tv.tournament_lineups([viewer], open_or_get(pk))[viewer])

    @extend_schema(parameters=[PacerLevelSerializer], responses=OutlookList)
    @action(detail=True, url_path="pacers/outlook")
    def pacer_outlook(self, request: Request, pk: str) -> Response:
        """The outlook at every frame of one pacer's game on its deal."""
        tournament = open_or_get(pk)
        require_pacers_of_tournament(tournament, request.user.pk)
        return outlook_of_pacer(request, tournament)
