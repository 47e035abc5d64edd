"""Hands in play with every card known, many at once: for self-play, and for trying out guesses."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from games.sankouyi.bot.arrays import Batch, Flags, Ints
from games.sankouyi.bot.moves import CARDS, IS_BOMB, PASS, RANKS, must_pass
from games.sankouyi.bot.observation import BANKER, NO_LIMIT, Observation, Policy
from games.sankouyi.combinations import LITTLE
from games.sankouyi.state import SEATS


class Simulation(Batch, frozen=True):
    """The fields are an Observation's, but for the hands. `play` changes the arrays in place."""

    hands: Ints  # [row, seat, rank]
    turn: Ints
    shown: Ints
    bombs_allowed: Ints
    jokerless: Flags
    to_beat: Ints
    to_beat_seat: Ints

    @property
    def cards_left(self) -> Ints:
        return np.asarray(np.einsum("nsr->ns", self.hands))

    @property
    def over(self) -> Flags:
        return np.asarray((self.cards_left == 0).any(axis=1))

    @property
    def banker_out(self) -> Flags:
        return np.equal(self.cards_left[:, BANKER], 0)

    def observation(self) -> Observation:
        hand = self.hands[np.arange(len(self)), self.turn]
        return Observation(
            seat=self.turn,
            hand=hand,
            unseen=np.einsum("nsr->nr", self.hands) - hand,
            shown=self.shown,
            cards_left=self.cards_left,
            bombs_allowed=self.bombs_allowed,
            jokerless=self.jokerless,
            to_beat=self.to_beat,
            to_beat_seat=self.to_beat_seat,
        )

    def play(self, rows: Ints, moves: Ints) -> None:
        """In each of these rows, the seat in turn makes its move."""
        seat, passed, cards = self.turn[rows], moves == PASS, CARDS[moves]
        self.hands[rows, seat] -= cards
        self.shown[rows] = np.maximum(self.shown[rows] - cards * (seat == BANKER)[:, None], 0)
        self.bombs_allowed[rows, seat] -= IS_BOMB[moves]
        self.to_beat[rows[~passed]] = moves[~passed]
        self.to_beat_seat[rows[~passed]] = seat[~passed]
        self.turn[rows] = (seat + 1) % SEATS
        self.to_beat[self.turn == self.to_beat_seat] = PASS

    def play_by(self, policy: Policy, rows: Ints) -> int:
        """Make the policy's move in each of these rows. Gives the number of choices that it weighed."""
        observation = self[rows].observation()
        choices = observation.choices()
        self.play(rows, choices.move[choices.best(policy(observation, choices))])
        return len(choices)

    def skip_forced_passes(self) -> Ints:
        """Pass for every seat that can do nothing else. Gives the rows that are still in play."""
        live = rows = np.flatnonzero(~self.over)
        while len(rows):
            seat = self.turn[rows]
            stuck = must_pass(self.hands[rows, seat], self.to_beat[rows], self.bombs_allowed[rows, seat] > 0)
            rows = rows[stuck]
            self.play(rows, np.full(len(rows), PASS))
        return live


def guess_hidden_cards(observation: Observation, count: int, random: Generator) -> Simulation:
    """Ways in which the cards may lie, given the one row of an observation."""
    seat, others = observation.seat[0], observation.others[0]
    known = np.zeros((SEATS, len(RANKS)), int)
    known[BANKER] = observation.shown[0]
    known[seat] = observation.hand[0]
    hidden = np.repeat(RANKS, observation.unseen[0] - known[others].sum(axis=0))
    holders = np.repeat(np.arange(SEATS), observation.cards_left[0] - known.sum(axis=1))

    # The jokers, which come last, go to the last places of a shuffle that puts the jokerless seats first.
    places = (random.random((count, len(holders))) - observation.jokerless[0, holders]).argsort(axis=1)
    plain = np.count_nonzero(hidden < LITTLE)
    places[:, :plain] = random.permuted(places[:, :plain], axis=1)

    hands = np.tile(known, (count, 1, 1))
    np.add.at(hands, (np.arange(count)[:, None], holders[places], hidden), 1)
    same = observation[np.zeros(count, int)]
    return Simulation(
        hands, same.seat, same.shown, same.bombs_allowed, same.jokerless, same.to_beat, same.to_beat_seat
    )


def start_play(hands: Ints, bottom: Ints, limited: Flags, void_jokers: Flags) -> Simulation:
    """The start of play. `limited` is [row, seat]: the seats that spoke and lost the bidding."""
    jokerless = limited & void_jokers[:, None]
    hands = hands * ~(jokerless[..., None] & (RANKS >= LITTLE))
    hands[:, BANKER] += bottom
    return Simulation(
        hands,
        turn=np.full(len(hands), BANKER),
        shown=bottom.copy(),
        bombs_allowed=np.where(limited, 1, NO_LIMIT),
        jokerless=jokerless,
        to_beat=np.full(len(hands), PASS),
        to_beat_seat=np.full(len(hands), BANKER),
    )


def deal_piles(cards: Ints, sizes: Sequence[int], count: int, random: Generator) -> Ints:
    """[row, pile, rank]: `count` deals of these cards into piles of these sizes."""
    shuffled = random.permuted(np.tile(np.repeat(RANKS, cards), (count, 1)), axis=1)
    piles = np.zeros((count, len(sizes), len(RANKS)), int)
    np.add.at(piles, (np.arange(count)[:, None], np.repeat(np.arange(len(sizes)), sizes), shuffled), 1)
    return piles
