from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from common.api.errors import no_such_endpoint

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.urls")),
    path("", include("games.api.urls")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    re_path("^.*/$", no_such_endpoint),
]

urlpatterns = [
    path("api/", include(api)),
    path("admin/", admin.site.urls),
]
