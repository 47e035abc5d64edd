import secrets
from functools import cache
from typing import Any, Self

from django.conf import settings
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from chaguan.database.prepared import prepared

LONGEST_ANNOUNCEMENT, LONGEST_NOTE, LONGEST_PAGE = 300, 100, 50_000
# Crockford's base 32, which has no I, L, O or U.
CODE_ALPHABET, CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 12


class Single(models.Model):
    """A table of one row, which need not exist until it is first saved."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    class Meta:
        abstract = True

    @classmethod
    def stored(cls) -> Self:
        return _only_row(cls).first() or cls()

    @classmethod
    def made(cls) -> Self:
        return cls._default_manager.get_or_create(pk=1)[0]


@cache
def _only_row(model: type[Single]) -> "prepared[[], Any]":
    return prepared(lambda: model._default_manager.all())


def _page(label: Any) -> "models.TextField[str, str]":
    help_text = _("Plain text. An empty line starts a paragraph. With no text, the site has no such page.")
    return models.TextField(
        label, blank=True, validators=[MaxLengthValidator(LONGEST_PAGE)], help_text=help_text
    )


class Settings(Single):
    class SignUp(models.TextChoices):
        OPEN = "open", pgettext_lazy("sign-up", "Open to all")
        INVITATION = "invitation", pgettext_lazy("sign-up", "By invitation")
        CLOSED = "closed", pgettext_lazy("sign-up", "Closed")

    name = models.CharField(
        _("the site's name"), max_length=20, blank=True, help_text=_("Leave it empty for the usual one.")
    )
    announcement = models.TextField(
        _("announcement"),
        blank=True,
        validators=[MaxLengthValidator(LONGEST_ANNOUNCEMENT)],
        help_text=_("Shown on every page, and at the tables within seconds."),
    )
    contact = models.CharField(
        _("contact"), max_length=100, blank=True, help_text=_("An e-mail address, a WeChat ID or the like.")
    )
    icp_number = models.CharField(
        _("ICP filing number"), max_length=40, blank=True, help_text=_("As the ministry issued it.")
    )
    police_number = models.CharField(
        _("public security filing number"),
        max_length=40,
        blank=True,
        help_text=_("As the police issued it, if the site has one."),
    )
    terms = _page(_("Terms of use"))
    privacy = _page(_("Privacy policy"))
    sign_up = models.CharField(_("sign-up"), max_length=10, choices=SignUp, default=SignUp.OPEN)
    always_guests = models.BooleanField(
        _("let guests in all the same"),
        default=False,
        help_text=_("Without this, newcomers can play as guests only while sign-up is open to all."),
    )
    maintenance_since = models.DateTimeField(null=True, editable=False)
    maintenance_note = models.CharField(max_length=LONGEST_NOTE, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("Site settings")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return self.name or gettext("Chaguan")

    @property
    def in_maintenance(self) -> bool:
        return self.maintenance_since is not None

    @property
    def admits_guests(self) -> bool:
        return self.always_guests or self.sign_up == self.SignUp.OPEN


class WordList(Single):
    words = models.TextField(_("words"), blank=True)  # one to a line
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = verbose_name_plural = _("Word list")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return gettext("Chat and names")


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def usable() -> models.Q:
    in_time = models.Q(expires_at=None) | models.Q(expires_at__gt=timezone.now())
    return in_time & models.Q(withdrawn=False, uses__lt=models.F("most_uses"))


class Invitation(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    note = models.CharField(
        _("who it is for"), max_length=100, blank=True, help_text=_("Only staff see this.")
    )
    most_uses = models.PositiveIntegerField(
        _("accounts that it can make"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
    )
    uses = models.PositiveIntegerField(default=0, editable=False)
    expires_at = models.DateTimeField(null=True, editable=False)
    withdrawn = models.BooleanField(default=False, editable=False)
    made_at = models.DateTimeField(default=timezone.now, editable=False)
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    players = models.ManyToManyField(settings.AUTH_USER_MODEL, editable=False, related_name="invitations")

    class Meta:
        verbose_name = pgettext_lazy("sign-up", "invitation")
        verbose_name_plural = pgettext_lazy("sign-up", "invitations")
        default_permissions = ("view", "add", "change")

    def __str__(self) -> str:
        """Without the code, which the staff log would show to those who may not invite."""
        return f"#{self.pk}"

    @property
    def shown_code(self) -> str:
        return "-".join(self.code[start : start + 4] for start in range(0, CODE_LENGTH, 4))

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def is_usable(self) -> bool:
        return not (self.withdrawn or self.has_expired) and self.uses < self.most_uses


class FirstRunLink(models.Model):
    """Lets its holder become the owner of a site that has none. Only its hash is kept."""

    digest = models.CharField(primary_key=True, max_length=64)
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"until {self.expires_at}"


class MailFailure(Single):
    """Why the mail server last failed. The next message that it takes removes this."""

    at = models.DateTimeField(auto_now=True)
    reason = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.reason
