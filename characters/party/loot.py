"""Which units of a stack are loot: `found` until their XP is counted, `unshared` until split.

Coins from a pile merge with anyone's own, so both are counts within the stack.
"""

import re
from typing import NamedTuple

from characters.party.party import Party
from characters.party.rows import StackRow
from rules.things import Role

PLAIN_TREASURE = frozenset({Role.COIN, Role.VALUABLE, Role.GEAR})
SOUNDS_MAGICAL = re.compile(r"magic|\+\d|\b(ring|amulet|medallion) of\b", re.IGNORECASE)


class Loot(NamedTuple):
    """Units of a stack or, in a trade, their worth."""

    found: int = 0
    unshared: int = 0

    @classmethod
    def within(cls, stack: StackRow) -> "Loot":
        return cls(stack.found, stack.unshared)

    def plus(self, other: "Loot", times: int = 1) -> "Loot":
        return Loot(self.found + other.found * times, self.unshared + other.unshared * times)

    def at_most(self, units: int) -> "Loot":
        return Loot(min(self.found, units), min(self.unshared, units))

    def mark(self, stack: StackRow, quantity: int) -> StackRow:
        return stack._replace(quantity=quantity, found=self.found, unshared=self.unshared)


def as_found(party: Party, stack: StackRow) -> StackRow:
    """A stack new on a pile. Magic earns no XP; where this guesses wrong, the GM can say so."""
    words = f"{stack.name} {stack.true_name} {stack.note}"
    magical = stack.charges is not None or SOUNDS_MAGICAL.search(words)
    earns_xp = party.gear(stack).role in PLAIN_TREASURE and not magical
    return Loot(stack.quantity if earns_xp else 0, stack.quantity).mark(stack, stack.quantity)
