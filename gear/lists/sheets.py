"""Read the lines about one character: a typed list, or a whole sheet."""

import re
from dataclasses import dataclass, field
from itertools import islice, takewhile

from gear.lists.animals import beast_in
from gear.lists.blocks import Entry
from gear.lists.counts import COIN, DIGITS, leading_count, lone_count
from gear.lists.drafts import Draft
from gear.lists.facts import Holder
from gear.lists.headings import Heading, Part, is_figure, without_scores
from gear.lists.lines import Line
from gear.lists.outline import Outline
from gear.lists.party import Party
from gear.lists.rows import read_record
from gear.lists.words import brief, words
from rules.things import Zone

LOOK_AHEAD = 8  # lines, to tell whether a section is gear
_MONEY = re.compile(rf"(?:(?:{COIN}:? ?{DIGITS}|{DIGITS} ?{COIN})[ ,;/]*){{1,5}}", re.I)
_NOTHING = ((), ("none",), ("nothing",), ("empty",), ("n", "a"))


@dataclass
class Section:
    holder: Holder
    zone: Zone | None = None
    is_gear: bool = True
    heading: Line | None = None
    ends_at_gap: bool = False
    lines: int = 0
    outline: Outline = field(default_factory=Outline)


class Sheet:
    def __init__(self, entries: list[Entry], party: Party) -> None:
        self.entries, self.party = entries, party
        self.phrases, self.names = party.phrases, party.names
        self.owner = party.add()
        self.section = Section(self.owner)
        # On a sheet with a place for gear, what comes before it is gear only if plainly so.
        parts = [e.heading for e in entries if e.heading and e.heading.part is Part.GEAR]
        figures = any(is_figure(e.line.text) and not e.facts for e in entries)
        self.wary = any(not heading.zone for heading in parts) and figures

    def read(self) -> None:
        for key, text in (fact for entry in self.entries for fact in entry.facts.items()):
            if not self.owner.learn(key, text, self.names):
                self.party.skipped.append(f"{key}: {text}")
        start = int(self._take_name(self.entries[0]))
        for at in range(start, len(self.entries)):
            entry = self.entries[at]
            if entry.line.after_gap and self.section.lines:
                self._after_gap(at)
            if entry.heading and self._open(entry.heading, at):
                continue
            self.section.lines += 1
            if entry.record and self.section.is_gear:
                read_record(entry.record, self.section.holder, self.party, self.section.zone)
            elif not entry.facts:
                self._line(entry.line)
        beast = beast_in(self.owner.name, self.names)
        if beast and not self.owner.facts.keys() & {"kind", "strength", "calling"}:
            self.owner.become(beast.kind)

    def _take_name(self, first: Entry) -> bool:
        line, heading = first.line, first.heading
        name = heading.title if heading else without_scores(line.text)
        if first.is_part or first.record or is_figure(line.text) or not name or line.bulleted:
            return False
        if (heading and heading.rest) or first.facts.keys() - {"strength"} or len(name) > 120:
            return False
        introduces = line.level or any(entry.facts for entry in self.entries[:2])
        if leading_count(name)[0] and not re.match("an? ", name, re.I):
            return False
        if self._is_gear(name, sure=False) and not (introduces and not re.search(r"\d", name)):
            return False
        if "name" in self.owner.facts:
            self.party.skipped.append(line.source)
        else:
            self.owner.learn("name", name, self.names)
        return True

    def _is_gear(self, text: str, *, sure: bool = True) -> bool:
        """Without `sure`, a guess will do, unless it is capitalised as a name is."""
        found = [draft for draft in self.phrases.glance(text) if draft.item]
        return any(not draft.guesses or not (sure or text.istitle()) for draft in found)

    def _gear_ahead(self, at: int, *, paragraph: bool = False) -> list[bool]:
        def belongs(entry: Entry) -> bool:
            ends = entry.heading and (entry.is_part or not entry.heading.rest)
            return not ends and not (paragraph and entry.line.after_gap and entry is not ahead[0])

        ahead = self.entries[at : at + LOOK_AHEAD]
        lines = islice(takewhile(belongs, ahead), LOOK_AHEAD)
        return [bool(entry.record) or self._is_gear(entry.line.text) for entry in lines]

    def _after_gap(self, at: int) -> None:
        section, line = self.section, self.entries[at].line
        if section.ends_at_gap and not line.indent:
            self.section = Section(self.owner)
        elif not section.is_gear and not line.indent:
            ahead = self._gear_ahead(at, paragraph=True)
            if sum(ahead) * 2 > len(ahead) and (len(ahead) > 1 or "," in line.text):
                self.section = Section(self.owner)
        if not line.indent and section.outline.around:
            section.outline = Outline()

    def _open(self, heading: Heading, at: int) -> bool:
        """Begin a section. False if the line is no heading after all."""
        line, before = self.entries[at].line, self.section
        if heading.part in (Part.OTHER, Part.UNKNOWN):
            return self._open_other(heading, at)
        if lone_count(heading.rest) and heading.part is Part.GEAR:
            return self._counted(heading, line)
        under = before.heading is not None and _is_under(line, before.heading)
        stays = under or words(heading.title) == ("cargo",)
        holder = before.holder if stays else self.owner
        zone = heading.zone or (before.zone if under else None)
        if heading.part is Part.CONTAINER:
            return self._open_container(heading, at)
        if heading.beast:
            holder = self.party.animal(heading.beast, self.owner)
        self.wary = False
        title = before.heading if under and not heading.beast else line
        self.section = Section(holder, zone, heading=title, ends_at_gap=bool(heading.rest))
        if words(heading.rest) not in _NOTHING:
            self.section.lines += 1
            self._gear(line._replace(text=heading.rest))
        return True

    def _counted(self, heading: Heading, line: Line) -> bool:
        """ "Coins: 35" is money, but "Armour: 5" and "Packed: 9/10" are figures."""
        if words(heading.title)[0] in ("coin", "money", "cash", "wealth", "treasure"):
            self._gear(line._replace(text=f"{heading.rest} coins"))
        else:
            self.party.skipped.append(line.source)
        return True

    def _open_container(self, heading: Heading, at: int) -> bool:
        line, before = self.entries[at].line, self.section
        if not before.is_gear or (
            line.level and not (before.heading and _is_under(line, before.heading))
        ):
            self.section = Section(self.owner)
        section, self.wary = self.section, False
        section.outline.around = None
        text = f"{heading.title}: {heading.rest}" if heading.rest else heading.title
        self._gear(line._replace(text=text))
        container = section.outline.adopt_earlier(section.holder.things)
        indented = any(e.line.indent > line.indent for e in self.entries[at + 1 : at + 2])
        if container and not heading.rest and not indented:
            section.outline.around = container
        section.lines = 0
        return True

    def _open_other(self, heading: Heading, at: int) -> bool:
        line, section = self.entries[at].line, self.section
        if heading.rest:
            if heading.part is Part.OTHER and not (section.is_gear and line.bulleted):
                self.party.skipped.append(line.source)
            elif (
                section.is_gear
                and self._is_gear(heading.rest)
                and not self._is_gear(heading.title, sure=False)
            ):
                for draft in self._gear(line._replace(text=heading.rest)):
                    draft.guesses.append(f"Listed under {brief(heading.title)}.")
            else:
                return False
            return True
        under = section.heading is not None and _is_under(line, section.heading)
        in_gear = section.is_gear and (under or line.bulleted or not self.wary)
        gear = any(self._gear_ahead(at + 1)) and (section.is_gear or not under)
        if (
            heading.part is Part.UNKNOWN
            and in_gear
            and self.phrases.thing(heading.title).item
            and not line.level
        ):
            if not gear or not heading.title.endswith("s"):
                return False
        self.party.skipped.append(line.source)
        if heading.part is Part.OTHER or not (gear or (in_gear and under)):
            self.section = Section(self.owner, is_gear=False, heading=line)
        elif not under:
            self.section, self.wary = Section(self.owner, heading=line), False
        return True

    def _line(self, line: Line) -> None:
        if _MONEY.fullmatch(line.text) and (
            self.section.is_gear or line.after_gap or ":" in line.text
        ):
            self._gear(line)
        elif not self.section.is_gear or is_figure(line.text) or words(line.text) in _NOTHING:
            self._skip(line)
        elif self.wary and not self._is_gear(line.text):
            self._skip(line)
        elif not (self.owner.things or self.section.heading or line.bulleted) and self._is_folk(
            line
        ):
            self._skip(line)
        else:
            self._gear(line)

    def _is_folk(self, line: Line) -> bool:
        return _FOLK.fullmatch(line.text) is not None

    def _skip(self, line: Line) -> None:
        """A line such as "Level 2 dwarf" is no gear, but says who they are."""
        if self.section.heading is None and _FOLK.fullmatch(line.text):
            self.owner.learn("race", line.text, self.names)
        else:
            self.party.skipped.append(line.source)

    def _gear(self, line: Line) -> list[Draft]:
        section = self.section
        holder = section.outline.holder(line) or section.holder
        kept = []
        for draft in self.phrases.line(line.text):
            beast = None if draft.item or draft.literal else beast_in(draft.source, self.names)
            if beast:
                holder = self.party.animal(beast, self.owner, another=True)
                section.outline.open(line, holder)
                holder = holder if " with " in line.text else section.holder
            else:
                kept.append((holder, draft))
        for holder, draft in kept:
            if not section.outline.put(line, draft):
                draft.zone = draft.zone or section.zone
                self.party.give(holder, draft)
        if kept and kept[-1][0] is holder:
            section.outline.open(line, kept[-1][1])
        return [draft for _, draft in kept]


def _is_under(line: Line, heading: Line) -> bool:
    if heading.level:
        return line.level > heading.level or (not line.level and line.indent > 0) or line.bulleted
    return line.indent > heading.indent or (line.bulleted and not heading.bulleted)


_FOLK = re.compile(
    r"(?:(?:[0-9]{1,2}(?:st|nd|rd|th)?|level|lvl|male|female|lawful|neutral|chaotic|good|evil|human|"
    r"half|elf|elven|orc|dwarf|dwarven|halfling|gnome|fighter|cleric|thief|magic|user|mage|wizard|"
    r"ranger|paladin|druid|bard|barbarian|assassin|illusionist|knight|acrobat)\b[-,/() ]*){1,9}",
    re.I,
)
