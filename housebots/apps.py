from django.apps import AppConfig

from common import slots


class HouseBotsConfig(AppConfig):
    name = "housebots"
    verbose_name = "House bots"

    def ready(self) -> None:
        slots.fill("tournament_extras", "housebots/invitations.html")
