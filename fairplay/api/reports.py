from rest_framework.viewsets import ViewSet


class ReportViewSet(ViewSet):
    pass
