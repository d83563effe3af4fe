"""Who may do what. Anyone at the table may look at, and give to, whatever they can see."""

from campaign.refusals import Refusal
from characters.models import Kind
from characters.party.party import Party
from characters.party.rows import CarrierRow, StackRow


def may_edit(party: Party, carrier: CarrierRow) -> bool:
    """The GM runs everything; a player their own people, and what the party has in common."""
    if party.member.is_gm:
        return True
    if carrier.kind == Kind.DROPPED and carrier.master_id:
        return may_unload(party, party.carriers[carrier.master_id])
    return not carrier.is_person or carrier.player_id == party.member.id


def may_unload(party: Party, carrier: CarrierRow) -> bool:
    return carrier.fallen or may_edit(party, carrier)


def may_take(party: Party, stack: StackRow) -> bool:
    owner = party.carriers.get(stack.owner_id)
    return may_unload(party, party.holder(stack)) or bool(owner and may_edit(party, owner))


def must_edit(party: Party, carrier: CarrierRow) -> None:
    if not may_edit(party, carrier):
        raise _not_yours(party, carrier)


def must_unload(party: Party, carrier: CarrierRow) -> None:
    if not may_unload(party, carrier):
        raise _not_yours(party, carrier)


def must_take(party: Party, stack: StackRow) -> None:
    if not may_take(party, stack):
        raise _not_yours(party, party.holder(stack))


def _not_yours(party: Party, carrier: CarrierRow) -> Refusal:
    if carrier.kind == Kind.DROPPED and carrier.master_id:
        carrier = party.carriers[carrier.master_id]
    return Refusal(f"Only {carrier.name}’s player or the GM can do that.")
