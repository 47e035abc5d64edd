"""Level titles and errors come in all three languages."""

import re

import pytest
from django.utils import translation
from rest_framework import serializers

from chaguan.api import urls  # noqa: F401 (it loads every serializer)
from tests.platform.api.conftest import Caller
from tests.support.books import book_hand, players

LANGUAGES = "en", "zh-TW", "zh-CN"


def assert_three_languages(english, traditional, simplified):
    assert english.isascii()
    assert re.search("[一-鿿]", traditional)
    assert re.search("[一-鿿]", simplified)
    assert traditional != simplified


@pytest.mark.parametrize(("language", "name"), [("", "科员"), ("zh-TW", "科員"), ("en", "Clerk")])
def test_a_level_has_a_name_for_people_beside_its_title_for_programs(db, client, language, name):
    book_hand(players("ann", "bo"), [1, -1])

    def get(path):
        return client.get(f"/api/v1/{path}", headers={"Accept-Language": language})

    ladder = get("players/ann/").json()["ladders"]["bazhang"]
    for row in ladder, get("leaderboards/bazhang/").json()["results"][0]:
        assert (row["title"], row["level_name"]) == ("科员", name)
    sheet = get("leaderboards/bazhang.csv")
    with translation.override("zh-hant" if language == "en" else "en"):  # a stream outlasts its request
        assert f"1,ann,0,{name},1," in sheet.getvalue().decode()


def by_cookie(player):
    caller = Caller()
    caller.force_login(player)
    return caller


@pytest.mark.parametrize(
    "send",
    [
        lambda ann, **how: Caller().get("me/", **how),
        lambda ann, **how: by_cookie(ann.player).post("tables/", {}, **how),
        lambda ann, **how: ann.delete("games/", **how),
        lambda ann, **how: ann.post("tables/", {}, "multipart", **how),
        lambda ann, **how: ann.post("tables/", {"game": "bazhang", "hints": "maybe"}, **how),
        lambda ann, **how: ann.post("tables/", {"game": "bazhang", "options": 5}, **how),
        lambda ann, **how: ann.post("tables/", {"game": "bazhang", "seats": 99}, **how),
        lambda ann, **how: ann.get("hands/?limit=201", **how),
        lambda ann, **how: ann.get("hands/?since=yesterday", **how),
        lambda ann, **how: ann.get("hands/", HTTP_HOST="not a host", **how),
    ],
    ids=["401", "csrf", "405", "415", "boolean", "dictionary", "refusal", "limit", "date", "host"],
)
def test_an_error(ann, send):
    assert_three_languages(
        *(send(ann, headers={"Accept-Language": each}).json()["message"] for each in LANGUAGES)
    )


def our_fields():
    shapes, fields = [serializers.Serializer], []
    for shape in shapes:
        shapes += shape.__subclasses__()
        if shape.__module__.startswith("chaguan"):
            fields.append(shape())
    for field in fields:
        fields += field.fields.values() if isinstance(field, serializers.Serializer) else []
        fields += [field.child] if hasattr(field, "child") else []
    return fields


def test_whatever_a_field_can_say():
    def messages(language):
        with translation.override(language):
            fields = our_fields()
            own = [text for field in fields for text in field.error_messages.values()]
            checks = [
                each.message for field in fields for each in field.validators if hasattr(each, "message")
            ]
            return [str(text) for text in own + checks]

    said = set(zip(messages("en"), messages("zh-hant"), messages("zh-hans"), strict=True))

    assert len(said) > 40
    for texts in said:
        assert_three_languages(*texts)
