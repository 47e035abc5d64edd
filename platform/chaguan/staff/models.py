from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(Group):
    """Django's group, under the name that a club would look for."""

    class Meta:
        proxy = True
        verbose_name = _("role")
        verbose_name_plural = _("Staff roles")
        default_permissions = ()


class LogLine(LogEntry):
    """Likewise, Django's log of the admin."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("Staff log")
        default_permissions = ("view",)


class Submission(models.Model):
    """A form that the staff have sent, kept so that a double click or a reload does not act twice."""

    id = models.UUIDField(primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.id)
