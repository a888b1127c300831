from common.limits import RateLimit

MOVES = RateLimit("20 moves a second, in bursts of 200", per_second=20, burst=200)
