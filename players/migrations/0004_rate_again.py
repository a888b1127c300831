"""Has the worker rate every past daily again. Until it has, people see the ratings they had."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def rate_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    changes = apps.get_model("players", "RatingChange").objects
    # `mu` is now the rating itself, which this formula used to give.
    changes.update(mu=1000 + 40 * (F("mu") - 3 * F("sigma")), sigma=40 * F("sigma"))
    own = changes.filter(player=OuterRef("player")).order_by("-day")
    apps.get_model("players", "Rating").objects.update(
        day=Coalesce(Subquery(own.values("day")[:1]), "day"), provisional=~Exists(own[4:])
    )
    apps.get_model("players", "RatedDay").objects.update(basis=0)  # No result has that one.


class Migration(migrations.Migration):
    dependencies = [("players", "0003_provisional")]

    operations = [migrations.RunPython(rate_again)]
