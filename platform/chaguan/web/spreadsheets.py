"""CSV files that Excel opens correctly: Chinese stays Chinese, and text stays text."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from numbers import Number

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone

from chaguan.web.downloads import download

Row = Sequence[object]

ROWS_A_CHUNK = 500

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_HAN_NUMBER = r"[\d〇零一二三四五六七八九十]+"
# What a spreadsheet would store as something else, and show changed. A plain "42" comes to no harm.
_CONVERTED = re.compile(
    "|".join(
        [
            r"0\d+|\d{12,}|[\d.]+e[+-]?\d+",  # 007, 1e5
            r"[(¥$€£]?[\d.,]*\d[\d.,]*[%)]|[¥$€£][\d.,]+|\d*[.,]\d[\d.,]*",  # 5%, (5), $5, 1.50
            r"\d+(?:\s*[-/:\s]\s*\d+)+(?:\s*[ap]m?)?|\d+\s+[ap]m?",  # 3-4, 1/2, 12:30, 5 pm
            rf"{_MONTH}[-/.,\s]*\d+(?:[-/,\s]+\d+)?|\d+[-/\s]*{_MONTH}(?:[-/,\s]*\d+)?",  # MAR1, 1-Mar
            rf"(?:{_HAN_NUMBER}年)?{_HAN_NUMBER}月{_HAN_NUMBER}[日号]|{_HAN_NUMBER}年{_HAN_NUMBER}月",
            r"\d+[时時]\d+分(?:\d+秒)?",
            r"true|false|#[a-z/0]+[!?]?",
        ]
    ),
    re.IGNORECASE,
)
_LONGEST_CONVERTED = 300  # a longer text is no number or date to a spreadsheet


def cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    if value is None or isinstance(value, Number):
        return value
    text = str(value)
    return f"'{text}" if _is_misread(text) else text


def _is_misread(text: str) -> bool:
    if _FORMULA.match(text):
        return True
    plain = unicodedata.normalize("NFKC", text).strip()  # full-width digits are converted too
    return len(plain) <= _LONGEST_CONVERTED and _CONVERTED.fullmatch(plain) is not None


def csv_response(request: HttpRequest, filename: str, rows: Iterable[Row]) -> StreamingHttpResponse:
    """A download, in constant memory if `rows` is lazy. The first row is the heading."""
    return download(request, filename, "text/csv; charset=utf-8", _chunks(iter(rows)))


def _chunks(rows: Iterator[Row]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it, Excel takes the file to be in the system's code page
    while batch := list(islice(rows, ROWS_A_CHUNK)):
        text = io.StringIO()
        csv.writer(text).writerows(map(cell, row) for row in batch)
        yield text.getvalue().encode()
