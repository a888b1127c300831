from rest_framework.routers import SimpleRouter

from analysis.api.views import GameAnalysisViewSet, TournamentAnalysisViewSet

router = SimpleRouter()
router.register("games", GameAnalysisViewSet, basename="api-analysis")
router.register("tournaments", TournamentAnalysisViewSet, basename="api-appraisal")
urlpatterns = router.urls
