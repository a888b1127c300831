"""Those per address leave room for a school."""

from common.guards.rates import RateLimit

HOUR = 3600

REPORTS = RateLimit("10 reports an hour", per_second=10 / HOUR, burst=10)
REPORTS_FROM_ADDRESS = RateLimit(
    "60 reports an hour from one address", per_second=60 / HOUR, burst=60
)
