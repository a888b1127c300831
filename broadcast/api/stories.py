from rest_framework.viewsets import ViewSet


class StoryViewSet(ViewSet):
    pass
