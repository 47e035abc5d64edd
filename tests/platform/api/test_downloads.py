"""In WeChat, every file that the API gives leads to a page whose address gives it in another browser."""

from django.test import Client

from tests.support.archives import finished_hand
from tests.support.clubs import club_of

WECHAT = {"User-Agent": "Mozilla/5.0 MicroMessenger/8.0", "Accept": "text/html"}


def test_every_download(ann, client):
    finished_hand([ann.player], "bazhang-novice")
    ids = {"hands": finished_hand([ann.player], bots=1).id, "clubs": club_of(ann.player).pk}
    client.force_login(ann.player)
    files = [
        path.format(game="bazhang", id=ids.get(operations["get"]["tags"][0]))
        for path, operations in ann.read("schema/")["paths"].items()
        if operations.get("get", {}).get("operationId", "").startswith("export")
    ]

    assert len(files) >= 5
    for path in files:
        way_out = client.get(path, headers=WECHAT).url
        assert client.get(way_out, headers=WECHAT)["Content-Type"].startswith("text/html")
        elsewhere = Client().get(way_out)
        assert elsewhere["Content-Disposition"].startswith("attachment")
        assert elsewhere.getvalue()[:12] == client.get(path).getvalue()[:12]
