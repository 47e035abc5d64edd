import pytest
from django.test import AsyncRequestFactory

from chaguan.web.spreadsheets import cell, csv_response


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "\r1", "＝1", "007", "1e5", "1" * 16]
)
def test_text_that_a_spreadsheet_would_misread_is_quoted(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize(
    "text",
    [
        *("3-4", "2026-1-2", "1/2", "12:30", "5 pm", "３－４", "3月4日", "2026年3月", "三月四日", "8时30分"),
        *("MAR1", "sept2", "Dec-25", "1-Mar", "2may", "March 3", "TRUE", "false", "#N/A"),
        *("1.50", "1,000", "5%", "(5)", "$5", "1E-5", "００７"),
    ],
)
def test_a_name_that_would_become_a_date_or_a_number_is_quoted(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize(
    "value",
    [
        "张三",
        "a=b",
        "42",
        "",
        -5,
        None,
        "May",
        "Mark1",
        "Ann-2",
        "3-4x",
        "marco5",
        "三月",
        "老王88",
        "5a",
        "truer",
    ],
)
def test_other_values_are_left_alone(value):
    assert cell(value) == value


async def test_under_asgi_rows_are_read_only_as_they_are_sent():
    numbers = iter(range(10_000))
    response = csv_response(AsyncRequestFactory().get("/"), "名单.csv", (("张三", n) for n in numbers))
    chunks = aiter(response)
    assert (await anext(chunks) + await anext(chunks)).startswith("\ufeff张三,0\r\n".encode())
    assert next(numbers) < 1000
