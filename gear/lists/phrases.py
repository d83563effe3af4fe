"""Read a line of gear: where one thing ends and the next begins, and what is inside what."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain

from gear.catalogue import Catalogue
from gear.limits import MOST_DEPTH, MOST_STACKS
from gear.lists.counts import BONUS, COIN, DIGITS, LENGTH, leading_count, lone_count
from gear.lists.drafts import TOO_DEEP, TOO_MANY, Draft
from gear.lists.names import ADJECTIVES, PACKAGING, WARES, names_in
from gear.lists.remarks import PRICE, is_remark
from gear.lists.things import COMMA, NOT_IN_CATALOGUE, ThingReader, take_as
from gear.lists.values import Unreadable
from gear.lists.words import brief, is_nothing, mask, partition, split, unquote, word_set, words
from rules.things import Role

LONGEST_PHRASE = 5_000
MOST_MARKS = 60  # of punctuation and joining words in one phrase; past that it is prose

COLON = re.compile(r": ?| [-–—=]+ |—|,? (?:containing|contains|holding(?= \w)):? ", re.I)
_SEMICOLON = re.compile(r";|(?<=[a-z\0]{3})\. (?=[A-Z])")
_AND = re.compile(r" (?:and|&|plus|\+(?! [0-9](?: |$)(?![a-z]))|/) ", re.I)
_WITH = re.compile(r" (?:(?:full of|filled with|with|of)\b(?! [0-9]+ charges)|w/)", re.I)
_IN = re.compile(r" (?:in|inside) (?:the |my )?", re.I)
_PURSES = (
    re.compile(rf"({DIGITS} ?{COIN})[ /]*", re.I),
    re.compile(rf"({COIN}:? ?{DIGITS})[ /]*", re.I),
)
_NOT_CONTENTS = word_set("holding devouring tricks")
_NO_CONTAINERS = PACKAGING | word_set("pack box stack pile day week")


class Phrases:
    """Reads the gear of one list, and keeps count so as to stop as soon as it is too long."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.names = names_in(catalogue)
        self.stacks = 0

    def spend(self, stacks: int) -> None:
        self.stacks += stacks
        if self.stacks > MOST_STACKS:
            raise Unreadable(TOO_MANY)

    def line(self, text: str, depth: int = 0) -> list[Draft]:
        if depth > MOST_DEPTH:
            raise Unreadable(TOO_DEEP)
        drafts: list[Draft] = []
        for clause in split(text, _SEMICOLON):
            for phrase in self._phrases(clause):
                found = self._phrase(phrase, depth)
                if not depth:
                    self.spend(sum(draft.stacks for draft in found))
                drafts += found
        return drafts

    def thing(self, text: str) -> Draft:
        """The first thing in a short text, to see what it is."""
        text = text[:LONGEST_PHRASE]
        return ThingReader(text, self.catalogue).read(text)

    def glance(self, text: str) -> list[Draft]:
        """The first few things on a line, to see whether it is gear at all."""
        try:
            return Phrases(self.catalogue).line(text[:120])
        except Unreadable:
            return []

    def is_gear(self, text: str) -> bool:
        """Whether the line has something that is in the catalogue beyond doubt."""
        return any(draft.item and not draft.guesses for draft in self.glance(text))

    def cell(self, text: str) -> list[Draft]:
        """A cell names one thing, unless it plainly names several: "Stakes (3) and mallet"."""
        before = self.stacks
        drafts = self.line(text)
        if len(drafts) == 1 or (drafts and all(draft.item for draft in drafts)):
            return drafts
        self.stacks = before
        self.spend(1)
        return [Draft(text, name=text or "?", guesses=[NOT_IN_CATALOGUE])]

    def literal(self, name: str, like: str) -> Draft:
        self.spend(1)
        draft = Draft(name)
        take_as(draft, unquote(name), "" if like.casefold() == "custom" else like, self.names)
        return draft

    def _phrases(self, clause: str) -> Iterator[str]:
        """Commas part things, except in "sack, large" and after "backpack:"."""
        phrase, joined, gathering = "", 0, False
        for part in split(clause, COMMA):
            if len(phrase) + len(part) > LONGEST_PHRASE and (gathering or not phrase):
                raise Unreadable(f"{brief(phrase or part)} is too long: put one thing on a line.")
            if gathering:
                phrase += f", {part}"
            elif phrase and joined < 4 and (longer := self._joined(phrase, part)):
                phrase, joined = longer, joined + 1
            else:
                yield from filter(None, [phrase])
                phrase, joined = re.sub(r"^(?:and|&) ", "", part[:LONGEST_PHRASE], flags=re.I), 0
                head, colon, _ = partition(phrase, COLON)
                gathering = bool(colon) and self.thing(head).is_container
        yield from filter(None, [phrase])

    def _joined(self, phrase: str, part: str) -> str:
        """The phrase with the part after its comma, if that only says more about it."""
        if len(part) > 200:
            return ""
        if lone_count(phrase):
            return f"{phrase} {part}"
        said = words(LENGTH.sub(" ", mask(part)))
        if is_remark(part, self.catalogue) or re.match(r"[-+][0-9](?: vs| against|$)", part):
            return f"{phrase} ({part})"
        describes = set(said) <= ADJECTIVES - WARES and not re.search(r'["“]|^\W*$', part)
        both = (*said, *words(mask(leading_count(phrase)[1])))
        pair = said and any(map(self.names.items.any_order, (both, (*both, "of"))))
        if not (pair or describes or ":" in phrase):
            return ""
        first, second = self.thing(partition(phrase, COLON)[0]), self.thing(part)
        if pair and not (first.item and second.item and second.role is not Role.COIN):
            return f"{phrase} {part}"
        if second.item and (second.role is not Role.COIN or second.counted):
            return ""
        if partition(phrase, COLON)[2] and first.item and not first.counted and not second.counted:
            remark = partition(phrase, COLON)[2]
            return "" if is_remark(remark, self.catalogue) else f"{phrase}, {part}"
        return f"{phrase} ({part})" if describes else ""

    def _phrase(self, text: str, depth: int) -> list[Draft]:
        masked = mask(text)
        if len(re.findall(r"[(\[&+/:]| (?:and|with|of|in|plus) ", text, re.I)) > MOST_MARKS and (
            '"' not in text
        ):
            return [Draft(text, name=text, guesses=[NOT_IN_CATALOGUE])]
        for purse in _PURSES:
            if not purse.sub("", text) and len(sums := purse.findall(text)) > 1:
                return [draft for money in sums for draft in self._phrase(money, depth)]
        head, colon, rest = partition(text, COLON)
        if colon and head:
            return self._labelled(text, head, rest, depth)
        if self.names.exact(words(leading_count(masked)[1])) and not BONUS.search(masked):
            return self._single(text, depth)
        return self._pair(text, depth) or self._holding(text, depth) or self._single(text, depth)

    def _labelled(self, text: str, head: str, rest: str, depth: int) -> list[Draft]:
        holder = self.thing(head)
        if holder.is_container and rest and not is_remark(rest, self.catalogue):
            return self._fill(self._single(head, depth), rest, depth)
        drafts = self._single(head, depth, rest)
        drafts[0].source = text
        if words(rest) and is_nothing(rest) and words(rest) != ("empty",):  # "Shield: none"
            drafts[0].recount(0)
        return drafts

    def _pair(self, text: str, depth: int) -> list[Draft]:
        """ "Sword and shield" are two things; "bread and cheese" and "red and blue ring" one."""
        first, joint, second = partition(text, _AND)
        if not joint or not first or set(words(first)) <= ADJECTIVES - {"leather"}:
            return []
        holder, link, _ = partition(first, _WITH)
        if link and self.thing(holder).is_container and link.lower() != " of":
            return []
        parts = list(split(text, _AND))[:MOST_MARKS]
        known = [bool(self.thing(part).item or leading_count(part)[0]) for part in parts]
        if not any(known[1:] if link else known):
            return []
        return [*self._phrase(first, depth), *self._rest(second, depth)]

    def _rest(self, text: str, depth: int) -> list[Draft]:
        if len(list(split(text, _AND))) > MOST_MARKS:
            raise Unreadable(f"{brief(text)} is too long: put one thing on a line.")
        return self._phrase(text, depth) if text else []

    def _holding(self, text: str, depth: int) -> list[Draft]:
        inside, link, holder = partition(text, _IN)
        if not (link and inside and self.thing(holder).is_container):
            holder, link, inside = partition(text, _WITH)
        elif not leading_count(holder)[0]:  # "in a chest" is a new one, "in the chest" is not
            drafts = self.line(inside, depth + 1)
            for draft in drafts:
                draft.source, draft.where = text, f"in {holder}"
            return drafts
        if not (link and holder and inside) or set(words(mask(inside))) & _NOT_CONTENTS:
            return []
        count, noun = leading_count(holder)
        counted = bool(leading_count(inside)[0])
        if link.lower() == " of" and set(words(noun)) <= _NO_CONTAINERS and counted:
            drafts = self.line(inside, depth + 1)
            for draft in drafts:
                draft.quantity *= count.units if count else 1
                draft.source = text
            return drafts
        first = self.thing(holder)
        other = self.thing(partition(inside, _AND)[0])
        if first.is_container or (
            (other.item or counted) if link.lower() != " of" else (other.item and counted)
        ):
            return self._fill(self._single(holder, depth), inside, depth)
        return []

    def _single(self, text: str, depth: int, said_after: str = "") -> list[Draft]:
        reader = ThingReader(text, self.catalogue)
        draft = reader.read(text, said_after)
        if draft.is_container and reader.remarks.bulk and "coin" in reader.remarks.bulk[0].lower():
            reader.others.append(reader.remarks.bulk[0])
            reader.remarks.bulk = None
        things = [other for other in reader.others if self._is_gear(other, draft)]
        if draft.is_container and things:
            things = reader.others
        for other in reader.others:
            if other not in things and not reader.take_price(other):
                draft.notes.append(other)
        reader.remarks.settle()
        return self._fill([draft], ", ".join(things), depth) if things else [draft]

    def _is_gear(self, remark: str, about: Draft) -> bool:
        """Whether a remark names other things, as in "bow (20 arrows)" or "sack (rope)"."""
        if price := PRICE.fullmatch(remark):
            cost = about.item.price if about.item else None
            if (
                cost
                and about.is_container
                and words(remark) in (words(f"{cost} gp"), (f"{cost}gp",))
            ):
                about.guesses.append(f"Took {price[0]} as its price.")
                return False
            return about.is_container or about.role is Role.COIN
        if set(words(remark)) <= ADJECTIVES or words(remark)[:1] == ("hold",):
            return False
        remark = re.sub(r"^(?:with|w/|and|contains|containing) ", "", remark, flags=re.I)
        counted = bool(leading_count(remark)[0])
        return bool(self.thing(remark).item) and (counted or about.is_container)

    def _fill(self, holders: list[Draft], text: str, depth: int) -> list[Draft]:
        """Put things in the first of the drafts, or beside it if it is no container."""
        holder = holders[0]
        text = re.sub(r"^(?:with|w/|and|contains|containing) ", "", text, flags=re.I)
        if is_nothing(text):
            return holders
        contents = self.line(re.sub(r" each$", "", text), depth + 1)
        if not holder.is_container:
            return [*holders, *contents]
        holder.contents += contents
        copies = holder.quantity - 1
        if copies > 0 and not re.search(r"(?:total|in all)$", text):
            if self.stacks + holder.stacks * holder.quantity > MOST_STACKS or depth:
                return holders
            holder.quantity = 1
            holder.guesses += [] if text.endswith("each") else ["Took each to hold this much."]
            return list(chain(holders, (deepcopy(holder) for _ in range(copies))))
        return holders
