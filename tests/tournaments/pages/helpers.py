import re
from html import unescape

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

MARKUP = "<img src=x onerror=alert(1)>"


def visitor(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


def page(tournament, action=""):
    return f"/tournaments/{tournament.id}/{action}{'/' if action else ''}"


def words(response):
    """What a person reads in the page's main part."""
    main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
    return " ".join(
        unescape(strip_tags(re.sub(r"<script.*?</script>", "", main, flags=re.DOTALL))).split()
    )


def count_queries(client, address):
    client.get(address)  # The first visit opens the scheduled tournaments.
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)
