"""Everything that can be done to a party. Importing a module registers its actions."""

from characters.actions import (  # noqa: F401
    carriers,
    flight,
    house_rules,
    importing,
    light,
    loot,
    moving,
    own_catalogue,
    planning,
    riding,
    shares,
    stacks,
    town,
    travel,
    undo,
)
from characters.actions.base import ACTIONS, Action

__all__ = ["ACTIONS", "Action"]
