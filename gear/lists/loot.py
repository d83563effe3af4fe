"""Read gear that belongs to nobody yet: the GM's loot line, and a sheet's add box."""

from gear.catalogue import Catalogue
from gear.lists.lines import lines_of
from gear.lists.phrases import Phrases
from gear.lists.values import ListedThing, Unreadable
from gear.lists.words import brief
from rules.things import Zone


def read_things(text: str, catalogue: Catalogue) -> list[ListedThing]:
    """Things are packed, unless the text says "(equipped)"."""
    phrases, things = Phrases(catalogue), []
    for line in lines_of(text):
        if line.source[0] in "-−" and line.source[1:2].isdigit():
            raise Unreadable(f"{brief(line.source)} is less than nothing: give a count from 1 up.")
        for draft in phrases.line(line.text):
            if not draft.quantity:
                raise Unreadable(f"{brief(draft.source)} is nothing: give a count from 1 up.")
            things += draft.listed(draft.zone or Zone.PACKED)
    return things
