"""Every way of handing things round, as one party whose quantities are unknown."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.amounts import Amount, some, total, unknown
from rules.march import March
from rules.quartermaster.effort import Clock
from rules.quartermaster.moves import Move, every, takers
from rules.quartermaster.program import Program, Solution
from rules.things import CONTAINERS, Role, Thing, Zone


class Offer(NamedTuple):
    """A stack or a container that may leave its place."""

    thing: Thing
    home: str
    limit: int
    given: Amount
    away: Amount  # not 0 if a container round it goes to someone else


class Lot(NamedTuple):
    """Offers that cost a taker the same, and how many of their units each taker gets."""

    offers: list[Offer]
    shares: dict[str, Amount]


class Handover:
    """Stacks of equal cost are pooled in lots, so `moves` is a lower bound on the real number.

    It is exact for a container with contents and for a stack named in `apart`, each a lot alone.
    """

    def __init__(
        self, march: March, movable: Mapping[str, int], clock: Clock, apart: Collection[str] = ()
    ) -> None:
        self.march, self.program = march, Program(clock)
        self._movable, self._apart, self._takers = movable, apart, takers(march)
        self._riding = {key for r in march.rules.free_rides for key in r.guests | r.hosts}
        self._pools: dict[Hashable, list[Offer]] = defaultdict(list)
        self._things: dict[str, list[Thing]] = defaultdict(list)
        self.lots: list[Lot] = []
        for carrier in march.carriers.values():
            for thing in carrier.things:
                self._things[carrier.id] += self._spread(thing, carrier.id, [1], 0)
        for offers in self._pools.values():
            self._share_out(offers)
        self.moves = total(map(self._moves, self.lots))
        carriers = (replace(c, things=tuple(self._things[c.id])) for c in march.carriers.values())
        self._after = March(march.rules, carriers)

    @property
    def offers(self) -> Iterator[Offer]:
        return (offer for lot in self.lots for offer in lot.offers)

    def keep_pace(self, feet: int) -> None:
        for carrier in self._after.walking:
            self.program.clock.check()
            burden = self._after.burden(carrier.id)
            self.program.cap(burden.step, sum(speed >= feet for speed in burden.speeds) - 1)

    def _spread(self, thing: Thing, home: str, sites: list[Amount], away: Amount) -> list[Thing]:
        """The thing at each site where its container may end up. One of the sites is 1."""
        self.program.clock.check()
        limit, quantity = self._movable.get(thing.id, 0), int(thing.quantity)
        if not thing.contents:
            given = unknown(limit)
            if limit:
                self._pools[self._likeness(thing)].append(Offer(thing, home, limit, given, away))
            parts = self._divide(quantity - given, quantity, sites)
            return [thing._replace(quantity=part) for part in parts]
        goes: dict[str, Amount] = {}
        if limit:
            goes = self._shares(1, home, away)
            given = unknown(1)
            self.program.add_up(goes.values(), given)
            self.lots.append(Lot([Offer(thing, home, 1, given, away)], goes))
            sites = [*self._divide(1 - given, 1, sites), *goes.values()]
            away += given - goes.get(home, 0)
        contents = [self._spread(inner, home, sites, away) for inner in thing.contents]
        copies = [
            thing._replace(quantity=there * quantity, contents=inside)
            for there, inside in zip(sites, zip(*contents, strict=True), strict=True)
        ]
        for taker in reversed(goes):
            self._things[taker].append(copies.pop()._replace(zone=Zone.PACKED))
        return copies

    def _divide(self, units: Amount, limit: int, sites: Sequence[Amount]) -> list[Amount]:
        """The units are all at whichever site is 1."""
        if len(sites) == 1:
            return [units]
        parts = [unknown(limit) for _ in sites]
        self.program.add_up(parts, units)
        for part, there in zip(parts, sites, strict=True):
            self.program.at_most(part, there * limit)
        return parts

    def _likeness(self, thing: Thing) -> Hashable:
        """A name is nothing to the rules. A key matters to free rides, and breaks ties."""
        gear = thing.gear
        if thing.id in self._apart:
            return thing.id
        keyed = gear.key in self._riding or gear.role in CONTAINERS or gear.role is Role.BARDING
        return gear._replace(key=gear.key if keyed else "", name="", plural="", holds=None)

    def _shares(self, limit: int, home: str, away: Amount) -> dict[str, Amount]:
        """A thing can go to its own carrier only as a gift back from its container's taker."""
        shares = {taker: unknown(limit) for taker in self._takers}
        if isinstance(away, int):
            shares.pop(home, None)
        self.program.at_most(shares.get(home, 0), away * limit)
        return shares

    def _share_out(self, offers: list[Offer]) -> None:
        limit = sum(offer.limit for offer in offers)
        if len(offers) == 1:
            shares = self._shares(limit, offers[0].home, offers[0].away)
        else:
            shares = {taker: unknown(limit) for taker in self._takers}
        self.program.add_up(shares.values(), total(offer.given for offer in offers))
        self.lots.append(Lot(offers, shares))
        for taker, share in shares.items():
            self._things[taker].append(Thing("", offers[0].thing.gear, share))

    def _moves(self, lot: Lot) -> Amount:
        largest = max(offer.limit for offer in lot.offers)
        if largest == 1:
            return total(offer.given for offer in lot.offers)
        arrivals = total((share + (largest - 1)) // largest for share in lot.shares.values())
        if len(lot.offers) == 1:
            return arrivals
        moves = unknown(len(lot.offers) * len(lot.shares))
        self.program.at_most(arrivals, moves)
        self.program.at_most(total(some(offer.given) for offer in lot.offers), moves)
        return moves

    def read(self, solution: Solution) -> list[Move]:
        """The solution as moves: contents go before their container, and gifts back go last."""
        out: dict[str, list[Move]] = defaultdict(list)
        for lot in self.lots:
            for offer, taker, units in _pair_off(lot, solution):
                units = int(offer.thing.quantity) if offer.thing.contents else units
                out[offer.thing.id].append(Move(offer.thing.id, units, offer.home, taker))
        gifts, gifts_back = [], []
        for carrier in self.march.carriers.values():
            things = list(every(carrier.things))
            holders = {}
            for thing in things:
                for move in out.get(thing.id, ()):
                    if move.taker != carrier.id:
                        gifts.append(move)
                        holders = (
                            dict.fromkeys((t.id for t in every(thing.contents)), move.taker)
                            | holders
                        )
            gifts_back += [
                move._replace(giver=holders[thing.id])
                for thing in things
                for move in out.get(thing.id, ())
                if move.taker == carrier.id and thing.id in holders
            ]
        return gifts + gifts_back


def _pair_off(lot: Lot, solution: Solution) -> Iterator[tuple[Offer, str, int]]:
    """Match a lot's givers with its takers: equal amounts first, then the largest."""
    given = {n: units for n, offer in enumerate(lot.offers) if (units := solution[offer.given])}
    wanted = {taker: units for taker, share in lot.shares.items() if (units := solution[share])}
    while given and wanted:
        n = max(given, key=lambda n: (given[n] in wanted.values(), given[n]))
        taker = max(wanted, key=lambda t: (wanted[t] == given[n], wanted[t]))
        units = min(given[n], wanted[taker])
        yield lot.offers[n], taker, units
        given[n] -= units
        wanted[taker] -= units
        if not given[n]:
            del given[n]
        if not wanted[taker]:
            del wanted[taker]
