"""Everything here follows from the archive and can be made again, apart from the answers to puzzles."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from chaguan.archive.models import HandSeat
from chaguan.skill.ratings.formula import NEWCOMER, Skill
from chaguan.tournaments.models import Tournament

# A rating with a wider margin says too little for a place on the leaderboard.
WIDEST_SETTLED_MARGIN = 220


class Rated(models.Model):
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False, verbose_name=_("player")
    )
    game = models.CharField(_("game"), max_length=50)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    hands = models.PositiveIntegerField(_("hands"), default=0)
    boards = models.PositiveIntegerField(_("boards"), default=0)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def margin(self) -> int:
        return round(self.skill.margin)

    @property
    def is_provisional(self) -> bool:
        return self.skill.margin > WIDEST_SETTLED_MARGIN


class Step(Rated):
    """A player's rating after one hand or one tournament."""

    at = models.DateTimeField()
    source = models.CharField(max_length=20)  # the hand's or the tournament's id

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint("player", "game", "at", "source", name="one_step_a_result")]
        indexes = [models.Index(fields=["source"], name="steps_by_source")]

    def __str__(self) -> str:
        return f"{self.player_id} after {self.source}"


class Rating(Rated):
    """A copy of a player's latest step in a game."""

    floor = models.IntegerField(pgettext_lazy("rating", "at least"), default=0)  # the rating less its margin
    rank: int  # only as a line of a leaderboard

    class Meta:
        verbose_name = _("skill rating")
        verbose_name_plural = _("skill ratings")
        default_permissions = ("view",)
        constraints = [models.UniqueConstraint("player", "game", name="one_rating_a_game")]
        indexes = [models.Index(fields=["game", "-floor", "player"], name="skill_leaderboard")]

    def __str__(self) -> str:
        return f"{self.game}: {self.rating} ± {self.margin}"


class Cursor(models.Model):
    """One row: how far the ratings have got."""

    at = models.DateTimeField()  # with `source`, the position up to which all is rated
    source = models.CharField(max_length=20, blank=True)
    last_change = models.BigIntegerField(default=0)  # the last line read of the ladders' history
    gaps = models.JSONField(
        default=list
    )  # runs of ids below it, perhaps uncommitted: [first, last, Unix time]
    version = models.BigIntegerField(default=0)  # rises with each save, so that of two workers one wins

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.at.isoformat()


class NoticedTournament(models.Model):
    """The ratings know that it has closed."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="noticed")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.tournament_id


class SeatReview(models.Model):
    """What the bot made of one player's own moves in a hand. Values are points at a stake of 1."""

    seat = models.OneToOneField(HandSeat, models.CASCADE, primary_key=True, related_name="skill_review")
    moves = models.PositiveSmallIntegerField(default=0)  # 0 if there was nothing to judge
    mistakes = models.PositiveSmallIntegerField(default=0)
    points = models.FloatField(default=0)
    given_up = models.FloatField(default=0)
    expected = models.FloatField(null=True)  # only where the hand was one decision

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.seat_id)

    @property
    def luck(self) -> float:
        """Where the review has no one figure to expect, all that the player's mistakes do not explain."""
        return self.points - (-self.given_up if self.expected is None else self.expected)

    @property
    def fouled(self) -> bool:
        return bool(self.seat.counters.get("fouls"))


class Puzzle(models.Model):
    """A mistake, to try again (再试一次)."""

    review = models.ForeignKey(SeatReview, models.CASCADE, related_name="puzzles", db_index=False)
    at = models.PositiveSmallIntegerField()  # an index into the hand's actions
    cost = models.FloatField()  # 0 where the game's review gives no values
    best = models.JSONField()
    best_value = models.FloatField(null=True)
    played_value = models.FloatField(null=True)
    solved = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint("review", "at", name="one_puzzle_a_move")]

    def __str__(self) -> str:
        return f"{self.review_id}:{self.at}"

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.pk])
