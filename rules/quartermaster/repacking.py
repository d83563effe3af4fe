"""The highest speed that a party can reach by handing things round, in the fewest moves."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.march import March
from rules.quartermaster.advice import advice
from rules.quartermaster.effort import Clock, OutOfTime, planning
from rules.quartermaster.handover import Handover
from rules.quartermaster.moves import Move, Plan, movable, paces


class Repack(NamedTuple):
    feet_before: int  # 0 if nobody is travelling
    feet: int
    moves: tuple[Move, ...]
    proved: bool  # no plan is faster, or as fast in fewer moves
    held_back_by: tuple[str, ...]  # the carriers who set the pace after the moves
    after: March
    sentences: tuple[str, ...]  # one for each move
    advice: tuple[str, ...]  # if there are no moves: what the slowest could stow or drop


def repack(march: March, *, pinned: Collection[str] = (), seconds: float = 3) -> Repack:
    """Raises Busy if too many plans are being made."""
    with planning(seconds) as clock:
        pinned = frozenset(pinned)
        units = {t: n for carrier in march.travelling for t, n in movable(carrier, pinned).items()}
        best, proved = Plan(march), False
        with suppress(OutOfTime):
            for best in _better_plans(march, units, clock.share(0.85)):  # noqa: B007
                pass
            proved = True
        return Repack(
            feet_before=march.feet or 0,
            feet=best.feet,
            moves=best.moves,
            proved=proved,
            held_back_by=tuple(carrier.id for carrier in best.after.slowest),
            after=best.after,
            sentences=best.sentences("{giver} gives {what} to {taker}"),
            advice=() if best.moves else advice(march, pinned, clock),
        )


def _better_plans(march: March, units: Mapping[str, int], clock: Clock) -> Iterator[Plan]:
    for feet in paces(march):
        if feet <= (march.feet or 0):
            return
        apart: set[str] = set()
        while True:
            handover = Handover(march, units, clock, apart)
            handover.keep_pace(feet)
            solution = handover.program.minimise(handover.moves)
            if solution is None:
                break
            plan = Plan(march).then(handover.read(solution))
            if plan.feet >= feet:
                yield plan
            if not solution.proved:
                raise OutOfTime
            if plan.feet >= feet and len(plan.moves) <= solution[handover.moves]:
                return
            used = {o.thing.id for o in handover.offers if solution[o.given]}
            if used <= apart:
                raise OutOfTime
            apart |= used
