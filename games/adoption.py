"""A guest's games pass to the account that the guest signs in to."""

from django.db import transaction
from django.db.models import QuerySet

from games.events import Adopted
from games.models import Game
from games.store import append_note


@transaction.atomic
def adopt_games(games: QuerySet[Game], *, account: int) -> None:
    locked = games.select_for_update(of=["self"], no_key=True).order_by("id")
    ids = list(locked.values_list("id", flat=True))
    append_note(ids, Adopted(account))
    Game.objects.filter(id__in=ids).update(player=account)
