"""Log lines. Whatever a user sent stays text in them: it cannot start a line, or steer a terminal."""

import json
import logging
from datetime import UTC, datetime

from django.db import InterfaceError, OperationalError

from chaguan.server import data_folder

_BUILT_IN = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


class JsonFormatter(logging.Formatter):
    """One object a line. Plain values passed as `extra` become fields of their own."""

    def format(self, record: logging.LogRecord) -> str:
        line = _extras(record) | {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return _printable(json.dumps(line, ensure_ascii=False))


class TextFormatter(logging.Formatter):
    """For a terminal. Only a record's first line starts at the margin."""

    def format(self, record: logging.LogRecord) -> str:
        text = f"{self.formatTime(record)} {record.levelname} {record.name}: {record.getMessage()}"
        if record.exc_info:
            text += f"\n{self.formatException(record.exc_info)}"
        return "\n    ".join(map(_printable, text.split("\n")))


def trim_callers_faults(record: logging.LogRecord) -> bool:
    """A filter. A bad host name or the like is the caller's fault, and our stack says nothing about it."""
    if record.name.startswith("django.security."):
        record.exc_info = None
    return True


def shorten_outages(record: logging.LogRecord) -> bool:
    """A filter. In an outage every request fails alike, and what the operator needs is the cause."""
    if record.name == "django.request" and record.exc_info and (error := outage_behind(record.exc_info[1])):
        cause = data_folder.read_only_part() or error
        record.msg, record.args = "%s: the database failed: %s", (record.getMessage(), cause)
        record.exc_info = None
    return True


def outage_behind(error: BaseException | None) -> BaseException | None:
    """The database's failure that led to this error, if one did."""
    while error and not isinstance(error, OperationalError | InterfaceError):
        error = error.__context__
    return error


def _extras(record: logging.LogRecord) -> dict[str, object]:
    fields = vars(record).items()
    return {
        name: value
        for name, value in fields
        if name not in _BUILT_IN and isinstance(value, str | int | float)
    }


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def _escape(char: str) -> str:
    units = char.encode("utf-16-be", "surrogatepass").hex(" ", 2)
    return "".join(f"\\u{unit}" for unit in units.split())
