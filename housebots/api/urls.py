from rest_framework.routers import SimpleRouter

from housebots.api.views import InvitationViewSet

router = SimpleRouter()
router.register("tournaments", InvitationViewSet, basename="api-invitation")
urlpatterns = router.urls
