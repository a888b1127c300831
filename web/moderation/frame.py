"""What every page for staff shares. Its template extends `moderation/frame.html`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase

from fairplay.staff import require_staff

View = Callable[..., HttpResponseBase]


def for_staff(view: View) -> View:
    """It refuses before the view looks anything up, so nobody else learns what exists."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        require_staff(request.user)
        return view(request, *args, **kwargs)

    return guarded
