from corsheaders.signals import check_request_enabled
from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "chaguan.api"

    def ready(self) -> None:
        from chaguan.api.access import is_api_read

        check_request_enabled.connect(is_api_read)
