from django.apps import AppConfig

from common.slots import fill


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        for slot in ("head", "aside", "cover", "result"):
            fill(f"game_{slot}", f"tournaments/game/{slot}.html")
