"""No text in the project lacks a translation, and the tool that says so sees every way of marking one."""

import re
from collections import defaultdict
from pathlib import Path

import django
import polib
import pytest
from django.utils.translation.trans_real import DjangoTranslation

from scripts.catalogues import ROOT, Catalogue, Text, catalogues, folders, traditional, update

EVERY_CATALOGUE = pytest.mark.parametrize(
    "catalogue", catalogues(folders()), ids=lambda each: f"{each.folder.relative_to(ROOT)}:{each.domain}"
)


def placeholders(text):
    return set(re.findall(r"%(?:\(\w+\))?[sdr]|\{\w*\}|</?\w+", text))


@EVERY_CATALOGUE
def test_the_catalogue_translates_exactly_what_the_source_marks(catalogue):
    assert catalogue.read("zh_Hans").keys() == catalogue.texts(), "run scripts/messages, and translate"


@EVERY_CATALOGUE
def test_traditional_chinese_keeps_up_with_simplified(catalogue):
    expected = {text: traditional(words) for text, words in catalogue.read("zh_Hans").items()}
    assert catalogue.read("zh_Hant") == expected, "run scripts/messages"


@EVERY_CATALOGUE
def test_translations_keep_their_placeholders(catalogue):
    for text, words in catalogue.read("zh_Hans").items():
        assert placeholders(words) == placeholders(text.plural or text.singular), text


def test_a_text_has_one_translation_since_django_merges_the_catalogues():
    found = defaultdict(set)
    for catalogue in catalogues(folders()):
        for text, words in catalogue.read("zh_Hans").items():
            found[catalogue.domain, text].add(words)
    assert {text: words for text, words in found.items() if len(words) > 1} == {}


@pytest.mark.parametrize("language", ["zh-hans", "zh-hant"])
@pytest.mark.parametrize("part", ["conf", "contrib/admin", "contrib/auth"])
def test_djangos_own_texts_are_translated_by_it_or_by_us(part, language):
    for source in Path(django.__file__).parent.glob(f"{part}/locale/en/LC_MESSAGES/*.po"):
        merged = DjangoTranslation(language, domain=source.stem)._catalog
        keys = [
            (e.msgid_with_context, 0) if e.msgid_plural else e.msgid_with_context
            for e in polib.pofile(source)
        ]
        assert [key for key in keys if key not in merged] == [], "mark these in chaguan/django_gaps"


@pytest.mark.parametrize(
    ("simplified", "expected"),
    [
        ("杭州三扣一，扣神，扣分", "杭州三扣一，扣神，扣分"),
        ("托管后的对局", "托管後的對局"),
        ("重新发牌，只影响折合的银子", "重新發牌，只影響折合的銀子"),
        ("登录账号", "登入帳號"),
    ],
)
def test_card_table_words_are_converted_rightly(simplified, expected):
    assert traditional(simplified) == expected


def test_every_way_of_marking_a_text_is_found(tmp_path):
    (tmp_path / "a.py").write_text('N_("one")\npgettext_lazy("seat", "two")\nf"{x}", _("three" " parts")')
    (tmp_path / "a.html").write_text(
        '<p>\n    {% translate "four" %}\n'
        "  {% blocktranslate count n=n %}{{ n }} cup{% plural %}{{ n }} cups{% endblocktranslate %}"
    )
    (tmp_path / "a.js").write_text(
        'const r = /"/; say(`${n} ${gettext("five")}`, pgettext(\n"lane",\n"six",\n));'
    )
    assert Catalogue(tmp_path, "django").texts() == {
        Text("", "one", ""),
        Text("seat", "two", ""),
        Text("", "three parts", ""),
        Text("", "four", ""),
        Text("", "%(n)s cup", "%(n)s cups"),
    }
    assert Catalogue(tmp_path, "djangojs").texts() == {Text("", "five", ""), Text("lane", "six", "")}


def test_an_update_keeps_translations_drops_stale_ones_and_lists_the_rest(tmp_path):
    (tmp_path / "a.py").write_text('_("deal"), _("new")')
    catalogue, deal = Catalogue(tmp_path, "django"), Text("", "deal", "")
    catalogue.write("zh_Hans", {deal: "发牌", Text("", "gone", ""): "旧"})
    assert update(catalogue, known={}) == [Text("", "new", "")]
    assert (catalogue.read("zh_Hans"), catalogue.read("zh_Hant")) == ({deal: "发牌"}, {deal: "發牌"})
