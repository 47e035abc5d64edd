from chaguan.staff.admin import (
    books,
    clubs,
    hands,
    matches,
    players,
    reports,
    rooms,
    skill,
    staff,
    tables,
    tournaments,
)

__all__ = [
    "books",
    "clubs",
    "hands",
    "matches",
    "players",
    "reports",
    "rooms",
    "skill",
    "staff",
    "tables",
    "tournaments",
]
