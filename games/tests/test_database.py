import asyncio
import threading
from queue import SimpleQueue
from types import SimpleNamespace

from games import database


def test_a_move_overtakes_a_rush_of_new_games():
    moved = threading.Event()
    may_finish = threading.Semaphore(0)

    def start_game():
        may_finish.acquire(timeout=10)
        return moved.is_set()

    def move():
        moved.set()
        may_finish.release(10)

    async def play():
        rush = asyncio.gather(*(database.run_behind_moves(start_game) for _ in range(10)))
        moving = asyncio.create_task(database.run_at_once(move))
        await asyncio.sleep(0)
        may_finish.release()
        await moving
        return await rush

    assert asyncio.run(play()).count(False) <= 1


def test_the_room_for_moves_comes_after_a_new_game_is_answered(monkeypatch):
    answered, pauses = threading.Event(), SimpleQueue()
    clock = SimpleNamespace(sleep=lambda _: pauses.put(answered.wait(5)))
    monkeypatch.setattr(database, "time", clock)

    asyncio.run(database.run_behind_moves(lambda: None))
    answered.set()

    assert pauses.get(timeout=10) is True
