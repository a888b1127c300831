from django.apps import AppConfig

from common import slots

SLOTS = (
    "game_head",
    "game_tools",
    "game_aside",
    "game_result",
    "practice_options",
    "tournament_extras",
)


class AnalysisConfig(AppConfig):
    name = "analysis"

    def ready(self) -> None:
        from analysis import pool
        from games import dealing
        from tournaments import seeds

        seeds.install(pool.draw_tournament_seed)
        dealing.pick_seed = pool.pick_practice_seed
        for slot in SLOTS:
            slots.fill(slot, f"analysis/slots/{slot}.html")
