from rest_framework.viewsets import ViewSet


class ClubViewSet(ViewSet):
    pass
