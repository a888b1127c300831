"""A guest's games pass to the account that the guest signs in to."""

from django.db import transaction
from django.db.models import QuerySet

from common.clock import now_ms
from games.events import Adopted
from games.history import LOG
from games.models import Event, Game


@transaction.atomic
def adopt_games(games: QuerySet[Game], *, account: int) -> None:
    locked = games.select_for_update(of=["self"], no_key=True).order_by("id")
    ids = list(locked.values_list("id", flat=True))
    Event.objects.bulk_create(LOG.row(each, None, now_ms(), Adopted(account)) for each in ids)
    Game.objects.filter(id__in=ids).update(player=account)
