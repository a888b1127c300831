from common.limits import RateLimit

MOVES = RateLimit("20 moves a second, in bursts of 200", per_second=20, burst=200)
NEW_GAMES = RateLimit("30 new games a minute, in bursts of 100", per_second=0.5, burst=100)
