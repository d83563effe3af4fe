from gear.models.own import OwnEntry
from gear.models.shared import (
    Bundle,
    Capacity,
    Cost,
    FreeRide,
    Installed,
    Item,
    Kind,
    Kit,
    KitLine,
    SharedEntry,
)

__all__ = [
    "Bundle",
    "Capacity",
    "Cost",
    "FreeRide",
    "Installed",
    "Item",
    "Kind",
    "Kit",
    "KitLine",
    "OwnEntry",
    "SharedEntry",
]
