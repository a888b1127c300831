from rest_framework.routers import SimpleRouter

from tournaments.api.views import TournamentViewSet

router = SimpleRouter()
router.register("tournaments", TournamentViewSet, basename="api-tournament")
urlpatterns = router.urls
