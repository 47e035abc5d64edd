"""The seventeen levels, which every game's ladder shares."""

from bisect import bisect_right
from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop


@dataclass(frozen=True)
class Level:
    number: int
    title: str  # the same in every language, for programs
    english: str
    threshold: int  # the points that reach it
    stake: int  # 对局分

    @property
    def name(self) -> str:
        """The title in the active language, for people."""
        return gettext(self.english)

    @property
    def next(self) -> "Level | None":
        return LEVELS[self.number + 1] if self.number + 1 < len(LEVELS) else None


LEVELS = (
    Level(0, "科员", gettext_noop("Clerk"), 0, 1),
    Level(1, "助科", gettext_noop("Section Aide"), 50, 5),
    Level(2, "副科", gettext_noop("Deputy Section Chief"), 100, 10),
    Level(3, "科长", gettext_noop("Section Chief"), 200, 20),
    Level(4, "助处", gettext_noop("Division Aide"), 500, 40),
    Level(5, "副处", gettext_noop("Deputy Division Head"), 1_000, 60),
    Level(6, "处长", gettext_noop("Division Head"), 2_000, 80),
    Level(7, "助局", gettext_noop("Bureau Aide"), 4_000, 100),
    Level(8, "副局", gettext_noop("Deputy Director"), 8_000, 150),
    Level(9, "局长", gettext_noop("Director"), 16_000, 200),
    Level(10, "助市", gettext_noop("Mayor's Aide"), 32_000, 260),
    Level(11, "副市", gettext_noop("Deputy Mayor"), 64_000, 300),
    Level(12, "市长", gettext_noop("Mayor"), 128_000, 400),
    Level(13, "助省", gettext_noop("Governor's Aide"), 262_000, 500),
    Level(14, "副省", gettext_noop("Deputy Governor"), 500_000, 600),
    Level(15, "省长", gettext_noop("Governor"), 1_000_000, 700),
    Level(16, "扣神", gettext_noop("God of Cards"), 2_000_000, 800),
)


def level_for(points: int) -> Level:
    """The highest level whose threshold the points have reached. Negative points are level 0."""
    return LEVELS[bisect_right(LEVELS, max(points, 0), key=lambda level: level.threshold) - 1]
