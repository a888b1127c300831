from rest_framework.viewsets import ViewSet


class RerunViewSet(ViewSet):
    pass
