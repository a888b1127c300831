from common.guards.rates import RateLimit

MOVES = RateLimit("20 moves a second, in bursts of 200", per_second=20, burst=200)
NEW_GAMES = RateLimit("30 new games a minute, in bursts of 100", per_second=0.5, burst=100)
GRADED_DEALS = RateLimit(
    "10 deals of a chosen difficulty a minute, in bursts of 20", per_second=10 / 60, burst=20
)
PRIVACY = RateLimit(
    "30 changes of privacy a minute, in bursts of 1,000", per_second=0.5, burst=1000
)
