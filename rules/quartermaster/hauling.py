"""The most value that a party can carry away from a pile, at each speed."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.amounts import Amount, some, total
from rules.march import March
from rules.quartermaster.effort import Clock, OutOfTime, planning
from rules.quartermaster.handover import Handover
from rules.quartermaster.moves import Move, Plan, every
from rules.quartermaster.scope import paces, takers
from rules.things import Thing


class Haul(NamedTuple):
    feet: int
    value: int  # in hundredths of a gold piece
    moves: tuple[Move, ...]
    left: tuple[Thing, ...]  # each stack that stays behind, at any depth, without its contents
    everything: bool
    proved: bool  # no haul at this speed is worth more
    sentences: tuple[str, ...]  # one for each move


def haul(
    march: March, pile: str, values: Mapping[str, int], *, seconds: float = 5
) -> tuple[Haul, ...]:
    """Fastest first; none if the party cannot move. Raises Busy like `repack`."""
    with planning(seconds) as clock:
        speeds = [feet for feet in paces(march) if feet <= (march.feet or 0)]
        hauls: list[Haul] = []
        for done, feet in enumerate(speeds, 1):
            share = clock.share(0.9 if done == len(speeds) else 0.5)
            found = Loading(march, pile, values, feet).run(share)
            if not hauls or _worth(found) > _worth(hauls[-1]):
                hauls = [*(faster for faster in hauls if faster.feet > found.feet), found]
            elif not found.proved:
                hauls[-1] = hauls[-1]._replace(proved=False)
            if hauls[-1].everything:
                break
        return tuple(hauls)


def _worth(haul: Haul) -> tuple[int, int]:
    return haul.value, -sum(int(thing.quantity) for thing in haul.left)


class Loading:
    """The search for the best haul at one speed. `plan` is sound at every moment."""

    def __init__(self, march: March, pile: str, values: Mapping[str, int], feet: int) -> None:
        self.march, self.pile, self.values, self.feet = march, pile, values, feet
        self.takers = takers(march)
        self.plan, self.proved = Plan(march), False

    def run(self, clock: Clock) -> Haul:
        with suppress(OutOfTime):
            self._solve(clock.share(0.7))
        with suppress(OutOfTime):
            self._top_up(clock)
        plan = self.plan
        left = tuple(thing._replace(contents=()) for thing in self._left(plan.after))
        value = int(self._value_left(self.march) - self._value_left(plan.after))
        sentences = plan.sentences("{taker} takes {what}")
        return Haul(plan.feet, value, plan.moves, left, not left, self.proved, sentences)

    def _left(self, march: March) -> Iterator[Thing]:
        return every(march.carriers[self.pile].things)

    def _value(self, thing: Thing) -> int:
        return self.values.get(thing.id, 0)

    def _value_left(self, march: March) -> Amount:
        return total(thing.quantity * self._value(thing) for thing in self._left(march))

    def _solve(self, clock: Clock) -> None:
        """First the richest haul; then one as rich, in few moves, that leaves little behind."""
        units = {thing.id: int(thing.quantity) for thing in self._left(self.march)}
        handover = Handover(self.march, units, self.takers, clock)
        handover.keep_pace(self.feet, self.march.walking)
        program, lost = handover.program, self._value_left(handover.after)
        richest = program.minimise(lost)
        if richest and self._adopt(handover.read(richest), richest.cost):
            self.proved = richest.proved
            program.at_most(lost, richest.cost)
            rest = (some(t.quantity) for t in self._left(handover.after) if not self._value(t))
            # A short list of moves is made as short as can be; a long one, nearly so.
            near_enough = len(self.plan.moves) / 300
            if tidy := program.minimise(handover.moves + 2 * total(rest), richest, near_enough):
                self._adopt(handover.read(tidy), richest.cost)

    def _adopt(self, moves: list[Move], value_left: int) -> bool:
        plan = Plan(self.march).then(moves)
        sound = plan.feet >= self.feet and int(self._value_left(plan.after)) <= value_left
        if sound:
            self.plan = plan
        return sound

    def _top_up(self, clock: Clock) -> None:
        """Take whatever else fits, dearest first. It is all there is if the solver found none."""
        for thing in sorted(self._left(self.plan.after), key=self._value, reverse=True):
            if (self.proved and self._value(thing)) or not self._can_go(thing):
                continue
            left = int(thing.quantity)
            for taker in self.takers:
                if left and (units := self._room(Move(thing.id, left, self.pile, taker), clock)):
                    self.plan = self.plan.then([Move(thing.id, units, self.pile, taker)])
                    left -= units

    def _can_go(self, thing: Thing) -> bool:
        """A container goes only once it has been emptied."""
        if not thing.contents:
            return True
        return any(t.id == thing.id and not t.contents for t in self._left(self.plan.after))

    def _room(self, move: Move, clock: Clock) -> int:
        def too_many(units: int) -> bool:
            clock.check()
            after = self.plan.then([move._replace(quantity=units)]).after
            return after.feet_of(move.taker) < self.feet

        if not too_many(move.quantity):
            return move.quantity
        return 0 if too_many(1) else 1 + bisect_left(range(2, move.quantity), True, key=too_many)
