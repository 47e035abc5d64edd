"""Scored hands as they were settled. Reading one needs no engine, so it outlives its game's plug-in."""

from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import cast
from chaguan.archive.models.matches import Match
from chaguan.database.append_only import AppendOnly
from chaguan.tables.models import Room
from chaguan.tables.models.tables import KINDS
from chaguan.tables.wording import game_name

PUBLIC = models.Q(room__isnull=False)


class Hand(models.Model):
    id = models.CharField(primary_key=True, max_length=20, editable=False)
    table_id = models.CharField(_("table"), max_length=20)  # no foreign key: a hand is read without its table
    game = models.CharField(_("game"), max_length=50)
    # None outside the public rooms.
    room = models.ForeignKey(
        Room, models.PROTECT, null=True, related_name="hands", db_index=False, verbose_name=_("room")
    )
    # None in the public rooms and in tournaments.
    match = models.ForeignKey(
        Match, models.PROTECT, null=True, related_name="hands", db_index=False, verbose_name=_("match")
    )
    # Ids, and no foreign keys: clubs and tournaments are built on the archive.
    club = models.CharField(_("club"), max_length=20, blank=True, default="")
    tournament = models.CharField(_("tournament"), max_length=20, blank=True, default="")
    board = models.PositiveSmallIntegerField(null=True)  # in its tournament
    sealed = models.BooleanField(default=False)  # others have yet to play the same cards
    share_key = models.CharField(max_length=20, blank=True, db_default="", default="")  # opens it to anyone
    ranked = models.BooleanField(_("ranked"))
    rate = models.PositiveIntegerField(_("rate"))
    rules_version = models.PositiveSmallIntegerField(_("rules version"))
    # Its bots' skill rating then, so that a later measurement moves no old result. None is the usual.
    bot_rating = models.PositiveSmallIntegerField(null=True)
    record = models.JSONField(_("hand record"))
    result = models.JSONField(_("result"))
    sheet = models.JSONField(_("score sheet"), null=True)
    proof = models.JSONField(_("proof of the deal"))
    # The moves that were made for a person, as {index into the actions, as text: a StandInReason}.
    # A hand of 0.1.0 has "autoplay" for any of autoplay's reasons, and None if its log was gone.
    moves_for = models.JSONField(null=True)
    dealt_at = models.DateTimeField(_("dealt"))
    scored_at = models.DateTimeField(_("scored"))

    class Meta:
        verbose_name = _("hand")
        verbose_name_plural = _("hands")
        indexes = [
            models.Index(fields=["scored_at", "game"], name="hands_by_time"),
            # These end in the order of every list, so that a page is one short walk along an index.
            models.Index(fields=["scored_at", "id"], condition=PUBLIC, name="public_hands"),
            models.Index(fields=["game", "scored_at", "id"], condition=PUBLIC, name="public_hands_by_game"),
            models.Index(fields=["room", "scored_at", "id"], name="hands_by_room"),
            models.Index(fields=["match", "scored_at", "id"], name="hands_by_match"),
            models.Index(fields=["club", "scored_at", "id"], name="hands_by_club"),
            models.Index(fields=["tournament", "scored_at", "id"], name="hands_by_tournament"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("hand", args=[self.id])

    @property
    def game_name(self) -> str:
        return game_name(self.game)

    @property
    def place(self) -> str:
        if self.room:
            return self.room.title
        return str(KINDS["club" if self.club else "tournament" if self.tournament else "private"])

    @property
    def shown_proof(self) -> dict[str, Any] | None:
        """What pages and exports use in place of `proof`."""
        return None if self.sealed else self.proof


class HandSeat(models.Model):
    """What a hand came to for one seat."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField(_("seat"))
    # None for a bot.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="hand_seats",
        db_index=False,
        verbose_name=_("player"),
    )
    character = models.SmallIntegerField(null=True)  # read it through `bot_character`
    level = models.PositiveSmallIntegerField(_("level"))  # when the hand was dealt
    points = models.BigIntegerField(_("points"))
    coins = models.BigIntegerField(_("coins"))  # won or lost, apart from the fee
    fee = models.PositiveIntegerField(_("service fee"))
    escaped = models.BooleanField(_("escaped"))
    counters = models.JSONField(_("counters"), default=dict)
    scored_at = models.DateTimeField(_("scored"))  # the hand's, copied for the index below

    refunded = False  # whether staff gave back what its escape cost, once `visible_hands` has looked
    nickname: str | None = None  # in the hand's club, likewise

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [models.UniqueConstraint("hand", "index", name="one_line_a_seat")]
        indexes = [models.Index(fields=["player", "scored_at", "hand"], name="hands_by_player")]

    def __str__(self) -> str:
        return f"{self.hand_id}:{self.index}"

    @property
    def bot_character(self) -> int | None:
        """None for a person."""
        return cast.of_bot(self.character, self.index) if self.player_id is None else None

    @property
    def name(self) -> str:
        """The player's present name, as the hand's club knows them. A bot's says that it is one."""
        if self.player:
            return self.nickname or self.player.display_name
        return cast.marked_name(self.bot_character or 0)


class Reversal(AppendOnly):
    """Staff have taken a hand back: it counts in no match, wallet or ladder."""

    hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="reversal")
    at = models.DateTimeField()
    reason = models.CharField(max_length=200)
    staff = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.hand_id


class Review(models.Model):
    """The bot's remarks on a hand (复盘), kept because they cost CPU. Deleting one has it made again."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="review")
    content = models.JSONField()  # a games.reviews.HandReview

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.hand_id


class Census(models.Model):
    """One row: the site's totals up to a moment. Deleting it has everything counted again."""

    until = models.DateTimeField()
    hands = models.JSONField(default=dict)  # by game, of those scored before `until`
    last_player = models.BigIntegerField(default=0)
    players = models.BigIntegerField(default=0)  # of those with a key up to `last_player`

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.until.isoformat()
