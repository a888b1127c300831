import asyncio

import pytest

from common.errors import Unavailable
from common.guards.addresses import Asker
from live.concurrency import Background
from live.database import DatabaseThread
from live.turns import Turns


def readings(ask):
    """What is read, in order, for the answers that `ask(turns)` waits for."""
    made = []

    def read(subject, viewers):
        if subject == "broken":
            raise RuntimeError
        made.append((subject, viewers))

    async def run():
        thread = DatabaseThread("turns")
        try:
            await ask(Turns(thread, read, Background()))
        finally:
            thread.close()

    asyncio.run(run())
    return made


def test_a_crowd_shares_one_reading_and_waits_behind_no_flood():
    async def ask(turns):
        flood = [turns.ask(f"old{number}", [Asker("flood", None)]) for number in range(50)]
        flood.append(turns.ask("race", [Asker("flood", None)]))
        crowd = [turns.ask("race", [Asker(f"home{number}", number)]) for number in range(100)]
        await asyncio.gather(*flood, *crowd)

    made = readings(ask)
    assert made[1] == ("race", {None, *range(100)})
    assert len(made) == 51


def test_a_reading_that_fails_or_is_given_up_holds_up_no_other():
    async def ask(turns):
        broken, left, kept = (turns.ask(each, [Asker("a", 1)]) for each in ("broken", "x", "y"))
        left.cancel()
        with pytest.raises(Unavailable):
            await broken
        await kept

    assert readings(ask) == [("y", {1})]
