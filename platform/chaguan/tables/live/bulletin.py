"""Keeps this process's copy of the site's settings fresh, and tells the sockets what concerns them."""

from contextlib import suppress
from typing import Any

from django.db import Error as DatabaseError

from chaguan.site import current
from chaguan.site.models import Settings
from chaguan.tables.live.cache import TableCache
from chaguan.tables.live.client import Client
from chaguan.tables.live.services import Services


class Bulletin:
    def __init__(self, services: Services, tables: TableCache) -> None:
        self._services, self._tables = services, tables
        self._told = _news(Settings())

    async def run(self) -> None:
        while True:
            await self._services.clock.sleep(current.READ_SECONDS)
            await self.read()

    async def read(self) -> None:
        with suppress(DatabaseError):  # the sweeper reports an outage
            await self._services.background.run(current.refresh)
        if (news := _news(current.settings())) != self._told:
            self._told = news
            for table in self._tables.held.values():
                for client in table.clients:
                    client.send("site", **news)

    def greet(self, client: Client) -> None:
        if any(self._told.values()):
            client.send("site", **self._told)


def _news(site: Settings) -> dict[str, Any]:
    return {
        "announcement": site.announcement,
        "maintenance": site.in_maintenance,
        "maintenance_note": site.maintenance_note,
    }
