from rest_framework.viewsets import ViewSet


class LeagueViewSet(ViewSet):
    pass
