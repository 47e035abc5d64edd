import pytest
from django.core import mail
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from chaguan.site import maintenance
from chaguan.site.models import Settings, WordList
from tests.accounts.browsing import PASSWORD, Browser
from tests.platform.staff.desk import address

NAME, ESCAPED = "老王&<b>棋牌", "老王&amp;&lt;b&gt;棋牌"


def test_the_site_goes_by_its_name_everywhere(configure, client, owner, anyone, settings):
    assert "· 茶馆</title>" in client.get("/").text
    configure(name=NAME)
    for page in (client.get("/"), client.get("/no-such-page/"), owner.get("/admin/")):
        assert ESCAPED in page.text
        assert not any(word in page.text for word in (NAME, "茶馆", "Chaguan"))
    assert f'property="og:site_name" content="{ESCAPED}"' in client.get("/").text
    assert client.get("/manifest.webmanifest").json()["name"] == anyone.read("site/")["name"] == NAME

    settings.HAS_MAIL_SERVER = True
    Player.objects.create_user("Amy", "amy@example.org", PASSWORD)
    Browser().send("password_reset", email="amy@example.org")
    assert mail.outbox[0].subject == f"{NAME} · Reset your password"
    assert NAME in mail.outbox[0].body


@pytest.mark.parametrize("page", ["terms", "privacy"])
def test_a_page_exists_once_it_has_text_which_stays_text(configure, client, page):
    assert client.get(f"/{page}/").status_code == 404
    assert f"/{page}/" not in client.get("/").text
    configure(**{page: "<script>一</script>\n\n{{ user }}"})
    assert "<p>&lt;script&gt;一&lt;/script&gt;</p>\n\n<p>{{ user }}</p>" in client.get(f"/{page}/").text
    assert client.get("/accounts/sign-up/").text.count(f'href="/{page}/"') == 2


def test_the_footer_links_the_filing_numbers_and_the_contact(configure, client):
    configure(icp_number="浙ICP备1号-1", police_number="浙公网安备 3301号", contact="a@example.org")
    page = client.get("/").text
    assert 'href="https://beian.miit.gov.cn/" target="_blank" rel="noopener">浙ICP备1号-1<' in page
    assert "webSearch?code=3301" in page
    assert 'href="mailto:a@example.org"' in page
    configure(contact="<i>微信", announcement="<u>今晚")
    assert "&lt;i&gt;微信" in client.get("/").text
    assert "&lt;u&gt;今晚" in client.get("/").text


def test_no_page_asks_the_database_for_them(configure, client):
    configure(name="老王", terms="条款")
    with CaptureQueriesContext(connection) as made:
        for path in ("/", "/terms/", "/manifest.webmanifest", "/api/v1/site/"):
            assert "老王" in client.get(path).text or "老王" in client.get(path).json().values()
    assert [query for query in made if "site_settings" in query["sql"]] == []


def test_a_stale_tab_undoes_nothing(owner):
    drawn = {"sign_up": "open", "initial-sign_up": "open", "initial-name": "", "initial-contact": ""}
    owner.edit(Settings(), **drawn | {"sign_up": "closed", "name": "甲", "icp_number": " 浙ＩＣＰ备１号 "})
    maintenance.start()
    owner.edit(Settings(), **drawn | {"contact": "微信", "initial-icp_number": ""})
    site = Settings.stored()
    assert (site.sign_up, site.name, site.contact, site.icp_number) == ("closed", "甲", "微信", "浙ICP备1号")
    assert site.in_maintenance
    assert "Since you opened this page" in owner.edit(Settings(), **drawn | {"name": "乙"}).text


@pytest.mark.parametrize("model", [Settings, WordList])
def test_only_those_with_the_permission_reach_them(owner, moderator, model):
    assert owner.get(address(model, "changelist"), follow=True).status_code == 200
    assert moderator.get(address(model, "changelist")).status_code == 403
    assert moderator.edit(model(), name="x", words="x", sign_up="open").status_code == 403
    assert owner.get(address(model, "add")).status_code == 403
