"""Numbers in a list: counts, lengths, bonuses and sums of money."""

import re
from decimal import Decimal
from math import ceil
from typing import NamedTuple

_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen twenty"
_SPELT = {word: n for n, word in enumerate(f"{_ONES} {_TEENS}".split(), 1)}
_SPELT |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80}
_SPELT |= {"ninety": 90, "half": 1}
_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000}
_WORD = "|".join(sorted({*_SPELT, *_TIMES} - {"half", "k"}, key=lambda word: (-len(word), word)))

# A space groups thousands in "1 200 sp", but not in "2 100 gp gems".
_GROUPED = r"[0-9]{1,3}(?:(?:[,.'][0-9]{3}){1,5}(?![0-9])|(?: [0-9]{3}){1,5}(?=$| ?[a-z]++(?! \w)))"
DIGITS = rf"(?:{_GROUPED}|[0-9]{{1,18}}+)(?:[.,][0-9]{{1,6}}+)?(?:k\b)?"
NUMBER = rf"(?:{DIGITS}|(?:half (?:a )?(?=dozen))?(?:{_WORD})(?:[ -](?:{_WORD})){{0,3}}\b)"
COIN = r"(?:[pgesc]\.?p|platinum|gold|electrum|silver|copper)s?\b(?: (?:piece|coin)s?\b)?"
MONEY = rf"(?P<sum>{DIGITS}) ?(?P<coin>{COIN})\.?"

BONUS = re.compile(r"(?:\+ ?|(?<!\S)[-−–])[0-9](?![0-9]|[.,][0-9]| ?[pgesc]p\b)", re.I)
LENGTH = re.compile(
    rf"(?<![\w.,])({NUMBER})[ -]?(?:['’\u2032](?![0-9])|(?:ft|foot|feet)\b\.?)(?: long\b| of\b)?",
    re.I,
)
_SPAN = r"(?: ?(?P<span>days?|weeks?|wks?)\b['’]?s?(?: worth\b)?)"
_LEADING = re.compile(
    rf"(?:[x×] ?)?(?P<n>{NUMBER}|an?\b(?! (?:dozen|hundred|thousand))|(?=week))"
    rf"(?:{_SPAN}| ?(?:×|[x*](?= ))|(?= |[a-z]{{3}}|[pgesc]\.?p)(?![ -](?:handed|h)\b))"
    r" ?(?:of )?(?P<rest>.+)",
    re.I,
)
_TRAILING = re.compile(
    rf"(?:(?P<times>(?: x|[×*]) ?)| |x|(?<=[pgesc]p))(?P<n>{DIGITS})"
    rf"(?: ?/ ?[0-9]+)?(?:{_SPAN}|(?P<by> ?[x×]))?$",
    re.I,
)
_ALONE = re.compile(
    rf"(?:(?:qty|quantity|count):? ?|[x×] ?|(?:quiver|case|bundle|pack|set|box|bag|pouch) of )?"
    rf"(?P<n>{NUMBER})(?:(?: ?/ ?| of )[0-9]+)?(?:{_SPAN}| ?[x×]"
    r"| (?:flask|vial|bottle|bunch|piece|pc|set|pair|coil)e?s?)?(?: (?:left|remaining))?",
    re.I,
)


class Count(NamedTuple):
    units: int
    days: bool = False
    guess: str = ""


def number(text: str) -> Decimal:
    """The value of something that matches NUMBER. Three digits after a mark are thousands."""
    text = re.sub(r"(?<=[0-9])[,.' ](?=[0-9]{3}(?![0-9]))", "", text.casefold())
    total = Decimal(0)
    for part in re.findall(r"[0-9.]+|[a-z]+", text.replace(",", ".")):
        if part in _TIMES:
            total = (total or Decimal(1)) * _TIMES[part]
        else:
            total += Decimal(part) if part[0].isdigit() else _SPELT.get(part, 0)
    return total / 2 if text.startswith("half") else total


def leading_count(text: str) -> tuple[Count | None, str]:
    """The count and the rest of "6 torches", "6x torch" or "a week of rations"."""
    text = re.sub(r"^an? (?=(?:dozen|hundred|thousand) )", "", text, flags=re.I)
    found = _LEADING.fullmatch(text)
    if not found or LENGTH.match(text) or not (found["n"] or found["span"]):
        return None, text
    return _count(found), found["rest"]


def trailing_count(text: str) -> tuple[Count | None, str, bool]:
    """The count and the rest of "torch x6" or "GP 12", and whether it is surely a count."""
    found = _TRAILING.search(text)
    if not found or not found.start():
        return None, text, False
    return _count(found), text[: found.start()].strip(), any(found.group("times", "by", "span"))


def lone_count(text: str) -> Count | None:
    """As in "6", "x3", "7 days", "13/20", "quiver of 20"."""
    found = _ALONE.fullmatch(text)
    return _count(found) if found else None


def without_exponent(text: str) -> str:
    """A spreadsheet may save 12 as "1.2E+01"."""
    if not re.fullmatch(r"[0-9](?:[.,][0-9]{1,15})?e[-+]?[01]?[0-9]", text, re.I):
        return text
    return f"{Decimal(text.replace(',', '.')):.2f}".removesuffix(".00")


def _count(found: re.Match[str]) -> Count:
    written, span = found["n"], (found["span"] or "").lower()
    amount = Decimal(1) if written.lower() in ("", "a", "an") else number(written)
    amount *= 7 if span.startswith("w") else 1
    doubtful = amount % 1 or re.search(r"[0-9][. ][0-9]{3}", written)
    guess = f"Took {written} as {ceil(amount):,}." if doubtful else ""
    return Count(ceil(amount), bool(span), guess)


def gold(hundredths: int) -> str:
    return f"{Decimal(hundredths) / 100:,f} gp"
