from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chaguan.tables.rules.terms import (
    AWAY_SECONDS,
    LONGEST_TURN_SECONDS,
    Terms,
    checked_options,
    checked_seats,
)
from chaguan.tables.wording import explain, game_name
from games import registry
from games.advice import Strength
from games.refusals import Refusal

LONGEST_WAIT_SECONDS = 3600
_LONGEST_STORED_WAIT = 24 * 3600  # release 0.1.0 stored any number, even one that no date can hold
_COIN_FIELDS = ("rate", "fee", "least_balance")

STRENGTH_CHOICES = [
    (Strength.PLAIN.value, _("Beginner")),
    (Strength.SOUND.value, _("Regular")),
    (Strength.STRONG.value, _("Expert")),
]


class Room(models.Model):
    """A public room. Its tables take its terms afresh at each deal, so an edit changes only new hands."""

    class Kind(models.TextChoices):
        PRACTICE = "practice", _("Practice room")
        NOVICE = "novice", _("Novice room")
        MASTER = "master", _("Master room")

    slug = models.SlugField(_("slug"), unique=True, max_length=80)
    game = models.CharField(_("game"), max_length=50)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.PRACTICE)
    name = models.CharField(_("name"), max_length=40, blank=True, help_text=_("Shown in place of the kind."))
    is_open = models.BooleanField(_("open"), default=True)
    seats = models.PositiveSmallIntegerField(_("seats"), default=4, help_text=_("For new tables."))
    ranked = models.BooleanField(_("ranked"), default=False, help_text=_("Moves ladder points and coins."))
    rate = models.PositiveIntegerField(
        _("rate"), default=0, validators=[MaxValueValidator(10**6)], help_text=_("Coins for each point.")
    )
    fee = models.PositiveIntegerField(
        _("service fee"),
        default=0,
        validators=[MaxValueValidator(10**6)],
        help_text=_("Coins for each seat in each scored hand."),
    )
    least_balance = models.PositiveIntegerField(
        _("least balance"), default=0, validators=[MaxValueValidator(10**9)]
    )
    stake = models.PositiveIntegerField(
        _("stake"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(10**4)],
        help_text=_("Unless the game's stake follows the players' levels."),
    )
    options = models.JSONField(_("rule options"), default=dict, blank=True)
    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds for a turn"),
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(LONGEST_TURN_SECONDS)],
    )
    away_seconds = models.PositiveSmallIntegerField(
        _("seconds away before an escape"),
        default=AWAY_SECONDS,
        validators=[MinValueValidator(1), MaxValueValidator(LONGEST_WAIT_SECONDS)],
    )
    bots_after = models.PositiveSmallIntegerField(
        _("seconds before bots fill the seats"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(LONGEST_WAIT_SECONDS)],
        help_text=_("Empty for people only."),
    )
    bot_strength = models.CharField(
        _("strength of the bots"), max_length=10, choices=STRENGTH_CHOICES, default=Strength.STRONG.value
    )
    strong_hints = models.BooleanField(_("strong hints"), default=False)
    card_counter = models.BooleanField(_("card counter"), default=True)

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{game_name(self.game)} · {self.title}"

    @property
    def title(self) -> str:
        return self.name or self._preset_title or self.get_kind_display()

    @property
    def _preset_title(self) -> str:
        game = registry.installed().get(self.game)
        presets = (each for each in (game.presets if game else ()) if self.slug == f"{self.game}-{each.slug}")
        return next((gettext(preset.room) for preset in presets if preset.room), "")

    @property
    def problem(self) -> str | None:
        """Why its game can no longer be played on these terms, as after an upgrade of a plug-in."""
        game = registry.installed().get(self.game)
        if game is None:
            return gettext("No such game is installed.")
        try:
            checked_seats(game, self.seats)
            checked_options(game, self.options or {})
        except Refusal as refusal:
            return explain(refusal)
        return None

    @property
    def is_playable(self) -> bool:
        return self.is_open and self.problem is None

    @property
    def coins_to_sit(self) -> int:
        """Never less than the fee, though a room of release 0.1.0 may say so."""
        return max(self.least_balance, self.fee) if self.ranked else 0

    def terms(self) -> Terms:
        return Terms(
            ranked=self.ranked,
            rate=self.rate if self.ranked else 0,
            fee=self.fee if self.ranked else 0,
            least_balance=self.coins_to_sit,
            stake=self.stake,
            options=checked_options(registry.installed()[self.game], self.options or {}),
            turn_seconds=self.turn_seconds,
            away_seconds=min(self.away_seconds, _LONGEST_STORED_WAIT),
            bots_after=self.bots_after and min(self.bots_after, _LONGEST_STORED_WAIT),
            bot_strength=Strength(self.bot_strength),
            strong_hints=self.strong_hints,
            card_counter=self.card_counter,
        )

    def clean(self) -> None:
        if problem := self.problem:
            raise ValidationError(problem)
        self.options = checked_options(registry.installed()[self.game], self.options or {})

    def without_effect(self) -> dict[str, str]:
        """The settings that would not act as they read, each with the reason."""
        if not self.ranked:
            reason = gettext("An unranked room moves no coins. Make this 0, or make the room ranked.")
            return {name: reason for name in _COIN_FIELDS if getattr(self, name)}
        reasons = {}
        if self.least_balance < self.fee:
            reason = gettext("A player must be able to pay the fee, so this must be at least %(fee)d.")
            reasons["least_balance"] = reason % {"fee": self.fee}
        if self.away_seconds < self.turn_seconds:
            reason = gettext(
                "Nobody escapes before their turn runs out, so this must be at least %(seconds)d."
            )
            reasons["away_seconds"] = reason % {"seconds": self.turn_seconds}
        return reasons
