"""Moves: what may move, what a list of moves does to a party, and how to say it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.carriers import Animal, Carrier
from rules.march import March
from rules.things import TACK, Role, Thing, Zone


class Move(NamedTuple):
    """Part or all of a stack, or a container with what is still in it. All but one are ids."""

    thing: str
    quantity: int
    giver: str
    taker: str


class Plan(NamedTuple):
    """A party after some moves, weighed by the ordinary rules."""

    after: March
    moves: tuple[Move, ...] = ()
    moved: tuple[Thing, ...] = ()  # what each move hands over

    @property
    def feet(self) -> int:
        return self.after.feet or 0

    def then(self, moves: Sequence[Move]) -> "Plan":
        """Each thing is taken from whoever has it by then, and lands packed, in no container."""
        carriers = dict(self.after.carriers)
        moved = list(self.moved)
        for move in moves:
            giver, taker = carriers[move.giver], carriers[move.taker]
            kept, [part] = take(giver.things, move.thing, move.quantity)
            carriers[giver.id] = replace(giver, things=kept)
            carriers[taker.id] = replace(taker, things=(*taker.things, part))
            moved.append(part)
        after = March(self.after.rules, carriers.values())
        return Plan(after, (*self.moves, *moves), tuple(moved))

    def sentences(self, wording: str) -> tuple[str, ...]:
        names = {carrier.id: carrier.name for carrier in self.after.carriers.values()}
        return tuple(
            sentence(wording.format(giver=names[m.giver], what=phrase(t), taker=names[m.taker]))
            for m, t in zip(self.moves, self.moved, strict=True)
        )


def take(
    things: Iterable[Thing], thing_id: str, quantity: int
) -> tuple[tuple[Thing, ...], list[Thing]]:
    """What is kept, and what is taken. The rest of a split stack keeps its id."""
    kept, taken = [], []
    for thing in things:
        if thing.id == thing_id:
            rest = int(thing.quantity) - quantity
            part_id = f"{thing.id}/{rest}" if rest else thing.id
            taken.append(thing._replace(id=part_id, quantity=quantity, zone=Zone.PACKED))
            kept += [thing._replace(quantity=rest)] if rest else []
        elif thing.contents:
            contents, found = take(thing.contents, thing_id, quantity)
            kept.append(thing._replace(contents=contents))
            taken += found
        else:
            kept.append(thing)
    return tuple(kept), taken


def every(things: Iterable[Thing]) -> Iterator[Thing]:
    """Each thing at any depth, a container after its contents."""
    for thing in things:
        yield from every(thing.contents)
        yield thing


def movable(carrier: Carrier, pinned: Collection[str]) -> dict[str, int]:
    """How many units of each stack a repacking may move."""
    units = {}
    animal = isinstance(carrier.body, Animal)
    barding = next((t for t in carrier.things if animal and t.gear.role is Role.BARDING), None)
    for thing in carrier.things:
        equipped = thing.zone is Zone.EQUIPPED
        if equipped and thing.gear.role is Role.POUCH:
            continue
        units |= _unpinned(thing, pinned)
        if equipped or (animal and thing.gear.role in TACK):
            units.pop(thing.id, None)
        elif thing is barding and thing.id in units:
            units[thing.id] = 0 if thing.contents else units[thing.id] - 1
    return {thing_id: n for thing_id, n in units.items() if n}


def _unpinned(thing: Thing, pinned: Collection[str]) -> dict[str, int]:
    if thing.id in pinned:
        return {}
    units: dict[str, int] = {}
    for inner in thing.contents:
        units |= _unpinned(inner, pinned)
    if all(inner.id in units for inner in thing.contents):
        units[thing.id] = int(thing.quantity)
    return units


def takers(march: March) -> list[str]:
    return [carrier.id for carrier in march.travelling if not carrier.fallen]


def phrase(thing: Thing) -> str:
    """A stack in a sentence: "1 torch", "200 gp", "1 small sack with its contents"."""
    quantity = int(thing.quantity)
    words = f"{quantity:,} {thing.gear.name if quantity == 1 else thing.gear.plural}"
    return f"{words} with its contents" if thing.contents else words


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def paces(march: March) -> list[int]:
    """Each speed above 0 that the party could have, fastest first."""
    ladders = [march.burden(carrier.id).speeds for carrier in march.walking]
    top = min((ladder[0] for ladder in ladders), default=0)
    return sorted({feet for ladder in ladders for feet in ladder if 0 < feet <= top}, reverse=True)
