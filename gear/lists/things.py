"""Read one thing: its count, its name, and what is said about it."""

import re
from math import prod

from gear.catalogue import Catalogue
from gear.entries import ItemEntry
from gear.lists.counts import BONUS, LENGTH, MONEY, Count, leading_count, number, trailing_count
from gear.lists.drafts import Draft
from gear.lists.names import ADJECTIVES, PACKAGING, Match, Names, names_in
from gear.lists.remarks import INLINE, PRICE, Remarks
from gear.lists.words import asides, capital, is_quoted, mask, plain_words, split, unquote, words
from rules.things import ARMOUR, Role

# The comma in "1,200 sp" or "12,5 gp" is part of the number.
COMMA = re.compile(r"[;•·]|(?<![0-9]),|,(?![0-9])")
NOT_IN_CATALOGUE = "Not in the catalogue."
_CHARGED = re.compile(r"(?:wand|rod|staff) of ", re.I)
_PRICED = re.compile(rf"^{MONEY} (?=\w)(?!piece|coin|in |on |each)", re.I)
_PRICED_LAST = re.compile(rf" (?={MONEY}(?: each)?$)", re.I)


class ThingReader:
    """Fills in a draft. Remarks that may be other things, or contents, are left in `others`."""

    def __init__(self, text: str, catalogue: Catalogue) -> None:
        self.names = names_in(catalogue)
        self.catalogue = catalogue
        self.draft = Draft(text)
        self.remarks = Remarks(self.draft, catalogue)
        self.others = self.remarks.others
        self.feet = 0
        self.led = False  # by a count

    def read(self, text: str, said_after: str = "") -> Draft:
        name = self._without_count(self._without_remarks(text, said_after))
        quoted = is_quoted(name)
        name = unquote(name) if quoted else name.strip(" .:-–—") or text
        if self.remarks.like is not None:
            take_as(self.draft, name, self.remarks.like, self.names)
        else:
            self._identify(name)
        self.draft.name = self.draft.name if self.draft.name.strip() or self.draft.item else text
        self._count(name)
        return self.draft

    def _without_remarks(self, text: str, said_after: str) -> str:
        kept, remarks, at = [], [], 0
        for start, end in asides(text):
            if text[start] in "([":
                kept.append(text[at:start])
                remarks += split(text[start + 1 : end - 1], COMMA)
                at = end
        name = " ".join(" ".join([*kept, text[at:]]).split())
        name, *inline = list(split(name, INLINE)) or [""]
        for remark in (*inline, *remarks, *split(said_after, COMMA)):
            if BONUS.match(remark) or LENGTH.fullmatch(remark):
                name = f"{name} {remark}" if not is_quoted(name) else name
            else:
                self.remarks.add(remark)
        return name

    def _without_count(self, name: str) -> str:
        if self.names.items.exact(words(name)) and not is_quoted(name) and '"' not in name:
            return name
        name = re.sub(r"^(?:the|some|my|and) ", "", name, flags=re.I)
        if not self._priced(name):
            count, name = leading_count(name)
            days, rest = leading_count(name)  # "2 x 7 days of rations"
            name = rest if days and days.days else name
            self.remarks.counts[:0] = filter(None, (count, days if name is rest else None))
            self.led = count is not None
        if priced := self._priced(name):
            self.others.append(priced[0].strip())
            name = name[priced.end() :]
        if found := _PRICED_LAST.search(mask(name)):
            self.others.append(name[found.end() :])
            name = name[: found.start()]
        count, rest, sure = trailing_count(name)
        if count and (sure or self.names.exact(words(rest))) and not BONUS.search(name[-3:]):
            self.remarks.counts.append(count)
            return rest
        return name

    def _priced(self, name: str) -> re.Match[str] | None:
        """ "50 gp gem" is one gem, but "50 gold rings" are fifty."""
        found = _PRICED.match(name)
        return found if found and len(found["coin"]) <= len("g.p") else None

    def _identify(self, name: str) -> None:
        match = self._qualified(name) or self._measured(name) or self._explained(name)
        self.others[:] = [other for other in self.others if not set(words(other)) <= PACKAGING]
        if not match:
            self.draft.name = name
            self.draft.guesses.append(NOT_IN_CATALOGUE)
            return
        self.draft.item, self.draft.name = match.item, match.name
        self.others[:] = [other for other in self.others if words(other) != (match.item.key,)]
        if not match.sure or words(name) in (("coin",), ("stone",)):
            self.draft.guesses.append(f"Counted as {match.item.name}.")

    def _qualified(self, name: str) -> Match | None:
        """ "Sack (large)" and "Rations (iron)" are other entries than "sack" and "rations"."""
        for other in self.others:
            said = words(f"{other} {name}")
            alone = set(words(other)) <= ADJECTIVES or not self.names.exact(words(other))
            if (alone or not self.names.match(name)) and self.names.items.any_order(said):
                self.others.remove(other)
                return self.names.exact(said)
        return None

    def _measured(self, name: str) -> Match | None:
        """ "50' rope" is the catalogue's rope, "100' rope" two of them, "10' chain" no armour."""
        length = LENGTH.search(name)
        if not length:
            return self.names.match(name)
        match = self.names.match(" ".join(LENGTH.sub(" ", name).split()))
        if not match or match.item.role in ARMOUR:
            return None
        self.feet, usual = int(number(length[1])), _feet(match.item)
        if usual and self.feet > usual and self.feet % usual == 0:
            self.remarks.counts.append(Count(self.feet // usual, days=True))
            return match._replace(sure=False)
        return match if self.feet == usual else match._replace(name=name)

    def _explained(self, name: str) -> Match | None:
        """ "Sting (short sword)"."""
        for other in self.others:
            match = None if set(words(other)) <= ADJECTIVES else self.names.exact(words(other))
            if match and match.item.role is Role.WEAPON:
                self.others.remove(other)
                return Match(match.item, name, sure=False)
        return None

    def _count(self, name: str) -> None:
        draft, item, counts = self.draft, self.draft.item, self.remarks.counts
        plain = [count for count in counts if not count.days and count.units != 1]
        if plain and not self.led and item and item.role is Role.MAGIC and _CHARGED.match(name):
            draft.charges = plain[0].units
            draft.guesses.append(f"Took {draft.charges:,} as its charges.")
            return
        if len(plain) > 1 and not (item and item.lot > 1):
            draft.notes += (f"{count.units:,}" for count in plain[1:])
            draft.doubts.append(f"Took {plain[0].units:,} as the count.")
            counts = plain = plain[:1]
        draft.quantity = prod(count.units for count in counts[:4])
        draft.counted = bool(counts)
        draft.doubts += [count.guess for count in counts]
        if len(plain) > 1:
            draft.doubts.append(f"Multiplied the numbers to make {draft.quantity:,}.")
        if item and self.remarks.like is None:
            self._doubt(item, name)

    def _doubt(self, item: ItemEntry, name: str) -> None:
        draft, counted = self.draft, bool(self.remarks.counts)
        typed, noun = plain_words(name), words(item.name)[-1:]
        plural = typed[-1:] != list(words(name)[-1:]) and typed[-1].endswith("s")
        if not counted and item.lot > 1 and (plural or (item.unit and words(name)[-1:] != noun)):
            draft.quantity = item.lot
        elif not counted and (item.role is Role.COIN or (plural and _is_plural(name, item))):
            draft.doubts.append("No count is given: took 1.")
        elif counted and not self.feet and not plural and draft.quantity == _feet(item) > 0:
            draft.doubts.append(f"Took {draft.quantity} as its length.")
            draft.quantity = 1
        elif not plural and draft.quantity > _usual_most(item) and "suit" not in words(name):
            draft.doubts.append(f"Check the count of {draft.quantity:,}.")
        if draft.name and item.plural and draft.quantity > 1:
            draft.name = _singular(draft.name, item)

    def take_price(self, remark: str) -> bool:
        """A bare sum of money, as in "gem (50 gp)", is what the thing is worth."""
        if self.remarks.price or not (found := PRICE.fullmatch(remark)):
            return False
        self.remarks.price = found
        return True


def take_as(draft: Draft, name: str, like: str, names: Names) -> None:
    """Take the name as it stands, for a thing that is said to count as `like`."""
    draft.item, draft.literal = names.entry(like) if like else None, True
    draft.name = "" if draft.item and name in (draft.item.name, capital(draft.item.name)) else name
    if like and not draft.item:
        draft.guesses.append(NOT_IN_CATALOGUE)


def _feet(item: ItemEntry) -> int:
    length = LENGTH.search(item.name)
    return int(number(length[1])) if length else 0


def _is_plural(name: str, item: ItemEntry) -> bool:
    return name.casefold() == item.plural.casefold() != item.name.casefold()


def _usual_most(item: ItemEntry) -> float:
    """Past this, a number by a singular name is more likely an armour class or a price."""
    if item.role in ARMOUR or item.role is Role.SHIELD:
        return 1
    return 9 if item.role is Role.WEAPON else float("inf")


def _singular(name: str, item: ItemEntry) -> str:
    """ "Potions of healing" as one of them."""
    one, many = item.name.split()[-1], item.plural.split()[-1]
    return re.sub(rf"\b{re.escape(many)}\b", lambda was: was[0][0] + one[1:], name, flags=re.I)
