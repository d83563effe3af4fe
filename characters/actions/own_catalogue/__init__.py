"""The GM's changes to their own campaign's catalogue."""

from characters.actions.own_catalogue import changing, inventing  # noqa: F401
