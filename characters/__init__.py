"""Carriers and what they hold, the actions on them, the sheet and the dashboard."""
