from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class SiteConfig(AppConfig):
    name = "chaguan.site"
    verbose_name = pgettext_lazy("settings", "Site")

    def ready(self) -> None:
        from accounts import admission, names
        from chaguan.site import current, words  # noqa: F401
        from chaguan.site.door import SiteDoor

        admission.door = SiteDoor()
        names.screens.append(words.screen)
