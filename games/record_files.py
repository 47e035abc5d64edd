"""Finds the records in a file: JSON Lines, pretty-printed objects, arrays, or pages of the API's list.

Each is handed on as soon as its last line arrives, and a broken one costs no other its place. The standard
library parses the JSON; this module only finds where each value begins and ends.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BufferedReader, TextIOWrapper
from itertools import count

from games.refusals import Malformed
from games.spelling import gather

LONGEST_LINE = 64 * 2**20  # characters; a whole array may stand on one line
LONGEST_RECORD = 8 * 2**20  # room for the longest page of the API, pretty-printed
DEEPEST = 32

_NO_RECORD = "the list holds no record"
_BLANK = " \t\n\ufeff\x1a"  # joined files leave byte order marks inside, and DOS's end-of-file mark
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_BETWEEN_RECORDS = re.compile(f"[{_BLANK},]*")
_ARRAY_OF_RECORDS = re.compile(r"\[\s*+(?:$|[^\[{]*+\{)")
_UP_TO_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{_STRING})*+')
_PLAIN_VALUE = re.compile(rf"(?:{_STRING}|[-+.\w]++)(?=\s*+(?:[,\]]|$))")
_INDENTED_KEY = re.compile(rf"\s++{_STRING}\s*+:")
_NAMES_A_GAME = re.compile(r'"game"\s*:', re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """Something that stands where a record should: parsed JSON, or the reason why it is not."""

    place: str
    data: object = None
    error: Malformed | None = None


def read_entries(file: BufferedReader) -> Iterator[Entry]:
    text = TextIOWrapper(file, _encoding(file.peek(4)[:4]), errors="replace")
    splitter = _Splitter()
    for number in count(1):
        if not (line := text.readline(LONGEST_LINE + 1)):
            break
        if len(line.removesuffix("\n")) <= LONGEST_LINE:
            yield from splitter.feed(number, line)
            continue
        yield from splitter.finish()
        yield _broken(f"line {number}", f"longer than {LONGEST_LINE:,} characters")
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_RECORD)
    yield from splitter.finish()


def _encoding(head: bytes) -> str:
    guess = json.detect_encoding(head)
    # Only a guess from NUL bytes names a byte order, and a first line of junk may have those too.
    doubtful = guess.endswith(("-le", "-be")) and head.decode(guess, "replace")[0] not in "{[ \t\r\n"
    return "utf-8" if doubtful else guess


def _broken(place: str, cause: str) -> Entry:
    return Entry(place, error=Malformed(cause))


def _indent(line: str) -> int:
    # Only its start, since a long line may be asked about once for each record on it.
    return len(start := line[:200]) - len(start.lstrip(" \t"))


@dataclass
class _Draft:
    """A JSON value whose end may be on a later line."""

    line: int
    column: int
    indent: int
    suffix: str  # its place in an array
    parts: list[str] = field(default_factory=list)
    size: int = 0
    depth: int = 0
    indented: bool = False

    def take(self, line: str, start: int) -> int | None:
        """Add the line from `start` on, and return where the value ends, if it does. Raises Malformed."""
        end = self._find_end(line, start)
        self.parts.append(line[start:end])
        self.size += len(self.parts[-1])
        self.indented |= _indent(line) > self.indent
        if self.size > LONGEST_RECORD:
            raise Malformed(f"longer than {LONGEST_RECORD:,} characters")
        return end

    def _find_end(self, line: str, at: int) -> int | None:
        if not self.parts and line[at] not in "[{":
            value = _PLAIN_VALUE.match(line, at) if self.suffix else None
            return value.end() if value else len(line)
        stop = min(len(line), at + LONGEST_RECORD)
        while (skipped := _UP_TO_BRACKET.match(line, at, stop)) and (at := skipped.end() + 1) <= stop:
            if line[at - 1] == '"':  # a string that is not closed
                return len(line)
            self.depth += 1 if line[at - 1] in "[{" else -1
            if self.depth > DEEPEST:
                raise Malformed(f"nested more than {DEEPEST} deep")
            if self.depth == 0:
                return at
        return None

    def is_cut_off_by(self, line: str) -> bool:
        """Whether the line begins another record, so that this one must have lost a bracket."""
        text = line.strip(_BLANK)
        begins_record = (text == "{" and self.indented) or _begins_with_game(text)
        return begins_record and _indent(line) <= self.indent

    def refuse(self, cause: str) -> Entry:
        return _broken(f"line {self.line}{self.suffix}", cause)

    def parse(self) -> Entry:
        text = "".join(self.parts).rstrip(_BLANK)
        try:
            return Entry(f"line {self.line}{self.suffix}", json.loads(text, object_pairs_hook=gather))
        except json.JSONDecodeError as error:
            if error.pos >= len(text):
                return self.refuse("not JSON: it ends before its brackets are closed")
            column = error.colno + (self.column if error.lineno == 1 else 0)
            cause = f"not JSON: {error.msg.removesuffix(' at')} at column {column}"
            return _broken(f"line {self.line + error.lineno - 1}{self.suffix}", cause)
        except ValueError:
            return self.refuse("a number has too many digits")
        except RecursionError:
            return self.refuse(f"nested more than {DEEPEST} deep")


class _Splitter:
    def __init__(self) -> None:
        self._draft: _Draft | None = None
        self._array_line: int | None = None  # where the open array began
        self._items = 0  # in that array
        self._line_by_line = False  # the file has shown itself to be JSON Lines
        self._wreck_indent: int | None = None  # deeper lines are what is left of a broken record

    def feed(self, number: int, line: str) -> Iterator[Entry]:
        if self._draft and self._draft.is_cut_off_by(line):
            yield self._draft.parse()
            self._draft = None
        if self._is_wreckage(line):
            return
        if self._is_stray(line):
            yield _broken(f"line {number}", "not JSON: it has only punctuation")
            return
        at: int | None = 0
        while at is not None and at < len(line):
            if self._draft is None:
                if self._array_line and not self._items and line[at] == "]":
                    yield _broken(f"line {self._array_line}", _NO_RECORD)
                at = self._begin(number, line, at)
            else:
                entry, at = self._continue(self._draft, number, line, at)
                yield from _unpack_page(entry) if entry else ()

    def finish(self) -> Iterator[Entry]:
        if self._draft:
            yield self._draft.parse()
        elif self._array_line and self._wreck_indent is None:
            yield _broken(f"line {self._array_line}", "not JSON: the array is never closed")
        self._draft = self._array_line = None

    def _is_stray(self, line: str) -> bool:
        """Whether the line is a comma that follows no record, or what would join records in JSON Lines."""
        if self._draft or self._array_line:
            return False
        text = line.strip(_BLANK)
        return text in (",", "[") if self._line_by_line else text == "," and not self._items

    def _is_wreckage(self, line: str) -> bool:
        text = line.strip(_BLANK)
        if self._wreck_indent is None:
            return False
        if text[:1] in ("", "}") or (_indent(line) > self._wreck_indent and not _begins_with_game(text)):
            return True
        self._wreck_indent = None
        return False

    def _begin(self, number: int, line: str, at: int) -> int:
        """Step over what stands between records, or start the next one."""
        if (gap := _BETWEEN_RECORDS.match(line, at)) and gap.end() > at:
            return gap.end()
        if self._array_line is None and _ARRAY_OF_RECORDS.match(line, at):
            self._array_line, self._items = number, 0
            return at + 1
        if self._array_line and line[at] == "]":
            self._array_line = None
            return at + 1
        self._items += 1
        self._draft = _Draft(number, at, _indent(line), f", item {self._items}" if self._array_line else "")
        return at

    def _continue(self, draft: _Draft, number: int, line: str, at: int) -> tuple[Entry | None, int | None]:
        """The draft as an entry if it ends on this line, and where to read on."""
        try:
            end = draft.take(line, at)
        except Malformed as error:
            entry, end = draft.refuse(str(error)), len(line)
        else:
            if end is None and (number > draft.line or self._may_go_on(line[at:].rstrip(_BLANK))):
                return None, None
            if end is None or not (self._array_line or _only_records_follow(line, end)):
                draft.parts.append(line[end or len(line) :])
                end = len(line)
            entry = draft.parse()
        self._draft = None
        if entry.error is None:
            self._line_by_line |= number == draft.line and not self._array_line
            return entry, end
        if number > draft.line:
            self._wreck_indent = draft.indent
        elif _INDENTED_KEY.match(line):  # the inside of a record that has lost its opening brace
            self._wreck_indent = draft.indent - 1
        if self._array_line == number and end == len(line):
            self._array_line = None  # its closing bracket went with the rest of the line
        ended_in_place = self._array_line and _indent(line) <= draft.indent
        return entry, end if ended_in_place else None

    def _may_go_on(self, first_line: str) -> bool:
        """A line that was cut short must be answered at once, since a pipe's writer may wait for that."""
        return first_line == "{" or (first_line.endswith(("{", "[", ",")) and not self._line_by_line)


def _begins_with_game(text: str) -> bool:
    return text.startswith("{") and _NAMES_A_GAME.search(text) is not None


def _only_records_follow(line: str, end: int) -> bool:
    gap = _BETWEEN_RECORDS.match(line, end)
    return gap is not None and line[gap.end() : gap.end() + 1] in ("", "{")


def _unpack_page(entry: Entry) -> list[Entry]:
    match entry.data:
        case [] | {"results": [], "next": _}:
            return [_broken(entry.place, _NO_RECORD)]
        case {"results": [*hands], **rest} if "game" not in rest:
            return [Entry(f"{entry.place}, item {item}", hand) for item, hand in enumerate(hands, 1)]
    return [entry]
