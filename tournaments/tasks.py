from common.periodic import every
from tournaments import schedule, scoring


@every(seconds=1)
def score_due() -> None:
    scoring.score_due()


@every(seconds=2)
def open_scheduled() -> None:
    schedule.todays_daily()
    schedule.current_race()
    schedule.next_race()
