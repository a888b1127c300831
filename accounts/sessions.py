"""Django's sessions, on Manx's clock. A leap of the system's could cost a guest its only key."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session

from common.clock import utc_now


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        stored = Session.objects.filter(pk=self.session_key, expire_date__gt=utc_now()).first()
        if stored is None:
            self._session_key = None
        return stored

    def get_expiry_date(self, **options: Any) -> datetime:
        return super().get_expiry_date(**{"modification": utc_now(), **options})

    @classmethod
    def clear_expired(cls) -> None:
        Session.objects.filter(expire_date__lte=utc_now()).delete()
