"""CSV files that Excel opens correctly: Chinese stays Chinese, and text stays text."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from numbers import Number

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone

from chaguan.web.downloads import download

Row = Sequence[object]

ROWS_A_CHUNK = 500
# What a spreadsheet would run as a formula, or spoil by reading it as a number ("007", "1e5").
_MISREAD = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]|(0\d+|\d{12,}|\d+e\d+)$", re.IGNORECASE)


def cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    if value is None or isinstance(value, Number):
        return value
    text = str(value)
    return f"'{text}" if _MISREAD.match(text) else text


def csv_response(request: HttpRequest, filename: str, rows: Iterable[Row]) -> StreamingHttpResponse:
    """A download, in constant memory if `rows` is lazy. The first row is the heading."""
    return download(request, filename, "text/csv; charset=utf-8", _chunks(iter(rows)))


def _chunks(rows: Iterator[Row]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it, Excel takes the file to be in the system's code page
    while batch := list(islice(rows, ROWS_A_CHUNK)):
        text = io.StringIO()
        csv.writer(text).writerows(map(cell, row) for row in batch)
        yield text.getvalue().encode()
