"""What those who set the pace could stow or drop."""

from collections.abc import Collection

from rules.march import March
from rules.quartermaster.effort import Clock
from rules.report import report


def advice(march: March, pinned: Collection[str], clock: Clock) -> tuple[str, ...]:
    return tuple(
        f"{carrier.name} sets the pace. {report(march.rules, march.burden(carrier.id)).reason}."
        for carrier in march.slowest
    )
