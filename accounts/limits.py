"""Those per address leave room for a school: 200 people may arrive at once."""

from common.guards.rates import RateLimit

MINUTE, HOUR = 60, 3600

SIGN_UPS = RateLimit(
    "120 sign-ups an hour from one address, in bursts of 300", per_second=120 / HOUR, burst=300
)
GUESTS = RateLimit(
    "600 new guests an hour from one address, in bursts of 300", per_second=600 / HOUR, burst=300
)
SIGN_INS = RateLimit(
    "60 sign-ins a minute from one address, in bursts of 300", per_second=60 / MINUTE, burst=300
)
# A place is an address, or a browser that the account has used. The second limit is for strangers.
GUESSES_FROM_ONE_PLACE = RateLimit(
    "10 wrong passwords for one name, then one a minute", per_second=1 / MINUTE, burst=10
)
GUESSES_FROM_ANYWHERE = RateLimit(
    "100 wrong passwords an hour for one name", per_second=100 / HOUR, burst=100
)
CHANGES = RateLimit(
    "120 changes to one account an hour, in bursts of 60", per_second=120 / HOUR, burst=60
)
EXPORTS = RateLimit("5 exports an hour", per_second=5 / HOUR, burst=5)
RESETS_FROM_ADDRESS = RateLimit(
    "30 password resets an hour from one address", per_second=30 / HOUR, burst=30
)
RESETS_TO_MAILBOX = RateLimit(
    "3 password resets an hour for one email address", per_second=3 / HOUR, burst=3
)
