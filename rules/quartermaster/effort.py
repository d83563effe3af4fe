"""Bounds on planning: how long a plan may take, and how many are made at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from time import monotonic

PLANS_AT_ONCE = 2

_desks = BoundedSemaphore(PLANS_AT_ONCE)


class Busy(Exception):
    """A sentence that says why no plan can be made just now."""


class OutOfTime(Exception):
    """The search stops here, and the best plan so far stands."""


class Clock:
    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - monotonic(), 0)

    def check(self) -> None:
        if not self.left:
            raise OutOfTime

    def share(self, part: float) -> "Clock":
        return Clock(self.left * part)


@contextmanager
def planning(seconds: float) -> Iterator[Clock]:
    if not _desks.acquire(blocking=False):
        raise Busy("The quartermaster is busy with other plans. Ask again in a few seconds.")
    try:
        yield Clock(seconds * 0.9)  # the rest is for checking the plan and wording it
    finally:
        _desks.release()
