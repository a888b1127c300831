from common.periodic import every
from games import services


@every(seconds=1)
def end_overdue_games() -> None:
    services.end_overdue_games()
