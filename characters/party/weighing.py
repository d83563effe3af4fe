"""Rows, turned into the values that the rules take."""

from collections import defaultdict

from characters.models import TRANSPORT
from characters.party.rows import CarrierRow, StackRow
from characters.party.tables import Stacks, Table
from gear.catalogue import Catalogue
from rules.carriers import Body, Carrier, Person, Place
from rules.march import March
from rules.things import Gear, Thing, Zone


def march(catalogue: Catalogue, carriers: Table[CarrierRow], stacks: Stacks) -> March:
    return March(catalogue.rules, (_carrier(catalogue, c, stacks.on(c.id)) for c in carriers))


def gear(catalogue: Catalogue, stack: StackRow) -> Gear:
    return catalogue.gear(
        stack.item,
        name=stack.name,
        size=stack.size,
        weight=stack.weight,
        valuable=bool(stack.value),
    )


def _carrier(catalogue: Catalogue, row: CarrierRow, stacks: tuple[StackRow, ...]) -> Carrier:
    contents: dict[str | None, list[StackRow]] = defaultdict(list)
    for stack in stacks:
        contents[stack.container_id].append(stack)

    def things(container_id: str | None) -> tuple[Thing, ...]:
        return tuple(
            Thing(
                stack.id,
                gear(catalogue, stack),
                stack.quantity,
                Zone.EQUIPPED if stack.zone == Zone.EQUIPPED else Zone.PACKED,
                things(stack.id) if stack.id in contents else (),
            )
            for stack in contents[container_id]
        )

    body = _body(catalogue, row)
    return Carrier(
        row.id, row.name, body, things(None), row.present, row.bearer_ids, row.hitched_to_id
    )


def _body(catalogue: Catalogue, row: CarrierRow) -> Body:
    if row.is_person:
        return Person(row.strength, row.small, row.move, row.bonus, row.fallen)
    return catalogue.body(row.species) if row.kind in TRANSPORT else Place()
