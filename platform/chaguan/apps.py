from django.apps import AppConfig
from django.db.backends.signals import connection_created

from chaguan.server import connections


class ChaguanConfig(AppConfig):
    name = "chaguan"

    def ready(self) -> None:
        connection_created.connect(connections.set_up)
