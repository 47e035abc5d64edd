"""Finds the records in a file: JSON Lines, pretty-printed objects, arrays, or pages of the API's list.

`json` says where each value ends. What is decided here is where to go on after a broken one, so that it
gets one answer and costs no other record its place.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import BufferedReader

from games.records.cursor import Cursor
from games.records.spelling import gather
from games.refusals import Malformed

LONGEST_RECORD = 8 * 2**20  # characters; room for the longest page of the API, pretty-printed
DEEPEST = 32

_USUAL_RECORD = 2**14
_LOOKAHEAD = 2000  # enough of a line to tell what it begins
_DECODER = json.JSONDecoder(object_pairs_hook=gather)

_NO_RECORD = "the list holds no record"
_TOO_DEEP = f"nested more than {DEEPEST} deep"
_BLANK = " \t\n\ufeff\x1a"  # joined files leave byte order marks inside, and DOS's end-of-file mark
_NOT_BLANK = re.compile(f"[^{_BLANK}]")
_END_OF_LINE = re.compile("\n")
_NAMES_A_GAME = rf'\{{.{{0,{_LOOKAHEAD}}}?"(?i:game)"\s*:'
_NEXT_ITEM = re.compile(r'\n|,(?= ?\{[^{\n]{0,1000}"(?i:game)" ?:)')
_ARRAY_OF_RECORDS = re.compile(r"\[\s*+(?:$|[^\[{]*+\{)")
_KEY = re.compile(r'"[^"]*"\s*:')
_ACTION = re.compile(r'\{[^{]*"(?i:seat)"\s*:')


@dataclass(frozen=True)
class Entry:
    """Something that stands where a record should: parsed JSON, or the reason why it is not."""

    place: str
    data: object = None
    error: Malformed | None = None


def read_entries(file: BufferedReader) -> Iterator[Entry]:
    """Each entry, as soon as its last line has arrived."""
    return _Reader(Cursor(file)).entries()


class _Reader:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._array_line: int | None = None  # where the open array began
        self._items = 0  # in that array
        self._line_by_line = False  # the file has shown itself to be JSON Lines
        self._line = self._indent = 0  # of the latest line on which something began

    def entries(self) -> Iterator[Entry]:
        cursor = self._cursor
        while cursor.advance_to(_NOT_BLANK):
            text = cursor.rest_of_line(_LOOKAHEAD).rstrip(_BLANK)
            if begins_line := cursor.line > self._line:
                self._line, self._indent = cursor.line, cursor.column
            if begins_line and self._is_stray(text):
                yield _broken(f"line {cursor.line}", "not JSON: it has only punctuation")
            elif self._array_line is None and _ARRAY_OF_RECORDS.match(text):
                self._array_line, self._items = cursor.line, 0
            elif self._array_line and text[0] == "]":
                if not self._items:
                    yield _broken(f"line {self._array_line}", _NO_RECORD)
                self._array_line = None
            elif text[0] != ",":
                yield from self._read_value(text)
                continue
            cursor.advance(1)
        if self._array_line:
            yield _broken(f"line {self._array_line}", "not JSON: the array is never closed")

    def _is_stray(self, line: str) -> bool:
        """Whether the line is a comma that follows no record, or what would join records in JSON Lines."""
        if self._array_line:
            return False
        return line in (",", "[") if self._line_by_line else line == "," and not self._items

    def _read_value(self, first_line: str) -> Iterator[Entry]:
        cursor = self._cursor
        self._items += 1
        line, column = cursor.line, cursor.column
        item = f", item {self._items}" if self._array_line else ""
        try:
            data = self._decode()
        except json.JSONDecodeError as error:
            if error.pos < len(error.doc.rstrip(_BLANK)):
                column = error.colno + (column if error.lineno == 1 else 0)
                cause = f"{error.msg.removesuffix(' at')} at column {column}"
                yield _broken(f"line {line + error.lineno - 1}{item}", f"not JSON: {cause}")
            else:
                yield _broken(f"line {line}{item}", "not JSON: it ends before its brackets are closed")
        except Malformed as error:
            yield _broken(f"line {line}{item}", str(error))
        else:
            self._line_by_line |= cursor.line == line and not item
            yield from _unpack_page(Entry(f"line {line}{item}", data))
            return
        self._skip_broken(first_line)

    def _decode(self) -> object:
        """The value at the cursor, which moves past it. Raises JSONDecodeError or Malformed."""
        size = min(_USUAL_RECORD, LONGEST_RECORD)
        while True:
            arrived = self._cursor.ahead(size)
            last = self._latest_end(arrived)
            try:
                data, end = _parse(arrived[:last], in_array=bool(self._array_line))
            except json.JSONDecodeError as error:
                if last is not None or "\n" in arrived[error.pos :]:
                    raise
                if len(arrived) < size:
                    if not self._cursor.wait():
                        raise
                elif size < LONGEST_RECORD:
                    size = min(8 * size, LONGEST_RECORD)
                elif error.pos > size - _LOOKAHEAD or error.msg.startswith("Unterminated"):
                    raise Malformed(f"longer than {LONGEST_RECORD:,} characters") from None
                else:
                    raise
            else:
                self._cursor.advance(end)
                return data

    def _may_go_on(self, first_line: str) -> bool:
        """A line that was cut short must be answered at once, since a pipe's writer may wait for that."""
        return first_line == "{" or (first_line.endswith(("{", "[", ",")) and not self._line_by_line)

    def _latest_end(self, text: str) -> int | None:
        """Where the value that begins the text must have ended: with its line, or before the next record."""
        first_line, newline, rest = text.partition("\n")
        if newline and not self._may_go_on(first_line.rstrip(_BLANK)):
            return len(first_line)
        # Unless the record is indented, a lone brace may begin one of its actions.
        begins = _NAMES_A_GAME + (r"|\{\s*\n" if rest[: self._indent + 1].isspace() else "")
        found = re.search(rf"\n[ \t\ufeff]{{0,{self._indent}}}(?:{begins})", text)
        return found.start() if found else None

    def _skip_broken(self, first_line: str) -> None:
        cursor, line = self._cursor, self._cursor.line
        cursor.advance_to(_NEXT_ITEM if self._array_line else _END_OF_LINE, _LOOKAHEAD)
        if cursor.ahead(1) == ",":
            return
        if self._indent and _KEY.match(first_line):  # the inside of a record that has lost its opening brace
            self._skip_inner_lines(self._indent - 1)
        elif first_line[0] in "{[" and self._may_go_on(first_line) and not first_line.endswith("},"):
            self._skip_inner_lines(self._indent)
        elif self._array_line == line:
            self._array_line = None  # its closing bracket went with the rest of the line

    def _skip_inner_lines(self, indent: int) -> None:
        """Pass what is left of a broken record that began so far in."""
        cursor = self._cursor
        while cursor.advance_to(_NOT_BLANK):
            text = cursor.rest_of_line(_LOOKAHEAD)
            inner = cursor.column > indent or text[0] in '}"' or _ACTION.match(text)
            if not inner or re.match(_NAMES_A_GAME, text):
                return
            cursor.advance_to(_END_OF_LINE)
        self._array_line = None


