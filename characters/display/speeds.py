"""The party's speed, and how a change would alter everyone's."""

from typing import NamedTuple

from characters.party import Party
from characters.words import listed
from rules import report
from rules.carriers import Place
from rules.march import March


class PartySpeed(NamedTuple):
    pace: str
    setters: str = ""
    reasons: tuple[str, ...] = ()
    on_foot: str = ""


class Shift(NamedTuple):
    name: str
    before: str
    after: str
    load: str = ""


def party_pace(march: March) -> str:
    return "none" if march.feet is None else march.rules.pace(march.feet)


def party_speed(march: March) -> PartySpeed:
    rules, slowest, walking = march.rules, march.slowest, march.on_foot()
    everyone = len(slowest) == len(march.walking) > 1
    return PartySpeed(
        party_pace(march),
        setters="everyone" if everyone else listed((carrier.name for carrier in slowest), most=4),
        reasons=tuple(
            (f"{carrier.name}: " if len(slowest) > 1 else "")
            + report.report(rules, march.burden(carrier.id)).reason
            for carrier in slowest[:3]
        ),
        on_foot=party_pace(walking) if walking else "",
    )


def shifts(party: Party, before: March) -> list[Shift]:
    """Those whom a change touches or slows, and the party. New rules touch everyone."""
    after, touched = party.march, {carrier.id for carrier in party.touched()}
    everyone = before.rules is not after.rules
    found = []
    for carrier in after.carriers.values():
        if isinstance(carrier.body, Place) or party.carriers[carrier.id].retired:
            continue
        was, now = _pace(before, carrier.id), _pace(after, carrier.id)
        if everyone or was != now or carrier.id in touched:
            load = after.rules.scale.amount(int(after.burden(carrier.id).tally.load))
            found.append(Shift(carrier.name, was, now, load))
    return [*found, Shift("The party", party_pace(before), party_pace(after))] if found else []


def _pace(march: March, carrier_id: str) -> str:
    return march.rules.pace(march.burden(carrier_id).feet) if carrier_id in march.carriers else ""
