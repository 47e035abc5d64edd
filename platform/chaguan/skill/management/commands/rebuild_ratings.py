from typing import Any

from django.core.management.base import BaseCommand

from chaguan.skill.models import Rating
from chaguan.skill.ratings import follower


class Command(BaseCommand):
    help = "Works out every skill rating again from the archive. The site may keep running."

    def handle(self, **options: Any) -> None:
        follower.catch_up()
        before = _ratings()
        follower.rebuild()
        after = _ratings()
        changed = sum(before.get(key) != after.get(key) for key in before.keys() | after.keys())
        self.stdout.write(f"Ratings: {len(after)}. Changed: {changed}.")


def _ratings() -> dict[tuple[Any, ...], tuple[Any, ...]]:
    rows = Rating.objects.values_list("player", "game", "mu", "sigma", "hands", "boards")
    return {row[:2]: row[2:] for row in rows}
