"""Cut a text into one block of lines for each character."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from gear.lists.headings import SCORE_NAMES, Heading, Part, facts_in, heading_of, is_figure
from gear.lists.lines import Line, lines_of
from gear.lists.phrases import Phrases
from gear.lists.rows import COLUMNS, with_item
from gear.lists.tables import Record, header_of

LOOK_BACK = 12  # lines between a name and its Strength
_GRID = re.compile(r"[-|:+= ]+")


class Entry(NamedTuple):
    """A line, and what it is taken for by itself."""

    line: Line
    facts: dict[str, str]
    heading: Heading | None = None
    record: Record | None = None  # a row of a Markdown table

    @property
    def is_plain(self) -> bool:
        return not (self.facts or self.heading or self.record or is_figure(self.line.text))

    @property
    def is_part(self) -> bool:
        """Whether it heads a known part of a sheet."""
        return self.heading is not None and self.heading.part is not Part.UNKNOWN


def blocks_of(text: str, phrases: Phrases) -> Iterator[list[Entry]]:
    block: list[Entry] = []
    titles: set[str] = set()
    for part in _between_rules(_entries(lines_of(text), phrases)):
        if block and not _continues(part, titles):
            yield from _by_character(block)
            block, titles = [], set()
        block += part
        titles |= {entry.heading.title.casefold() for entry in part if entry.heading}
    if block:
        yield from _by_character(block)


def _continues(part: list[Entry], titles: set[str]) -> bool:
    """A rule may only part two sections of the same sheet."""
    first = part[0]
    if not first.heading or not first.is_part or first.heading.title.casefold() in titles:
        return False
    same_sheet = takewhile(lambda entry: not 0 < entry.line.level < first.line.level, part)
    return not any("name" in entry.facts or "strength" in entry.facts for entry in same_sheet)


def _entries(lines: list[Line], phrases: Phrases) -> Iterator[Entry]:
    columns: dict[str, int] = {}
    scores: list[str] = []
    fresh = True
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.text.strip("|").split("|", 100)]
        if len(cells) == 1 and not line.text.startswith("|"):
            columns = {}
        elif _GRID.fullmatch(line.text):
            continue
        elif {"item", "name"} & (found := header_of(cells, COLUMNS)).keys() and (
            "item" in found or (len(found) > 1 and "strength" not in found)
        ):
            columns = found
            continue
        elif columns:
            row = {key: cells[at] for key, at in columns.items() if at < len(cells) and cells[at]}
            yield Entry(line, {}, record=with_item(Record(number, row, line.source), columns))
            continue
        else:
            line = line._replace(text=_flattened(cells))
        facts = dict(facts_in(line.text, first=not line.bulleted and (fresh or line.level > 0)))
        facts |= _under_names(scores, line.text)
        scores = line.text.casefold().split() if SCORE_NAMES.fullmatch(line.text) else []
        fresh = line.is_rule
        if line.text or fresh:
            yield Entry(line, facts, None if facts else heading_of(line, phrases))


def _flattened(cells: list[str]) -> str:
    label = len(cells) == 2 and facts_in(f"{cells[0]}: {cells[1]}")
    short = all(len(cell) < 4 or cell[0].isdigit() for cell in cells[1:])
    return (": " if label else " " if short else ", ").join(filter(None, cells))


def _under_names(names: list[str], text: str) -> dict[str, str]:
    """Strength from a row of scores under a row of their names."""
    scores = re.findall(r"(?<![-+−(0-9])[0-9]+", text) if names else []
    pairs = zip(names, scores, strict=True) if len(names) == len(scores) else ()
    return next(({"strength": score} for name, score in pairs if name.startswith("str")), {})


def _between_rules(entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    block: list[Entry] = []
    for entry in entries:
        line = entry.line
        if not line.is_rule:
            block.append(entry)
            continue
        title = block and (block[-1].heading or (len(block) == 1 and block[-1].is_plain))
        underline = title and not line.after_gap and line.source != "---"
        if block and not underline:
            yield block
            block = []
    if block:
        yield block


def _by_character(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Without a rule between them, a second name or Strength begins a second character."""
    start, seen = 0, dict[str, int]()
    for at, entry in enumerate(entries):
        again = [key for key in ("name", "strength") if key in entry.facts and key in seen]
        if again or (at > start and _is_twin(entry, entries[start], entries[at + 1 : at + 2])):
            cut = _name_line(entries, seen["strength"], at) if again == ["strength"] else at
            yield entries[start:cut]
            start = cut
            seen = {key: at for earlier in entries[cut:at] for key in earlier.facts}
        seen |= dict.fromkeys(entry.facts, at)
    yield entries[start:]


def _is_twin(entry: Entry, first: Entry, following: list[Entry]) -> bool:
    """A Markdown heading that stands as the first name does, with a sheet's parts under it."""
    level = entry.line.level
    if not level or level != first.line.level or entry.is_part or first.is_part:
        return False
    return level == 1 or any(e.facts or (e.is_part and e.line.level > level) for e in following)


def _name_line(entries: list[Entry], after: int, at: int) -> int:
    if not is_figure(entries[at].line.text):
        return at
    nearby = range(at - 1, max(after, at - LOOK_BACK), -1)
    for candidate in nearby:
        entry = entries[candidate]
        if entry.line.bulleted and entry.is_plain:
            break
        named = entry.is_plain or (entry.heading and not entry.is_part and not entry.heading.rest)
        if "name" in entry.facts or (named and (entry.line.after_gap or entry.line.level)):
            return candidate
    return (
        at - 1 if nearby and entries[at - 1].is_plain and not entries[at - 1].line.bulleted else at
    )
