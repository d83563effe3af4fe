"""Gear lists into a party, and a party out as lists."""
