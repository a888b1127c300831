"""What names the site on a home screen."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.http import require_safe

_GREEN = "#0b3b3a"
_ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable"))


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"app/{file}-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for file, size, purpose in _ICONS
    ]
    return JsonResponse(
        {
            "id": "/",
            "name": settings.SITE_NAME,
            "description": "One deal of solitaire a day. Everyone plays it.",
            "lang": "en",
            "start_url": "/",
            "scope": "/",
            "display": "standalone",
            "background_color": _GREEN,
            "theme_color": _GREEN,
            "icons": icons,
            "shortcuts": [{"name": "Today’s daily", "url": "/tournaments/daily/"}],
        },
        content_type="application/manifest+json",
    )
