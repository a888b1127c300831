from common.guards.rates import RateLimit

MAX_MEMBERS = 10_000
MAX_CLUBS_EACH = 50

NEW_CLUBS = RateLimit("10 new clubs an hour, in bursts of 30", per_second=10 / 3600, burst=30)
JOININGS = RateLimit("60 clubs joined an hour", per_second=1 / 60, burst=60)
# With room to clear out a crowd that a leaked code has let in.
CHANGES = RateLimit("one change to a club a second, in bursts of 300", per_second=1, burst=300)
