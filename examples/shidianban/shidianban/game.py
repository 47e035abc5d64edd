"""十点半 as the site sees it."""

from pathlib import Path

from games.actions import Action, Escape
from games.cards import PLAIN_DECK, Cards
from games.contract import Game, Outcome
from games.refusals import N_, Malformed
from games.shuffle import Chance
from shidianban import rules
from shidianban.bot import ShidianbanAdvisor
from shidianban.state import Deal, Draw, Options, SeatLine, Stand, State, View


class Shidianban(Game[Options, Deal, State, View]):
    slug = "shidianban"
    name = N_("Ten and a Half")
    summary = N_("Draw as near to ten and a half as you dare, for two to six players.")
    cover = ("TH", "QS")
    seats = range(2, 7)
    default_seats = 4
    turn_seconds = 20
    stake_follows_levels = False
    counters = {"busts": N_("Busts")}
    option_labels = {"five_small": N_("Five cards within the limit beat all other hands")}
    options_type = Options
    deal_type = Deal
    action_type = Draw | Stand | Escape
    advisor = ShidianbanAdvisor()
    folders = (Path(__file__).parent,)

    def deal(self, seats: int, options: Options, chance: Chance) -> Deal:
        cards = chance.shuffled(PLAIN_DECK)
        return Deal(tuple((card,) for card in cards[:seats]), cards[seats:], first=chance.below(seats))

    def start(self, deal: Deal, options: Options, stake: int) -> State:
        seats = len(deal.hands)
        if seats not in self.seats or any(len(hand) != 1 for hand in deal.hands):
            raise Malformed("deal: there must be 2 to 6 hands of one card")
        if sorted(sum(deal.hands, deal.stock)) != sorted(PLAIN_DECK):
            raise Malformed("deal: the cards are not one whole deck")
        if deal.first not in range(seats):
            raise Malformed("deal: first is not a seat")
        waiting = tuple((deal.first + step) % seats for step in range(seats))
        return State(options, stake, deal.hands, deal.stock, waiting)

    def seat_count(self, state: State) -> int:
        return len(state.hands)

    def to_act(self, state: State) -> tuple[int, ...]:
        return state.waiting[:1]

    def apply(self, state: State, seat: int, action: Action) -> State:
        return rules.apply(state, seat, action)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            seat=seat,
            cards=() if seat is None else state.hands[seat],
            total=None if seat is None else rules.total(state.hands[seat]),
            shown=tuple(hand[1:] if _is_face_down(state, hand) else hand for hand in state.hands),
            face_down=tuple(_is_face_down(state, hand) for hand in state.hands),
            waiting=state.waiting,
            escaped=state.escaped,
            stake=state.stake,
        )

    def hidden_cards(self, state: State, seat: int | None) -> Cards:
        others = (hand for holder, hand in enumerate(state.hands) if holder != seat)
        return (*state.stock, *(hand[0] for hand in others if _is_face_down(state, hand)))

    def on_timeout(self, state: State, seat: int, chance: Chance) -> Action:
        return Stand()

    def escape_cost(self, state: State, seat: int) -> int | None:
        return rules.escape_cost(state) if seat in state.waiting else None

    def outcome(self, state: State) -> Outcome | None:
        if state.waiting:
            return None
        hands = list(enumerate(state.hands))
        return Outcome(
            "finished",
            points=tuple(rules.points(state, seat) for seat, _ in hands),
            escaped=state.escaped,
            counters=tuple({"busts": int(rules.is_bust(hand))} for _, hand in hands),
            sheet=[SeatLine(hand, rules.total(hand), rules.kind(state, seat)) for seat, hand in hands],
        )


def _is_face_down(state: State, hand: Cards) -> bool:
    """A seat's first card is turned up when it busts, or when the hand is over."""
    return bool(state.waiting) and not rules.is_bust(hand)
