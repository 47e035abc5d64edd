"""A club (亲友圈), who belongs to it, and the tables that it keeps waiting."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from chaguan.tables.models import Table
from chaguan.tables.models.tables import new_id

CODE_DIGITS = 8  # so that it is never taken for a table's


def site_time_zone() -> str:
    return settings.TIME_ZONE


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=20, default=new_id, editable=False)
    name = models.CharField(_("name"), max_length=40)
    code = models.CharField(pgettext_lazy("club", "code"), max_length=CODE_DIGITS, unique=True)
    # Always one of its managers too.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="+",
        verbose_name=pgettext_lazy("club", "owner"),
    )
    notice = models.TextField(pgettext_lazy("club", "notice"), max_length=500, blank=True)
    needs_approval = models.BooleanField(_("newcomers need approval"), default=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default=site_time_zone)
    day_turns_at = models.PositiveSmallIntegerField(_("hour at which the day turns"), default=5)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def day_of(self, moment: datetime) -> date:
        """By the clock on the wall, so the day turns at the same hour in summer and winter."""
        return (moment.astimezone(self.zone) - timedelta(hours=self.day_turns_at)).date()

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(self.day_turns_at), self.zone)

    def today(self) -> date:
        return self.day_of(timezone.now())


class Role(models.TextChoices):
    PENDING = "pending", _("Waiting for approval")
    MEMBER = "member", pgettext_lazy("club", "Member")
    MANAGER = "manager", pgettext_lazy("club", "Manager")
    # Remembered so that they need approval to come back, even where newcomers do not.
    REMOVED = "removed", pgettext_lazy("club", "Removed")


INSIDE = (Role.MEMBER, Role.MANAGER)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> "MembershipQuerySet":
        """Of members and managers, in clubs that are open."""
        return self.filter(role__in=INSIDE, club__closed_at=None)


class Membership(models.Model):
    club = models.ForeignKey(
        Club, models.CASCADE, related_name="memberships", db_index=False, verbose_name=_("club")
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships", verbose_name=_("player")
    )
    role = models.CharField(pgettext_lazy("club", "role"), max_length=10, choices=Role)
    nickname = models.CharField(_("nickname"), max_length=20, blank=True)
    joined_at = models.DateTimeField(pgettext_lazy("club", "joined"), default=timezone.now)
    seen_at = models.DateTimeField(null=True, editable=False)  # on the club's page

    objects = MembershipQuerySet.as_manager()

    class Meta:
        verbose_name = _("club member")
        verbose_name_plural = _("club members")
        constraints = [models.UniqueConstraint("club", "player", name="one_membership_a_club")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.nickname or self.player.username

    @property
    def manages(self) -> bool:
        return self.role == Role.MANAGER

    @property
    def owns(self) -> bool:
        return self.player_id == self.club.owner_id


class Preset(models.Model):
    """Terms on which the club always has a table waiting."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="presets", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=20, blank=True)
    game = models.CharField(_("game"), max_length=50)
    wishes = models.JSONField(pgettext_lazy("club", "terms"))  # for `private_terms.checked_setup`
    # The one that it opened last.
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="+", editable=False)

    class Meta:
        verbose_name = _("preset")
        verbose_name_plural = _("presets")

    def __str__(self) -> str:
        return self.name or self.game
