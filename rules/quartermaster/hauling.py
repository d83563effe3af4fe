"""The most value that a party can carry away from a pile, at each speed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.amounts import total
from rules.march import March
from rules.quartermaster.effort import OutOfTime, planning
from rules.quartermaster.handover import Handover
from rules.quartermaster.moves import Move, Plan, every, paces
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
        units = {t.id: int(t.quantity) for t in every(march.carriers[pile].things)}
        whole = sum(values.get(t, 0) * n for t, n in units.items())
        hauls: list[Haul] = []
        for feet in (feet for feet in paces(march) if feet <= (march.feet or 0)):
            plan, proved = Plan(march), False
            with suppress(OutOfTime):
                handover = Handover(march, units, clock.share(0.5))
                handover.keep_pace(feet)
                stays = every(handover._things[pile])
                lost = total(t.quantity * values.get(t.id, 0) for t in stays)
                if solution := handover.program.minimise(lost):
                    found = plan.then(handover.read(solution))
                    if found.feet >= feet:
                        plan, proved = found, solution.proved
            left = tuple(t._replace(contents=()) for t in every(plan.after.carriers[pile].things))
            value = whole - sum(values.get(t.id, 0) * int(t.quantity) for t in left)
            if not hauls or value > hauls[-1].value:
                words = plan.sentences("{taker} takes {what}")
                hauls.append(Haul(plan.feet, value, plan.moves, left, not left, proved, words))
        return tuple(hauls)
