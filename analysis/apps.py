from django.apps import AppConfig

from common import slots


class AnalysisConfig(AppConfig):
    name = "analysis"

    def ready(self) -> None:
        from analysis import pool
        from games import dealing
        from tournaments import seeds

        seeds.install(pool.draw_tournament_seed)
        dealing.pick_seed = pool.pick_practice_seed
        slots.fill("practice_options", "analysis/practice_options.html")
        slots.fill("tournament_extras", "analysis/tournament_deal.html")
