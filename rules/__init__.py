"""Frozen values in; load, movement and the reasons for them out."""
