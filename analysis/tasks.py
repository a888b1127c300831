from analysis import advice, pool, reviews
from analysis.exclusive import unless_running
from common.periodic import every


@every(seconds=1, queue="search")
def run_analyses() -> None:
    reviews.run_due()


@every(seconds=3, queue="search")
def tend_pool() -> None:
    if not reviews.is_any_due():
        unless_running(pool.tend, seconds=pool.MEASURE_SECONDS)


@every(seconds=600, queue="search")
def forget_advice() -> None:
    advice.forget_ended_games()
