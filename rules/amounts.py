"""Whole numbers that may not be known yet.

The rules do their sums with the functions here. Given plain integers they return plain integers.
Given an `Unknown` they return a formula, which the planner hands to its solver, so the rules that
weigh a sheet are the very ones that bound a plan.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias


class Formula:
    """A number that depends on an `Unknown`."""

    def __add__(self, other: Amount) -> Amount:
        return Sum(((1, self), (1, other)))

    __radd__ = __add__

    def __sub__(self, other: Amount) -> Amount:
        return Sum(((1, self), (-1, other)))

    def __rsub__(self, other: Amount) -> Amount:
        return Sum(((-1, self), (1, other)))

    def __mul__(self, factor: int) -> Amount:
        return Sum(((factor, self),)) if factor else 0

    __rmul__ = __mul__

    def __floordiv__(self, divisor: int) -> Amount:
        return Quotient(self, divisor)

    def __int__(self) -> int:
        raise TypeError("This amount is not known yet.")

    def __bool__(self) -> bool:
        raise TypeError("A rule must not branch on an amount; use band() or most().")


Amount: TypeAlias = int | Formula


@dataclass(frozen=True, eq=False)
class Unknown(Formula):
    """A whole number from 0 to `limit`, for the planner to choose."""

    limit: int


@dataclass(frozen=True, eq=False)
class Sum(Formula):
    terms: tuple[tuple[int, Amount], ...]  # (factor, amount)


@dataclass(frozen=True, eq=False)
class Quotient(Formula):
    amount: Formula
    divisor: int


@dataclass(frozen=True, eq=False)
class Most(Formula):
    amounts: tuple[Amount, ...]


@dataclass(frozen=True, eq=False)
class Band(Formula):
    amount: Formula
    limits: tuple[int, ...]


def total(amounts: Iterable[Amount]) -> Amount:
    known = 0
    unknown: list[tuple[int, Amount]] = []
    for amount in amounts:
        if isinstance(amount, int):
            known += amount
        else:
            unknown.append((1, amount))
    return Sum((*unknown, (1, known))) if unknown else known


def most(*amounts: Amount) -> Amount:
    known = [amount for amount in amounts if isinstance(amount, int)]
    return max(known) if len(known) == len(amounts) else Most(amounts)


def least(*amounts: Amount) -> Amount:
    return 0 - most(*(0 - amount for amount in amounts))


def band(amount: Amount, limits: tuple[int, ...]) -> Amount:
    """How many of the rising, inclusive `limits` the amount is past."""
    return bisect_left(limits, amount) if isinstance(amount, int) else Band(amount, limits)


def exceeds(amount: Amount, limit: int) -> Amount:
    """1 if the amount is past the limit, else 0."""
    return band(amount, (limit,))


def some(amount: Amount) -> Amount:
    """1 if there is any, else 0."""
    return exceeds(amount, 0)


def divide_up(amount: Amount, divisor: int) -> Amount:
    return (amount + (divisor - 1)) // divisor
