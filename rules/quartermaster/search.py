"""The search for the fewest moves that bring a party to one speed."""

from collections.abc import Collection, Mapping

from rules.march import March
from rules.quartermaster.effort import Clock, OutOfTime
from rules.quartermaster.handover import Handover
from rules.quartermaster.moves import Plan
from rules.quartermaster.scope import Team, slow_teams, takers
from rules.quartermaster.solver import Solution
from rules.things import every


class Search:
    """Most plans move only the things of those who are too slow, so it tries those first.

    It stops at a plan with no more moves than they would need if the others had endless room.
    """

    def __init__(self, march: March, movable: Mapping[str, int], feet: int, clock: Clock) -> None:
        self.march, self.movable, self.feet, self.clock = march, movable, feet, clock
        self.takers = takers(march)
        self.best: Plan | None = None
        self._needs: dict[Team, int] = {}  # the fewest stacks that each slow team must give up
        self._apart: set[str] = set()

    def run(self) -> None:
        """Leaves `best` as None if the speed is out of reach. Raises OutOfTime."""
        own = {team: self._stacks_of(team) for team in slow_teams(self.march, self.feet)}
        wishes = [self._wish(team, stacks) for team, stacks in own.items()]
        self._apart = {stack for wish in wishes for stack in wish}
        if all(wishes):
            self._improve(set(self._apart))
        for team in own:
            handover = self._alone(team, self.movable)
            solution = handover.program.minimise(handover.stacks_from(team))
            if solution is None:
                return
            self._needs[team] = _settled(solution)
        theirs = {stack for stacks in own.values() for stack in stacks}
        filled = {t.id for c in self.march.travelling for t in every(c.things) if t.contents}
        likely = theirs - (filled - self._apart)
        if self.best or self._reach(likely) or self._reach(self.movable):
            for stacks in dict.fromkeys(map(frozenset, (likely, theirs, self.movable))):
                self._improve(stacks)

    def trim(self, clock: Clock) -> None:
        """Hand over no more units of the chosen stacks than are needed."""
        if self.best:
            self.clock = clock
            stacks = {move.thing for move in self.best.moves}
            handover = self._together(stacks, apart=stacks)
            handover.program.at_most(handover.moves, len(self.best.moves))
            if solution := handover.program.minimise(handover.units):
                self._consider(handover, solution)

    def _stacks_of(self, team: Team) -> set[str]:
        things = (thing for member in team for thing in every(self.march.carriers[member].things))
        return {thing.id for thing in things if thing.id in self.movable}

    def _alone(self, team: Team, stacks: Collection[str]) -> Handover:
        """One team must keep the pace, and one outsider with endless room stands for the rest."""
        inside = [taker for taker in self.takers if taker in team]
        outside = [taker for taker in self.takers if taker not in team]
        handover = Handover(self.march, self._units(stacks), inside + outside[:1], self.clock)
        handover.keep_pace(self.feet, (c for c in self.march.walking if c.id in team))
        return handover

    def _wish(self, team: Team, stacks: Collection[str]) -> set[str]:
        """The fewest and smallest stacks that a team would like to be rid of."""
        handover = self._alone(team, stacks)
        program, given = handover.program, handover.stacks_from(team)
        if fewest := program.minimise(given):
            program.at_most(given, fewest.cost)
            return handover.used(
                program.minimise(handover.units, fewest, near_enough=0.3) or fewest
            )
        return set()

    def _together(self, stacks: Collection[str], apart: Collection[str]) -> Handover:
        handover = Handover(self.march, self._units(stacks), self.takers, self.clock, apart)
        handover.keep_pace(self.feet, self.march.walking)
        return handover

    def _units(self, stacks: Collection[str]) -> dict[str, int]:
        return {stack: self.movable[stack] for stack in stacks}

    def _reach(self, stacks: Collection[str]) -> bool:
        """Whether there may be a plan at all, which is far quicker to settle than the best one."""
        handover = self._together(stacks, apart=())
        if solution := handover.program.minimise(handover.units, near_enough=1):
            self._consider(handover, solution)
        return solution is not None

    def _improve(self, stacks: Collection[str], fewest: int = 0) -> None:
        """Find the best plan that moves only these stacks, if it beats the best so far."""
        fewest = max(fewest, sum(self._needs.values()))
        while not self.best or len(self.best.moves) > fewest:
            handover = self._together(stacks, self._apart)
            for team, need in self._needs.items():
                handover.program.at_most(need, handover.stacks_from(team))
            if self.best:
                handover.program.at_most(handover.moves, len(self.best.moves) - 1)
            solution = handover.program.minimise(handover.moves)
            if solution is None:
                return
            self._consider(handover, solution)
            fewest = _settled(solution)
            if not self.best or len(self.best.moves) > fewest:
                # Pooling hid some moves. Count these stacks one by one from now on.
                used = handover.used(solution)
                if used <= self._apart:
                    raise OutOfTime  # the solver's rounding has misled it
                self._apart |= used
                self._improve(used, fewest)

    def _consider(self, handover: Handover, solution: Solution) -> None:
        plan = Plan(self.march).then(handover.read(solution))
        if plan.feet >= self.feet and not (self.best and len(self.best.moves) < len(plan.moves)):
            self.best = plan


def _settled(solution: Solution) -> int:
    if not solution.proved:
        raise OutOfTime
    return solution.cost
