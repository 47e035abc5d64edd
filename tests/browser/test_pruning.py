"""What a player finds after the nightly pruning."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from chaguan.jobs import queue
from chaguan.tables.models import Event, Table
from tests.support.archives import played_match
from tests.support.waiting import wait_until


def old_table_and_guest(name):
    guest = Player.objects.create(username="Guest1", is_guest=True)  # shorter than any that the site gives
    return played_match([Player.objects.get(username=name)], 2, bots=1).table_id, guest.username


def night_falls_a_month_later(table_id, guest_name):
    long_ago = timezone.now() - timedelta(days=31)
    Table.objects.filter(pk=table_id).update(closed_at=long_ago)
    Player.objects.filter(username=guest_name).update(seen_at=long_ago)
    for job in ("prune logs", "prune guests"):
        queue.schedule(job)


def are_pruned(table_id, guest_name):
    return not (Event.objects.filter(table=table_id) or Player.objects.filter(username=guest_name))


def test_an_old_tables_link_still_leads_to_its_results_and_proofs_and_a_lost_guest_starts_again(
    server, new_page
):
    player = server.site.player()
    table_id, guest_name = server.site.call(old_table_and_guest, player.name)
    guest = server.site.sign_in(guest_name)
    server.site.call(night_falls_a_month_later, table_id, guest_name)
    wait_until(lambda: server.site.call(are_pruned, table_id, guest_name), "the pruning")

    page = new_page(server, player, screen="phone")
    page.goto(f"/tables/{table_id}/")
    hands = page.locator("main a[href^='/hands/']")
    expect(hands).to_have_count(2)
    hands.first.tap()
    expect(page.locator("#fairness")).to_have_attribute("data-verdict", "fair")
    page.tap("#last")
    expect(page.locator("#move .count")).to_have_text("2 / 2")

    back = new_page(server, guest, screen="phone")
    back.goto("/games/bazhang/private/")
    back.locator("main button.primary").tap()
    back.wait_for_url("**/tables/*/")
    assert back.request.get("/api/v1/me/").json()["username"] != guest_name
