"""Two first hands of 八张, and the game's terms."""

from games.bazhang.rules import BazhangRules
from games.lanes import lesson
from games.lessons import Term
from games.refusals import N_

GLOSSARY = (
    *lesson.GLOSSARY,
    Term(
        "special",
        N_("Special hand"),
        N_(
            "It beats any ordinary hand, and takes its own value with no "
            "lanes compared. Eight cards in a row, "
            "two fours of a kind and three straight flushes count by themselves. "
            "Four of a kind, four pairs and three runs must be declared."
        ),
    ),
)

LESSON = (
    lesson.arranging(
        BazhangRules(),
        N_(
            "Make three lanes, the strongest at the back. Tap the marked cards, "
            "then their lane: 888 first, then QQ6."
        ),
        N_(
            "You meet each player lane by lane: head, middle and back. The better lane wins 1 shui, "
            "and a strong one more: three of a kind at the back wins 4."
        ),
        "KD 4C / QS QH 6D / 8S 8H 8C",
        "AS 3D / JS JD 5C / 4H 5D 6S",
        "TD 7C / KS KH 2D / 9D TS JC",
    ),
    lesson.mending_and_declaring(
        BazhangRules(),
        "3H 2S / 7S 6C 5D / QD JC TH",
        "4S 4H / 8D 9C TS / QS KH AD",
        "KC 9H / 7H 8C 9D / JH QC KS",
    ),
)
