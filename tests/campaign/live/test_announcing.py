"""What this process announces, as a server's own listener would hear it, on either database."""

import psycopg
import pytest
from django.db import connection, transaction

from campaign import live
from tests.server import url_of_test_database


@pytest.fixture
def heard(transactional_db, monkeypatch):
    """A function that gives all the news so far."""
    news = []
    if connection.vendor == "sqlite":
        monkeypatch.setattr(live, "deliver", news.append)
        yield lambda: news
        return
    with psycopg.connect(url_of_test_database(), autocommit=True) as listener:
        listener.add_notify_handler(lambda notification: news.append(notification.payload))
        listener.execute(f"LISTEN {live.CHANNEL}")
        yield lambda: listener.execute("SELECT pg_sleep(0.05)") and news


def test_news_waits_for_the_commit(heard):
    with transaction.atomic():
        live.announce("barrow", 5)
        live.recheck("barrow")
        assert heard() == []
    assert heard() == ["barrow 5", "barrow"]


def test_a_rollback_tells_nobody(heard):
    with transaction.atomic():
        live.announce("barrow", 5)
        live.recheck("barrow")
        transaction.set_rollback(True)
    live.announce("barrow", 6)
    assert heard() == ["barrow 6"]
