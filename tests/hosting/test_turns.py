from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from nnviz.hosting import turns
from nnviz.hosting.settings import current_limits
from nnviz.tables.limits import HOSTED, LOCAL


def test_being_hosted_is_a_setting_and_the_default(monkeypatch):
    monkeypatch.setenv("NNVIZ_MEMORY_MB", "100")
    assert current_limits() is HOSTED
    with pytest.raises(turns.ServerBusy), turns.turn(10**8):
        pass
    monkeypatch.setenv("NNVIZ_HOSTED", "0")
    with turns.turn(10**8):
        assert current_limits() is LOCAL


def test_heavy_work_takes_turns(monkeypatch):
    waited, order, look = Event(), [], turns._others_ahead

    def others_ahead(ticket):
        if ahead := look(ticket):
            waited.set()
        return ahead

    def second():
        with turns.turn(0):
            order.append("second")

    monkeypatch.setattr(turns, "_others_ahead", others_ahead)
    with ThreadPoolExecutor() as pool, turns.turn(0):
        pool.submit(second)
        assert waited.wait(60)
        order.append("first")
    assert order == ["first", "second"]
