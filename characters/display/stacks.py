"""What a stack's row says, and offers to do."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.text import capfirst

from characters.party import StackRow
from gear.catalogue import Catalogue
from rules import money
from rules.things import BAGS, CONTAINERS, FOOD, Gear, Role

USED_UP = frozenset({*FOOD, Role.AMMUNITION})

# The verbs that get a button on the row itself: (verb, action, text, name for screen readers).
TAPS = (
    ("take", "take", "Take", "Take {}"),
    ("light", "light", "Light", "Light {}"),
    ("flee", "drop", "Drop", "Drop {}"),
    ("spend-charge", "spend-charge", "Use", "Use a charge: {}"),
    ("use", "use", "−1", "−1: use one of {}"),
)


class Setting(NamedTuple):
    """All that a row's markup depends on, besides the stack."""

    catalogue: Catalogue
    do: str  # the address that actions are under
    movable: bool
    alterable: bool
    on_a_person: bool
    on_the_floor: bool
    takeable: bool  # loot, seen from a sheet that can take it
    is_gm: bool


def describe(setting: Setting, stack: StackRow, owner: str, filled: int) -> dict[str, Any]:
    catalogue = setting.catalogue
    gear, entry = catalogue.gear_of(stack), catalogue.items.get(stack.item)
    count = f"×{stack.quantity:,}" if stack.quantity > 1 else ""
    if gear.role is Role.COIN and not stack.name:
        count = catalogue.phrase(stack.item, stack.quantity)
    elif entry and entry.unit:
        count = f"{stack.quantity:,} {entry.unit}{'s' if stack.quantity > 1 else ''}"
    title = capfirst(stack.name or (entry.title(stack.quantity) if entry else stack.item))
    verbs = _verbs(setting, stack, gear) if setting.movable else []
    return {
        "stack": stack,
        "title": title,
        "count": count,
        "remarks": " · ".join(_remarks(catalogue, stack, gear, owner, filled)),
        "cost": _cost(catalogue, stack, gear),
        "verbs": verbs,
        "taps": [(s, text, label.format(title)) for v, s, text, label in TAPS if v in verbs],
        "is_container": gear.role in CONTAINERS,
        "do": setting.do,
    }


def _remarks(
    catalogue: Catalogue, stack: StackRow, gear: Gear, owner: str, filled: int
) -> Iterator[str]:
    if stack.turns:
        turns = f"{stack.turns} turn{'s' if stack.turns > 1 else ''} left"
        yield f"burning, {turns}" if stack.lit else turns
    if stack.true_name:
        yield f"really {stack.true_name}"
    if stack.value is not None:
        yield money.in_gold(stack.value) + (" each" if stack.quantity > 1 else "")
    if stack.charges is not None:
        yield f"{stack.charges:,} charge{'' if stack.charges == 1 else 's'}"
    if gear.bulky:
        yield "bulky"
    if gear.holds:
        most = catalogue.scale.amount(gear.holds)
        yield f"overfull: {filled:,} of {most}" if filled > gear.holds else f"holds {most}"
    if owner:
        yield f"{owner}’s"
    if stack.pinned:
        yield "pinned"
    if stack.note:
        yield stack.note


def _cost(catalogue: Catalogue, stack: StackRow, gear: Gear) -> str:
    """What the stack counts, where that depends on nothing else. The sum has the rest."""
    may_be_free = any(gear.key in ride.guests for ride in catalogue.rules.free_rides)
    if gear.bundle or may_be_free or gear.size_in_use is not None or not gear.size:
        return ""
    return catalogue.scale.amount(gear.size * stack.quantity)


def _verbs(setting: Setting, stack: StackRow, gear: Gear) -> list[str]:
    """What can be done with it, besides moving it."""
    entry = setting.catalogue.items.get(stack.item)
    in_hand, burns = not setting.on_the_floor, bool(entry and entry.burns)
    is_coin, is_container = gear.role is Role.COIN, gear.role in CONTAINERS
    is_counted = (stack.quantity > 1 or gear.role in USED_UP) and not (is_coin or is_container)
    usable = setting.alterable or setting.on_a_person
    can = {
        "consume": usable,
        "pin": not stack.pinned,
        "unpin": stack.pinned,
        "alter": setting.alterable,
        "identify": setting.is_gm and stack.true_name,
        "take": setting.takeable,
        "adjust": in_hand and is_coin and setting.alterable,
        "use": usable and in_hand and is_counted and not stack.charges,
        "spend-charge": usable and in_hand and stack.charges,
        "drop": in_hand and is_container,
        "flee": setting.on_a_person and gear.role in BAGS,
        "light": in_hand and burns and not stack.lit,
        "snuff": stack.lit,
        "refill": in_hand and stack.lit and entry and entry.fuel,
    }
    return [verb for verb, possible in can.items() if possible]
