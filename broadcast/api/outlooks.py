from rest_framework.viewsets import ViewSet


class OutlookViewSet(ViewSet):
    pass
