from collections.abc import Mapping
from typing import Any, ClassVar

from django.db import models

from campaign.ids import ID_LENGTH, new_id


class Recorded(models.Model):
    """A row whose changes are written to the ledger, and can be undone."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)

    # What `effects.reverse` needs to know about the fields.
    watched: ClassVar[frozenset[str]] = frozenset()  # must be as a change left them, changed or not
    counts: ClassVar[frozenset[str]] = frozenset()  # changed alone, they are undone by arithmetic
    incidental: ClassVar[frozenset[str]] = frozenset()  # never stand in an undo's way

    class Meta:
        abstract = True

    @classmethod
    def is_used_up(cls, fields: Mapping[str, Any]) -> bool:
        """Whether an undo's arithmetic has left nothing of the row."""
        return False

    @classmethod
    def holds_together(cls, fields: Mapping[str, Any]) -> bool:
        """Whether the counts are still possible after an undo's arithmetic."""
        return all(fields[name] >= 0 for name in cls.counts)
