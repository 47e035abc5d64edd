from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class StaffConfig(AppConfig):
    name = "chaguan.staff"
    label = "office"  # its tables and permissions are named after this
    verbose_name = _("Staff")
    default = True

    def ready(self) -> None:
        from chaguan.staff.roles import create_moderators

        post_migrate.connect(create_moderators, sender=self)


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "chaguan.staff.site.StaffSite"
