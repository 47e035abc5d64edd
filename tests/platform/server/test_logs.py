import json
import logging
import sys

from hypothesis import example, given, settings
from hypothesis import strategies as st

from chaguan.server.logs import JsonFormatter, TextFormatter

NASTY = "茶\n\r\x00\x1b[2J\x7f\x85\u2028\u202e\ud800 \U000e0001%s"


def record(text):
    try:
        raise ValueError(text)
    except ValueError:
        fields = {
            "msg": "said %s",
            "args": (text,),
            "exc_info": sys.exc_info(),
            "said": text,
            "other": object(),
        }
    return logging.makeLogRecord(fields)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text())
@example(NASTY)
def test_a_json_line_is_printable_and_loses_nothing(text):
    line = JsonFormatter().format(record(text))
    entry = json.loads(line)
    assert line.isprintable()
    assert (entry["message"], entry["said"]) == (f"said {text}", text)
    assert "ValueError" in entry["exception"]
    assert "other" not in entry


def test_on_a_terminal_no_text_can_pass_for_a_new_record():
    first, *rest = TextFormatter().format(record(NASTY)).splitlines()
    assert first.endswith("said 茶")
    assert all(line.startswith("    ") and line.isprintable() for line in rest)
