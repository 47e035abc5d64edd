from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Folded(Lower):
    """Lower case, in code point order under any locale, so that names that start alike stay together."""

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template='(LOWER(%(expressions)s) COLLATE "C")', **extra)


def is_public(path: str = "") -> models.Q:
    """Neither closed nor banned, and so fit for a public list. `path` leads to the player: "player__"."""
    never, over = {f"{path}banned_until": None}, {f"{path}banned_until__lte": timezone.now()}
    return models.Q(**{f"{path}is_active": True}) & (models.Q(**never) | models.Q(**over))


class PlayerManager(UserManager["Player"]):
    def named(self, username: str) -> models.QuerySet["Player"]:
        """Names that differ only in case are one name. Unlike `iexact`, this uses the unique index."""
        return self.alias(folded=Folded("username")).filter(folded=Folded(models.Value(username)))

    def starting_with(self, start: str, *, after: str = "") -> models.QuerySet["Player"]:
        """In order of name. A range, because `istartswith` cannot use the index either."""
        first = {"folded__gt" if after else "folded__gte": Folded(models.Value(after or start))}
        last = Folded(models.Value(f"{start}\U0010ffff"))
        return self.alias(folded=Folded("username")).filter(**first, folded__lt=last).order_by("folded")

    def public(self) -> models.QuerySet["Player"]:
        return self.filter(is_public())

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractUser):
    class Portrait(models.TextChoices):
        MALE = "male", _("Male")
        FEMALE = "female", _("Female")

    is_guest = models.BooleanField(_("guest"), default=False)
    nickname = models.CharField(_("nickname"), max_length=20, blank=True, default="", db_default="")
    portrait = models.CharField(_("portrait"), max_length=8, choices=Portrait, default=Portrait.MALE)
    banned_until = models.DateTimeField(_("banned until"), null=True, blank=True)
    ban_reason = models.CharField(_("reason for the ban"), max_length=200, blank=True)
    muted_until = models.DateTimeField(_("muted until"), null=True, blank=True)
    mute_reason = models.CharField(_("reason for the mute"), max_length=200, blank=True, db_default="")

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [models.UniqueConstraint(Folded("username"), name="player_name_in_any_case")]
        permissions = [("ban_player", "Can ban players"), ("mute_player", "Can mute players")]

    @property
    def display_name(self) -> str:
        """What other people see. The username stays the key in addresses and the API."""
        return self.nickname or self.username

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def may_sign_in(self) -> bool:
        return self.is_active and not self.is_banned


class Token(models.Model):
    """A key to the API and the websocket. Only its hash is kept."""

    class Scope(models.TextChoices):
        READ = "read", _("Read")
        PLAY = "play", _("Read and play")

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens", verbose_name=_("player"))
    name = models.CharField(_("name"), max_length=40)
    scope = models.CharField(_("scope"), max_length=8, choices=Scope, default=Scope.READ)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("token")
        verbose_name_plural = _("tokens")

    def __str__(self) -> str:
        return self.name
