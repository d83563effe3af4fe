"""Cut a text into lines, and take the bullets and the Markdown off them."""

import re
from itertools import islice
from typing import NamedTuple

from gear.limits import MOST_LINES, MOST_LIST_BYTES
from gear.lists.values import Unreadable
from gear.lists.words import mask, tidy

TOO_LARGE = f"A list can be at most {MOST_LIST_BYTES // 2**20} MB."
TOO_LONG = f"A list can have at most {MOST_LINES:,} lines."

_LINE = re.compile(r"[^\r\n\v\f\x85\u2028\u2029]*+(?:\r\n|[\r\n\v\f\x85\u2028\u2029]|$)")
_BULLET = re.compile(
    r"(?:[-*+–—>o] |[-*](?=[^\W\d_])(?!.*\*)|[•◦▪▫‣·●○■□☐☑☒✓✔\uf0b7] ?|\(?[0-9]{1,3}[.):](?: |$)"
    r"|[0-9]{1,3}[.)](?=[^\W\d_])|\[[ xX]?\] ?|[-*+]$){1,4}"
)
_EMPHASIS = re.compile(r"\*\*+|__+|`|(?<!\S)[*_](?=\w)|(?<=[\w:)])[*_](?![^\s,])")
_RULE = re.compile(r"(?:[-_*=—–~] ?){3,}+|[—–]++-*+")


class Line(NamedTuple):
    source: str
    text: str
    indent: int = 0
    bulleted: bool = False
    level: int = 0  # of a Markdown heading
    after_gap: bool = False

    @property
    def is_rule(self) -> bool:
        return _RULE.fullmatch(self.source) is not None


def check_size(text: str | bytes) -> None:
    if len(text) > MOST_LIST_BYTES:
        raise Unreadable(TOO_LARGE)


def unfenced(text: str) -> str:
    """Without a byte-order mark, or the code fences of a chat message."""
    return re.sub(r"^(?:```|~~~)[a-z]*[ \t]*(?=\r?$)", "", text.lstrip("\ufeff"), flags=re.M)


def raw_lines(text: str) -> list[str]:
    check_size(text)
    lines = [found[0] for found in islice(_LINE.finditer(text.rstrip()), MOST_LINES + 2)]
    if len(lines) > MOST_LINES + 1:
        raise Unreadable(TOO_LONG)
    return lines


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank."""
    lines, gap = [], True
    for raw in raw_lines(text):
        if source := tidy(raw):
            margin = raw[: len(raw) - len(raw.lstrip())]
            lines.append(_line(source, len(margin.expandtabs(4)), gap))
        gap = not source
    _unnumber(lines)
    return lines


def _unnumber(lines: list[Line]) -> None:
    """Slots numbered with no full stop, "1 Sword", "2 Shield", "3 Rope", are not counts."""
    for start in (at for at, line in enumerate(lines) if line.source.startswith("1 ")):
        end = start
        while end < len(lines) and lines[end].source.partition(" ")[0] == str(end - start + 1):
            end += 1
        run = lines[start:end]
        if sum(not re.search(r"s\b|[pgesc]p$|^\d+ [x×] ", line.source) for line in run[1:]) >= 2:
            lines[start:end] = (
                line._replace(text=line.text.partition(" ")[2], bulleted=True) for line in run
            )


def _line(source: str, indent: int, after_gap: bool) -> Line:
    hashes = re.match(r"#{1,6}(?![0-9#]) ?", source)
    text = source[hashes.end() :].rstrip("# ") if hashes else source
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    bold = text.startswith("**") and text.endswith("**") and text.count("**") == 2
    kept, at = [], 0
    for found in _EMPHASIS.finditer(mask(text)):
        kept.append(text[at : found.start()])
        at = found.end()
    text = "".join([*kept, text[at:]]).strip()
    if banner := re.fullmatch(r"[-=~]{2,}+ ?([^-=~].{0,60}?) ?[-=~]{2,}+", text):
        text = banner[1]
    level = hashes[0].count("#") if hashes else 6 * bool(banner or (bold and not bullet))
    return Line(source, text, indent, bool(bullet), level, after_gap)
