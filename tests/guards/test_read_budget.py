from itertools import count

import pytest
from rest_framework.test import APIClient

from operations.serving import read_budget

pytestmark = pytest.mark.usefixtures("limits_on")


@pytest.fixture
def each_read_takes_two_seconds(monkeypatch):
    monkeypatch.setattr(read_budget, "thread_time", count(step=2).__next__)
    monkeypatch.setattr("common.guards.rates.monotonic", lambda: 0)


def answers(client, times):
    return [client.get("/api/games/").status_code for _ in range(times)]


def test_a_greedy_reader_is_stopped_and_its_classmates_are_not(
    each_read_takes_two_seconds, api, alice, bob, django_assert_num_queries
):
    greedy = api(alice)
    assert answers(greedy, 9) == [200] * 8 + [429]
    with django_assert_num_queries(0):
        assert "server's time" in greedy.get("/api/games/").json()["detail"]
        assert b"Too much at once" in greedy.get("/sign-in/").content
    assert answers(api(bob), 1) == answers(api(), 1) == [200]
    assert greedy.post("/api/games/").status_code == 201


def test_made_up_credentials_share_their_address(each_read_takes_two_seconds, db):
    clients = [APIClient(headers={"Authorization": f"Bearer {n}"}) for n in range(17)]
    assert [answers(client, 1) for client in clients] == [[401]] * 16 + [[429]]


def test_only_refused_writes_are_charged_and_not_to_reading(
    each_read_takes_two_seconds, api, alice
):
    client = api(alice)
    assert {client.post("/api/games/").status_code for _ in range(20)} == {201}
    refused = [client.post("/api/games/", {"undo": "?"}).status_code for _ in range(9)]
    assert (refused, answers(client, 1)) == ([400] * 8 + [429], [200])
