"""The most that a campaign or a list may hold. Each is well above what a table uses."""

MOST_CARRIERS = 200
MOST_STACKS = 20_000
MOST_DEPTH = 8  # containers, one inside the next
MOST_UNITS = 10_000_000  # in one stack
MOST_VALUE = 1_000_000_000  # of one thing: ten million gp, in hundredths
MOST_LIST_BYTES = 5 * 1024 * 1024
MOST_LINES = 50_000  # of a list, or rows of a spreadsheet
MOST_UNPACKED_BYTES = 4 * MOST_LIST_BYTES  # an xlsx is a zip archive
