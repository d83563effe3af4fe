"""Campaigns, their members, the ledger with its door, and the live stream."""
