"""The house rules that a table may play by. The defaults are the published rules."""

from typing import Literal, TypeAlias

from msgspec import Struct

from games.cards import Card

Shoot: TypeAlias = Literal["off", "double", "plus_one"]


class HouseRules(Struct, frozen=True, omit_defaults=True):
    shoot: Shoot = "off"  # 打枪: what winning all three lanes from a seat adds
    horse: Card | None = None  # 马牌: whoever was dealt it wins and loses double
    five_of_a_kind: bool = False  # 五同
    suit_ties: bool = True  # 比花色

    @property
    def shooting(self) -> bool:
        return self.shoot != "off"


PUBLISHED = HouseRules()
