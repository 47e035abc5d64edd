"""How accurately someone has been playing, as far as a viewer may see."""

from dataclasses import dataclass
from statistics import fmean

from accounts.models import Player
from chaguan.archive import access
from chaguan.archive.corrections import still_counts
from chaguan.skill import reviewing
from chaguan.skill.models import SeatReview
from games.contract import AnyGame


@dataclass(frozen=True)
class Progress:
    game: AnyGame
    reviews: list[SeatReview]  # oldest first
    waiting: int  # hands not yet reviewed

    @property
    def given_up(self) -> float | None:
        """A hand, on average."""
        return fmean(review.given_up for review in self.reviews) if self.reviews else None

    @property
    def flawless(self) -> int:
        return sum(not review.mistakes for review in self.reviews)

    @property
    def fouls(self) -> int | None:
        """None in a game that has none."""
        return sum(review.fouled for review in self.reviews) if "fouls" in self.game.counters else None

    @property
    def points(self) -> float:
        return sum(review.points for review in self.reviews)

    @property
    def luck(self) -> float:
        return sum(review.luck for review in self.reviews)

    @property
    def lost(self) -> float:
        return -sum(review.given_up for review in self.reviews)

    @property
    def cards(self) -> float | None:
        """What the best play could expect, where the review knows it: `points` less `lost` and `luck`."""
        knows = any(review.expected is not None for review in self.reviews)
        return self.points - self.lost - self.luck if knows else None


def progress_of(player: Player, game: AnyGame, viewer: Player | None) -> Progress:
    """Has the missing reviews made, unless the viewer is signed out, as a crawler is."""
    seats = reviewing.recent_seats(player.pk, game.slug).filter(still_counts())
    if viewer != player:
        seats = seats.filter(access.to_hands(viewer, through="hand__"))
    found = [getattr(seat, "skill_review", None) for seat in seats.select_related("skill_review")]
    waiting = found.count(None)
    if waiting and viewer:
        reviewing.ask_for_reviews(player.pk, game.slug)
    return Progress(game, [review for review in reversed(found) if review and review.moves], waiting)
