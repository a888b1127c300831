from common.periodic import every
from players import ratings


@every(seconds=2)
def update_ratings() -> None:
    ratings.update()
