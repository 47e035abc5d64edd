from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "chaguan.reports"

    def ready(self) -> None:
        from chaguan.archive import hooks
        from chaguan.reports import access

        hooks.staff.opened_hands = access.opened_hands
