from common.guards.rates import RateLimit

ANALYSES = RateLimit("2 analyses a minute, in bursts of 6", per_second=2 / 60, burst=6)
REVIEWS = RateLimit("20 reviews a minute, in bursts of 30", per_second=20 / 60, burst=30)
HINTS = RateLimit("1 hint a second, in bursts of 30", per_second=1, burst=30)
DEAD_ENDS = RateLimit("2 dead-end checks a second, in bursts of 30", per_second=2, burst=30)
RETRIES = RateLimit("10 retries a minute, in bursts of 10", per_second=10 / 60, burst=10)
PUZZLES = RateLimit("30 puzzles a minute, in bursts of 60", per_second=0.5, burst=60)
