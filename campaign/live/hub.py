"""The open streams of this process."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


class Watcher:
    """What one stream has yet to act on. Only the latest revision matters, so nothing queues."""

    def __init__(self) -> None:
        self.revision = 0
        self.admitted = False
        self.ended = False
        self.in_doubt = False  # it may have missed news, so it must ask the view again
        self._woken = asyncio.Event()

    def admit(self, revision: int) -> None:
        self.admitted = True
        self.revision = max(self.revision, revision)

    def advance(self, revision: int) -> None:
        if revision > self.revision:
            self.revision = revision
            self._woken.set()

    def end(self) -> None:
        self.ended = True
        self._woken.set()

    def doubt(self) -> None:
        self.in_doubt = True
        self._woken.set()

    def compare(self, stored: int | None) -> None:
        """With the revision in the database, where the campaign may no longer be."""
        if self.admitted and (stored is None or stored > self.revision):
            self.doubt()

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()


class Hub:
    """`watch` belongs to the event loop. Any thread may call the rest."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._watchers: dict[str, set[Watcher]] = {}

    def open(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop

    def close(self) -> None:
        self._tell(None, Watcher.end)
        self._loop = None

    @contextmanager
    def watch(self, campaign_id: str) -> Iterator[Watcher]:
        watcher = Watcher()
        if self._loop is None:
            watcher.end()
        watchers = self._watchers.setdefault(campaign_id, set())
        watchers.add(watcher)
        try:
            yield watcher
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[campaign_id]

    def watched(self) -> list[str]:
        return list(self._watchers)

    def advance(self, campaign_id: str, revision: int) -> None:
        self._tell(campaign_id, lambda watcher: watcher.advance(revision))

    def end(self, campaign_id: str) -> None:
        self._tell(campaign_id, Watcher.end)

    def compare(self, campaign_id: str, stored: int | None) -> None:
        self._tell(campaign_id, lambda watcher: watcher.compare(stored))

    def doubt_all(self) -> None:
        self._tell(None, Watcher.doubt)

    def _tell(self, campaign_id: str | None, news: Callable[[Watcher], None]) -> None:
        def tell() -> None:
            for each in [campaign_id] if campaign_id else self._watchers:
                for watcher in self._watchers.get(each, ()):
                    news(watcher)

        if loop := self._loop:
            loop.call_soon_threadsafe(tell)


hub = Hub()
