"""The shared catalogue as a spreadsheet: a sheet for each section, and a row for each entry."""

from gear.spreadsheets.cells import rows_of
from gear.spreadsheets.importing import Plan, plan

__all__ = ["Plan", "plan", "rows_of"]
