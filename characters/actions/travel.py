"""A day on the road."""

from collections.abc import Iterable

from django import forms

from characters.actions.base import Action
from characters.actions.light import burn
from characters.models import TRANSPORT
from characters.party import CarrierRow, StackRow, handling, treasure
from characters.words import listed
from rules import travel
from rules.things import FOOD


class DayPasses(Action):
    slug = "day-passes"
    gm_only = True

    pace = forms.ChoiceField(choices={"forced": "Forced march", "rest": "Rest"}, required=False)

    def apply(self) -> str:
        party, campaign, pace = self.party, self.party.campaign, self.cleaned_data["pace"]
        marched = campaign.days_since_rest + 1
        since_rest = {"rest": 0, "forced": max(marched, travel.DAYS_BEFORE_REST)}.get(pace, marched)
        day = {"rest": "A day of rest", "forced": "A day of forced march"}.get(pace, "A day")
        party.set(day=campaign.day + 1, days_since_rest=since_rest, turn=0, turns_since_rest=0)
        burn(party, travel.TURNS_A_DAY)

        # All eat their own first, so that nobody's is taken from the mule by another.
        mouths, near = treasure.survivors(party), party.travelling()
        hungry = [one for one in mouths if not self.eat(party.stacks.on(one.id), one)]
        hungry = [one for one in hungry if not self.eat(treasure.belongings(party, one, near), one)]
        animals = [carrier for carrier in near if carrier.kind in TRANSPORT]
        short = [
            one.name
            for one in hungry
            if not self.eat((s for animal in animals for s in party.stacks.on(animal.id)), one)
        ]
        eaten = len(mouths) - len(short)
        told = f"{day} passed, and {eaten} {'ration was' if eaten == 1 else 'rations were'} eaten."
        return f"{told} {listed(short, most=len(short))} went short." if short else told

    def eat(self, stacks: Iterable[StackRow], eater: CarrierRow) -> bool:
        def preference(stack: StackRow) -> tuple[bool, int]:
            return stack.owner_id not in (None, eater.id), FOOD.index(self.party.gear(stack).role)

        food = [stack for stack in stacks if self.party.gear(stack).role in FOOD]
        if food:
            handling.use_up(self.party, min(food, key=preference), 1)
        return bool(food)
