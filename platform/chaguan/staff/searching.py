"""The search box of the lists whose rows belong to players."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.text import smart_split

from accounts.models import Player

MOST_WORDS = 6


def exactly(*players: Player) -> str:
    """The search that finds these players, and none whose name merely contains theirs."""
    return " ".join(f'"{player.username}"' for player in players)


def words_in(search: str) -> Iterator[tuple[str, QuerySet[Player]]]:
    """Each word, and the players whom it means: by a part of a name or, in quotes, by a whole username."""
    for word in [*smart_split(search.replace("“", '"').replace("”", '"'))][:MOST_WORDS]:
        if len(word) > 2 and word[0] == word[-1] == '"':
            yield word[1:-1], Player.objects.named(word[1:-1])
        else:
            yield word, Player.objects.filter(_in_a_name(word) | _in_a_name(_half_width(word)))


def narrowed(rows: QuerySet[Any], search: str, player_field: str, fields: Sequence[str]) -> QuerySet[Any]:
    """The rows in which each word is a player, or else fits one of the `fields`."""
    every = rows.model._base_manager.order_by().values("pk")
    for word, players in words_in(search):
        # A union, since with OR the database would use none of the indexes.
        others = (every.filter(Q((field, word))) for field in fields)
        rows = rows.filter(pk__in=every.filter(Q((f"{player_field}__in", players))).union(*others, all=True))
    return rows


def _in_a_name(part: str) -> Q:
    return Q(username__icontains=part) | Q(nickname__icontains=part) | Q(guest_name__icontains=part)


def _half_width(word: str) -> str:
    return unicodedata.normalize("NFKC", word)