def _parse(text: str, *, in_array: bool) -> tuple[object, int]:
    """The first value and its end. What follows on its line must be able to follow a record."""
    try:
        data, end = _DECODER.raw_decode(text)
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise Malformed("a number has too many digits") from None
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    rest = text[end:].partition("\n")[0]
    follows = rest.lstrip(_BLANK if in_array else _BLANK + ",")[:1]
    if follows not in (("", "{", ",", "]") if in_array else ("", "{")):
        raise json.JSONDecodeError("Extra data", text, end + len(rest) - len(rest.lstrip()))
    _check_depth(data)
    return data, end


def _check_depth(data: object) -> None:
    level = [data]
    for _ in range(DEEPEST + 1):
        inner = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, (dict, list))
        ]
        if not inner:
            return
        level = [value for values in inner for value in values]
    raise Malformed(_TOO_DEEP)


def _broken(place: str, cause: str) -> Entry:
    return Entry(place, error=Malformed(cause))


def _unpack_page(entry: Entry) -> list[Entry]:
    match entry.data:
        case [] | {"results": [], "next": _}:
            return [_broken(entry.place, _NO_RECORD)]
        case {"results": [*hands], **rest} if "game" not in rest:
            return [Entry(f"{entry.place}, item {item}", hand) for item, hand in enumerate(hands, 1)]
    return [entry]
