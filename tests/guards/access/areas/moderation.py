from fairplay import players
from fairplay.models import Report


def furnish(world):
    """`owner` has been reported, and has notices of two actions, of which one undid the other."""
    owner, by = world.users["owner"], {"staff": world.users["staff"], "reason": "For the table."}
    Report.objects.create(player=owner, reason="Rude.")
    players.exclude(owner, **by)
    world.names["action"] = players.include(owner, **by).pk
