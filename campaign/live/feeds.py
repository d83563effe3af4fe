"""How this process hears of changes that others make: one thread, with one connection."""

import logging
import threading
import time

import psycopg
from django.db import Error, connection

from campaign import live
from campaign.live.hub import hub
from campaign.models import Campaign

logger = logging.getLogger(__name__)

PAUSE = 1  # seconds between looks at SQLite, and between tries to reach PostgreSQL


def start() -> None:
    threading.Thread(target=_follow, name="live", daemon=True).start()


def _follow() -> None:
    feed = _listen if connection.vendor == "postgresql" else _look
    reported = False
    while True:
        try:
            connection.ensure_connection()
            reported = False
            feed()
        except (Error, psycopg.Error) as error:
            if not reported:
                logger.warning("Live updates are waiting for the database: %s", error)
            reported = True
            connection.close()
        time.sleep(PAUSE)


def _listen() -> None:
    connection.connection.execute(f"LISTEN {live.CHANNEL}")
    hub.doubt_all()  # whatever was said while nobody listened is lost
    for notification in connection.connection.notifies():
        live.deliver(notification.payload)


def _look() -> None:
    """SQLite tells nobody of a write, such as one from `manage.py`."""
    watched = hub.watched()
    revisions = dict(Campaign.objects.filter(pk__in=watched).values_list("pk", "revision"))
    for campaign_id in watched:
        hub.compare(campaign_id, revisions.get(campaign_id))
