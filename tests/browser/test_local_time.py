"""Times are in the reader's zone."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.archives import finished_hand_id

SCORED = datetime(2026, 3, 1, 16, 30, tzinfo=UTC)


def test_a_reader_sees_their_own_zone(server, new_page):
    visitor = server.site.player()
    hand_id = server.site.call(finished_hand_id, [visitor.name], "bazhang-novice", at=SCORED)
    readers = {
        "2026-03-02 00:30": {"timezone_id": "Asia/Shanghai"},
        "2026-03-01 13:00 UTC-03:30": {"timezone_id": "America/St_Johns"},
        "2026-03-02 00:30 Beijing time": {"timezone_id": "Europe/Rome", "java_script_enabled": False},
    }

    for shown, reader in readers.items():
        page = new_page(server, **reader)
        for path in f"/players/{visitor.name}/hands/", f"/hands/{hand_id}/":
            page.goto(path)
            expect(page.locator("time")).to_have_text(shown)
