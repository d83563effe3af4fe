"""The most that a campaign or a list may hold. Each is well above what a table uses."""

from typing import NamedTuple

MOST_CARRIERS = 200
MOST_STACKS = 20_000
MOST_DEPTH = 8  # containers, one inside the next
MOST_UNITS = 10_000_000  # in one stack
MOST_VALUE = 1_000_000_000  # of one thing: ten million gp, in hundredths
MOST_LIST_BYTES = 5 * 1024 * 1024
MOST_LINES = 50_000  # of a list, or rows of a spreadsheet

NOTE_LENGTH = 500
STRENGTHS = range(1, 31)
BONUSES = range(51)  # to carrying


class ListLimits(NamedTuple):
    size: int  # in bytes
    unpacked: int  # an xlsx is a zip archive
    lines: int
    stacks: int


FULL_LIST = ListLimits(MOST_LIST_BYTES, 4 * MOST_LIST_BYTES, MOST_LINES, MOST_STACKS)
# Anyone at all may ask for one of these, so the worst of them must be quick.
VISITORS_LIST = ListLimits(100_000, 500_000, 2_000, 500)
