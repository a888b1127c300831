from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.renderers import OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from common.api.errors import no_such_endpoint
from operations import views as operations

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.api.urls")),
    path("", include("games.api.urls")),
    path("", include("tournaments.api.urls")),
    path("", include("players.api.urls")),
    path("", include("analysis.api.urls")),
    path("", include("housebots.api.urls")),
    path("", include("privacy.api")),
    path(
        "schema/",
        SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2]),
        name="schema",
    ),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    re_path("^.*/$", no_such_endpoint),
]

urlpatterns = [
    path("", include("web.urls")),
    path("api/", include(api)),
    path("health/", operations.health, name="health"),
    path("metrics/", operations.metrics, name="metrics"),
]
