"""Read and write gear lists. Nothing here knows Django, and nothing is stored."""

from gear.lists.loot import read_things
from gear.lists.names import suggest
from gear.lists.values import ListedCarrier, ListedThing, Reading, Unreadable, every_thing

__all__ = [
    "ListedCarrier",
    "ListedThing",
    "Reading",
    "Unreadable",
    "every_thing",
    "read_things",
    "suggest",
]
