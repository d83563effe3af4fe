"""Food, light and missiles among those present."""

import re
from collections import Counter
from typing import NamedTuple

from characters.party.party import Party
from characters.party.rows import StackRow
from characters.party.treasure import survivors
from gear.entries import ItemEntry
from rules import travel
from rules.things import FOOD, Role


class Supplies(NamedTuple):
    rations: int
    mouths: int
    turns_of_light: int
    missiles: list[str]

    @property
    def days_of_food(self) -> int:
        return self.rations // self.mouths if self.mouths else 0


def at_hand(party: Party) -> list[StackRow]:
    return [stack for carrier in party.travelling() for stack in party.stacks.on(carrier.id)]


def supplies(party: Party) -> Supplies:
    items = party.catalogue.items
    stacks = [(stack, items[stack.item]) for stack in at_hand(party) if stack.item in items]
    missiles: Counter[tuple[str, str]] = Counter()  # by the name on the sheet, which hides secrets
    for stack, entry in stacks:
        if entry.role is Role.AMMUNITION:
            missiles[stack.item, stack.name] += stack.quantity
    return Supplies(
        rations=sum(stack.quantity for stack, entry in stacks if entry.role in FOOD),
        mouths=len(survivors(party)),
        turns_of_light=_turns_of_light(stacks),
        missiles=[party.catalogue.phrase(item, n, name) for (item, name), n in missiles.items()],
    )


def _turns_of_light(stacks: list[tuple[StackRow, ItemEntry]]) -> int:
    """What has been lit has its own count. A torch is its own fuel; oil needs a lantern."""
    lights = sorted((entry.burns, entry.fuel or entry.key) for _, entry in stacks if entry.burns)
    turns_from = {fuel: turns for turns, fuel in lights}
    return sum(s.turns or s.quantity * turns_from.get(s.item, 0) for s, _ in stacks)


def warnings(party: Party) -> list[str]:
    """What the whole table should know just now."""
    march, campaign = party.march, party.campaign
    lights = [s for s in party.stacks if s.lit and march.travels(march.carriers[s.carrier_id])]
    said = [
        f"{party.holder(light).name}’s {party.gear(light).name} goes out next turn."
        for light in lights
        if light.turns <= travel.GUTTERING
    ]
    if lights and len(said) == len(lights):
        said.append("Then the party is in the dark.")
    if campaign.turns_since_rest >= travel.TURNS_BEFORE_REST:
        said.append("A rest is due.")
    if campaign.days_since_rest >= travel.DAYS_BEFORE_REST:
        said.append("A day’s rest is due.")
    said += [
        f"{carrier.name} is {carrier.state}, and nobody carries them."
        for carrier in party.carriers
        if carrier.fallen and carrier.present and not carrier.carried_by_id
    ]
    return said


def who_has(party: Party, wanted: str) -> list[StackRow]:
    """Stacks by any word for them that this member knows, those at hand first."""
    wanted = re.sub(r"^(who has |who’s got )?(the |an? |any )?", "", wanted.strip(" ?").casefold())

    def matches(stack: StackRow) -> bool:
        words = [stack.name, party.known(stack).true_name, stack.note]
        if (entry := party.entry(stack)) and not (stack.true_name and stack.name):
            words += [entry.name, entry.plural, *entry.aliases]
        return any(wanted in word.casefold() for word in words)

    near = {carrier.id for carrier in party.travelling()}
    carriers = sorted(party.visible(), key=lambda carrier: carrier.id not in near)
    return [s for c in carriers for s in party.stacks.on(c.id) if matches(s)] if wanted else []
