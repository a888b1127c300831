"""What a socket's opening request says, and whether it may come in."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from accounts.credentials import Credential
from common.embedding import is_embedded
from common.errors import Forbidden, Unauthenticated


class Handshake:
    def __init__(self, scope: Mapping[str, Any]) -> None:
        self._headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        self._is_embedded = is_embedded(scope["path"])
        self._is_foreign = self._headers.get("origin") in settings.CORS_ALLOWED_ORIGINS

    def check_origin(self) -> None:
        """Browsers send cookies from any site's page, and always say whose. Bots say nothing."""
        origin, host = self._headers.get("origin"), self._headers.get("host", "")
        if origin is None or self._is_foreign or origin in settings.CSRF_TRUSTED_ORIGINS:
            return
        is_ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        if not is_ours or origin not in (f"http://{host}", f"https://{host}"):
            raise Forbidden("This socket is for the site's own pages, and for bots.")

    def credential(self) -> Credential | None:
        if self._is_embedded:
            return None
        if "authorization" in self._headers:
            scheme, _, token = self._headers["authorization"].partition(" ")
            if scheme.lower() != "bearer":
                raise Unauthenticated("Send Authorization: Bearer TOKEN.")
            return Credential.from_token(token.strip())
        key = parse_cookie(self._headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        return Credential("session", key) if key and not self._is_foreign else None
