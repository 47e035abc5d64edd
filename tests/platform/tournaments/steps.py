"""Steps that the tournaments' tests share."""

from fractions import Fraction

from chaguan.tables.storage import log
from chaguan.tournaments import entering, jobs
from tests.support import playing


def play_board(table_id):
    playing.deal(table_id)
    return playing.play_out(table_id)


def play_table(table_id):
    """Every board that it has left. Returns the hands."""
    hands = []
    while not log.load(table_id).closed:
        hands.append(play_board(table_id).hand)
    return hands


def play_solo(player, tournament):
    return play_table(entering.join(player, tournament))


def advance(tournament):
    again = jobs.advance(tournament.pk)
    tournament.refresh_from_db()
    return again


def counted_by_hand(results, seats):
    """Straight from the rule, pair by pair. `results` has points by (name, board), and `seats` is by name."""
    lines = {}
    for name, seat in seats.items():
        earned, most = Fraction(0), 0
        for (other, board), theirs in results.items():
            if other != name and seats[other] == seat:
                most += 1
                if (ours := results.get((name, board))) is not None:
                    earned += 1 if ours > theirs else Fraction(1, 2) if ours == theirs else 0
        boards = sum(who == name for who, _ in results)
        percent = 0 if not boards else 100 * earned / most if most else 50
        lines[name] = {"username": name, "percent": percent, "points": earned, "boards": boards}
    return {
        name: line
        | {
            "rank": 1 + sum(other["percent"] > line["percent"] for other in lines.values()),
            "percent": round(float(line["percent"]), 2),
        }
        for name, line in lines.items()
    }
