import pytest
from django.urls import reverse

from chaguan.ledger.corrections import adjust_coins
from tests.support.books import book_hand, players

pytestmark = pytest.mark.django_db


def lines(page):
    return [(entry.kind, entry.amount, entry.balance) for entry, _place in page.context["rows"]]


def test_the_fee_is_a_line_of_its_own(client):
    ann, bo = players("ann", "bo")
    book_hand([ann, bo], [3, -3])
    client.force_login(ann)
    assert lines(client.get(reverse("statement"))) == [
        ("play", 30, 5020),
        ("fee", -10, 4990),
        ("grant", 5000, 5000),
    ]


def test_pages_reach_every_line_once_and_reasons_stay_text(client):
    (ann,) = players("ann")
    for _ in range(60):
        adjust_coins(ann.pk, 1, reason="<b>prize", staff=ann)
    client.force_login(ann)
    first = client.get(reverse("statement"))
    last = client.get(reverse("statement"), {"before": first.context["older"]})
    assert [after for *_, after in lines(first) + lines(last)] == list(range(5060, 4999, -1))
    assert last.context["older"] is None
    assert "&lt;b&gt;prize" in first.text


@pytest.mark.parametrize(("before", "status"), [("x", 400), ("\0", 400), ("-1", 400), ("9" * 40, 200)])
def test_a_bad_page_is_no_server_error(client, before, status):
    client.force_login(*players("ann"))
    assert client.get(reverse("statement"), {"before": before}).status_code == status


def test_a_visitor_is_sent_to_sign_up(client):
    assert client.get(reverse("statement")).url.startswith(reverse("sign-up"))
