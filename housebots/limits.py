from common.guards.rates import RateLimit

PACED_DEALS = RateLimit(
    "30 new deals for the pacers a minute, in bursts of 100", per_second=0.5, burst=100
)
