"""A carrier as the sheet and the dashboard show it."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from characters.display import stacks
from characters.models import ON_THE_FLOOR, TRANSPORT, Kind
from characters.party import CarrierRow, Party, Place, permissions
from characters.words import listed
from rules import report
from rules.things import Zone


class Inventory(NamedTuple):
    name: str
    place: str
    rows: SafeString


@lru_cache(maxsize=1024)
def addresses(campaign_id: str) -> dict[str, str]:
    """What links are built on, since `{% url %}` is too slow for markup that is redrawn live."""
    do = reverse("act", args=[campaign_id, "-"]).removesuffix("-/")
    return {"base": reverse("dashboard", args=[campaign_id]), "do": do}


class Card:
    """Each part is worked out only if the template asks for it."""

    def __init__(self, party: Party, carrier: CarrierRow, *, taking: bool = False) -> None:
        self.party, self.carrier, self.taking = party, carrier, taking
        self.addresses = addresses(party.campaign.id)
        self.id, self.name = carrier.id, carrier.name
        self.moves = carrier.is_person or carrier.kind in TRANSPORT
        self.on_the_floor = carrier.kind in ON_THE_FLOOR
        self.url = f"{self.addresses['base']}sheet/{carrier.id}/"

    def chip(self) -> str:
        return self._draw("characters/_chip.html")

    def on_the_dashboard(self) -> str:
        return self._draw("characters/_card.html")

    def beside_a_sheet(self) -> str:
        return self._draw("characters/_beside_a_sheet.html")

    def controls(self) -> str:
        return self._draw("characters/_controls.html")

    def _draw(self, template: str) -> str:
        return render_to_string(template, {"card": self, **self.addresses})

    @property
    def is_empty_handed(self) -> bool:
        return not self.party.stacks.on(self.id)

    @cached_property
    def editable(self) -> bool:
        return permissions.may_edit(self.party, self.carrier)

    @cached_property
    def report(self) -> report.Report:
        return report.report(self.party.rules, self.party.march.burden(self.id))

    @property
    def sum(self) -> list[tuple[str, list[str]]]:
        return report.the_sum(self.party.rules, self.party.march.burden(self.id))

    @cached_property
    def pace(self) -> str:
        if self.carrier.fallen:
            return self.carrier.state
        return self.party.rules.pace(self.party.march.feet_of(self.id))

    @property
    def reason(self) -> str:
        bearers = self._names(self.carrier.bearer_ids)
        if self.carrier.fallen:
            return f"Carried by {bearers}" if bearers else "Nobody carries them"
        if bearers:
            return f"Riding {bearers}. On foot {self.report.pace}. {self.report.reason}"
        return self.report.reason

    @property
    def about(self) -> str:
        return capfirst(" · ".join(filter(None, self._about())))

    @cached_property
    def inventories(self) -> list[Inventory]:
        rows = stacks.rows(self.party, self.carrier, self.addresses["do"], taking=self.taking)
        if not self.carrier.is_person:
            return [Inventory(self.name, str(self.carrier.pack), rows[Zone.PACKED])]
        return [Inventory(z.capitalize(), str(Place(self.id, z)), rows[z]) for z in Zone]

    def _about(self) -> Iterator[str]:
        party, carrier = self.party, self.carrier
        master = self._names((carrier.master_id,))
        if carrier.is_person:
            yield from (carrier.calling, f"STR {carrier.strength}")
            yield f"carries +{carrier.bonus}" if carrier.bonus else ""
            if carrier.kind == Kind.RETAINER:
                yield f"{master}’s retainer" if master else "retainer"
        elif carrier.kind in TRANSPORT:
            kind = party.catalogue.kinds[carrier.species].name
            yield f"{master}’s {kind}" if master else kind
            yield f"pulls {self._names((carrier.hitched_to_id,))}" if carrier.hitched_to_id else ""
        else:
            yield "cache" if carrier.kind == Kind.PILE and carrier.left_behind else carrier.kind
        if aboard := [other.name for other in party.march.aboard(self.id)]:
            yield f"carrying {listed(aboard)}"
        yield "hidden from the players" if carrier.hidden else ""
        yield "retired" if carrier.retired else "left behind" if carrier.left_behind else ""

    def _names(self, ids: tuple[str | None, ...]) -> str:
        return listed(self.party.carriers[each].name for each in ids if each)
